/* Reading an image at coordinates that are computed: what warps, remap and scaling share. */
#pragma once

#include "op/expand.h"

#define SAMPLING_IN(label) \
    CHOICE_IN(label, VX_TYPE_ENUM, VX_INTERPOLATION_NEAREST_NEIGHBOR, VX_INTERPOLATION_BILINEAR)

/* Float values: where in the source each pixel of the result lies. */
struct positions {
    struct operand x, y;
    bool is_level; /* whether y is the same all along a row, which is faster */
};

/* For `check`: rejects an image that is too large for the 32-bit offsets of a gather. */
vx_status check_gatherable(struct op_call *call, int input);

/* Samples a U8 value, whose edge pixels repeat without end. If level, one row of x will do. */
struct operand sample_replicated(struct op_call *call, struct operand source, struct positions at,
                                 vx_enum interpolation);

/* Samples a U8 value, in which everything outside `area` is the node's border constant, or 0. */
struct operand sample_filled(struct op_call *call, struct operand source, struct positions at,
                             vx_enum interpolation, vx_rectangle_t area);

/* Samples an input image under the node's border, as warps and remap do. */
struct operand sample_warped(struct op_call *call, int input, struct positions at,
                             vx_enum interpolation);

/* Like op_output(), but blended pixels are rounded if the image is U1. */
void output_samples(struct op_call *call, int output, struct operand samples);
