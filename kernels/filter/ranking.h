/* Picking one of the pixels under a mask by its rank. Floats rank as rank_keys.h says. */
#pragma once

#include "op/expand.h"

enum {
    RANKING_MAX_SIDE = 255 /* so that a byte counts a row or a column */
};

struct mask {
    int columns, rows;
    int left, top; /* how far it reaches from its origin */
    int count;     /* of the cells that are not zero; at least 1 */
    int matrix;    /* the baked parameter that has the cells; unused if none is zero */
};

struct mask square_mask(int size);

/* `function` is a VX_NONLINEAR_FILTER_*. Writes the output, under the node's border. */
void rank_under_mask(struct op_call *call, vx_enum function, int input, struct mask mask,
                     int output);
