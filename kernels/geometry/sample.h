/* Reading an image at coordinates that are computed: what warps, remap and scaling share. */
#pragma once

#include "common/depths.h"
#include "op/expand.h"

#define RESAMPLED_PIXELS \
    ANY_PIXELS, VX_DF_IMAGE_NV12, VX_DF_IMAGE_NV21, VX_DF_IMAGE_IYUV, VX_DF_IMAGE_YUV4

#define SAMPLING_IN(label) \
    CHOICE_IN(label, VX_TYPE_ENUM, VX_INTERPOLATION_NEAREST_NEIGHBOR, VX_INTERPOLATION_BILINEAR)

/* Float values: where in the source each pixel of the result lies. */
struct positions {
    struct operand x, y;
    bool is_level; /* whether y is the same all along a row, which is faster */
};

/* For `check`: rejects an image that is too large for the 32-bit offsets of a gather. */
vx_status check_gatherable(struct op_call *call, int input);

/* The same; and the output, which has its size, takes the input's format and must suit it. */
vx_status check_resampled(struct op_call *call, int input, int output);

/* What op_top() gives, for a value. */
struct operand depth_of(struct operand value);

/* Rounds float levels to samples like those of `source`, which are not bytes. */
struct operand round_like(struct op_call *call, struct operand levels, struct operand source);

/* Positions inside `source` that see what `at` would under a MIRROR border. */
struct positions reflect_into(struct op_call *call, struct operand source, struct positions at);

/* Samples a value, whose edge pixels repeat without end. If level, one row of x will do. */
struct operand sample_replicated(struct op_call *call, struct operand source, struct positions at,
                                 vx_enum interpolation);

/* Samples a value in which everything outside `area` is `fill`, as from op_border_value(). */
struct operand sample_filled(struct op_call *call, struct operand source, struct positions at,
                             vx_enum interpolation, vx_rectangle_t area, int32_t fill);

/* Like op_output(), but blended pixels are rounded if the image is U1. */
void output_samples(struct op_call *call, int output, struct operand samples);
