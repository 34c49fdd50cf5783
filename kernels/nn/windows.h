/* The windows of a convolution or a pooling. The extension gives no stride: the sizes imply it. */
#pragma once

#include "nn/nn.h"

#define NN_STRIDES                                                                                   \
    "Along each axis, n results need a stride s for which room / s, rounded as the size rounding "   \
    "says, is n - 1. The room is the padded input less one window. Integers take the least such s, " \
    "as Khronos specifies. Floats take room / (n - 1), rounded, as AMD does, if that is one of them."

enum {
    NN_MAX_REACH = RVX_MAX_SIDE, /* of a padding, a dilation or a pooling's window */
    NN_MAX_TAPS = 1 << 24,       /* of a window that has no weights, as in an ONNX model */
};

/* Each list is for x and y. */
struct windows {
    int64_t taps[2], dilations[2], paddings[2];
    vx_enum rounding;       /* a VX_NN_DS_SIZE_ROUNDING_*; anything else allows both */
    int64_t usual_steps[2]; /* for an output whose size is open */
};

/* For `check`: rejects `param`, if the window that it describes has over NN_MAX_TAPS. */
vx_status windows_require_taps(struct op_call *call, int param, int64_t taps);

/* For `check`: the output has `channels`, and a width and height that some strides give. */
vx_status windows_require_output(struct op_call *call, const struct windows *windows, int output,
                                 vx_size channels);

/* For contract_windows(), with the strides that the output implies. */
struct step_window windows_step(const struct op_call *call, const struct windows *windows,
                                int output);
