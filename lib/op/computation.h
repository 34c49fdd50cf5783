/* What the node of an expression computes: a formula, and how it meets the node's arguments. */
#pragma once

#include "expr/formula.h"
#include "op/op.h"

enum reading {
    READ_CHANNEL,  /* of an image, or of a tensor of {W,H,C} */
    READ_ELEMENTS, /* of a tensor, repeated to the output's shape */
    READ_FLAT,     /* a tensor's elements in order, as a grid */
    READ_TABLE,    /* the elements of any other object, as a grid */
    READ_NUMBER,   /* a scalar, or an array's length */
};

struct computation_input {
    int param;
    enum reading how;
    int channel;
    int width, height; /* of the grid that it makes */
};

/* It owns all that it points to. The output is the last parameter. */
struct computation {
    struct formula *formula; /* with a root for each channel */
    struct computation_input *inputs;
    int channels, width, height;
    bool is_elementwise; /* of tensors, rather than over a grid of that size */

    int param_count;
    struct op_param *params;
    struct meta *metas; /* that the formula was made for */
};

/* As op_expand(). `call` has no operation and no arguments of its own. */
vx_status computation_expand(struct op_call *call, const struct computation *computation,
                             const struct op_arg *args);

void computation_free(struct computation *computation);
