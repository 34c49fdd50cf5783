/* The unnormalised Sobel gradient of size 3, 5 or 7. */
#pragma once

#include "op/expand.h"

#define GRADIENT_SIZE_IN(label) CHOICE_IN(label, VX_TYPE_INT32, 3, 5, 7)

/* Exact integers, of at most 1,020, 12,240 or 163,200. */
struct gradient {
    struct operand x, y;
};

/*
 * `taps` is a window on a U8 value, one row high and as wide as the gradient's size. `lane` is
 * LANE_F32 or, below size 7, LANE_S16.
 */
struct gradient expand_gradient(struct op_call *call, struct operand taps, enum lane lane);
