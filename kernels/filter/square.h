/* What the filters over a square of any odd size share. */
#pragma once

#include "filter/fold.h"
#include "op/expand.h"

enum {
    SQUARE_MAX_SIZE = 1023
};

/*
 * For `check`: the parameter `size` is odd and at most `most`. The output has the input's format,
 * and the valid region that such a window leaves.
 */
vx_status square_check(struct op_call *call, int size, int most, int output);

/*
 * Writes the least, the greatest or the mean pixel of each window, under the node's border. Large
 * windows take two whole kernels, whose time hardly depends on the size. An operation need not
 * be `is_per_channel`: where this wants one channel at a time, it expands the operation again.
 */
void square_fold(struct op_call *call, enum folding fold, int input, int size, int output);
