/* The layers that have weights: each is one contraction, and a formula that finishes its sums. */
#pragma once

#include "nn/nn.h"

#define NN_SUMS                                                                                    \
    "Floats are one chain of fused multiply-adds in FLOAT32, as in an ONNX network, and the bias " \
    "is added afterwards. Integers are summed exactly, bias included, and then rounded and "       \
    "wrapped or saturated once, as the policies say."

/* The parameters after the input. */
enum {
    WEIGHTS = INPUT + 1,
    BIAS,
};

// clang-format off
#define WEIGHTED_PARAMS \
    {TENSOR_IN("input", NN_TYPES)}, \
    {TENSOR_IN("weights", NN_TYPES)}, \
    {TENSOR_IN("bias", NN_TYPES), .is_optional = true}
// clang-format on

struct policies {
    vx_enum overflow, rounding;
};

/* For `check` */

/* Of a struct of parameters. */
vx_status weighted_require_policies(struct op_call *call, int param, struct policies policies);
vx_status weighted_require_reach(struct op_call *call, int param, const char *field, vx_size x,
                                 vx_size y);

/* Weights and bias have the input's elements, and `terms` products can be added for each column. */
vx_status weighted_require_weights(struct op_call *call, int64_t terms, int64_t groups,
                                   int64_t group_columns);

/* An element for each map or, if `per_pixel` is an output, one for each of its pixels too. */
vx_status weighted_require_bias(struct op_call *call, vx_size maps,
                                const struct tensor_shape *per_pixel);

/* For `expand` */

/*
 * A convolution of {W,H,C,N}. With several phases, each has its own share of the weights, and its
 * own columns in the result: that is how a deconvolution avoids the zeros between its pixels.
 */
struct weighting {
    struct strided input;
    struct strided weights; /* {W, H, channels of a group, maps} */
    bool is_transposed;     /* the weights' first pixel meets the last of a window */
    struct step_window window;
    int phases[2], results[2]; /* for x and y */
};

/* FLOAT32, or exact integers, of {results[0], results[1], maps * phases, N}. */
struct strided weighted_sums(struct op_call *call, const struct weighting *weighting);

/* Adds the bias, and gives integers the input's type. Floats stay FLOAT32. */
struct strided weighted_finish(struct op_call *call, struct strided sums, struct policies policies);

void weighted_write(struct op_call *call, int param, struct strided finished);
