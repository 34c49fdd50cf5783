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

/* What is all round `area`: `fill`, as from op_border_value(), or else the edge pixels. */
struct surround {
    bool is_filled;
    int32_t fill;
    vx_rectangle_t area;
};

#define EDGE_PIXELS ((struct surround){.is_filled = false})

/* What is in call->kept. */
enum {
    KEPT_SAMPLED, /* whole pixels, as words */
    KEPT_X,
    KEPT_Y,
    KEPT_SOURCES, /* one for each channel */
};

/* For `check`: rejects an image that is too large for the 32-bit offsets of a gather. */
vx_status check_gatherable(struct op_call *call, int input);

/* The same; and the output, which has its size, takes the input's format and must suit it. */
vx_status check_resampled(struct op_call *call, int input, int output);

/* What op_top() gives, for a value. */
struct operand depth_of(struct operand value);

/* Rounds float levels to samples like those of `source`, which are not bytes. */
struct operand round_like(struct op_call *call, struct operand levels, struct operand source);

/* A value, stored if it cannot be sampled where it is. Call this before making positions. */
struct operand sample_source(struct op_call *call, struct operand value);

/*
 * Makes positions ready for such a source, and reflects them into it under a MIRROR border. If they
 * are level and nothing is to be filled, one row of x will do.
 */
struct positions positions_in(struct op_call *call, struct operand source, struct positions at);

struct operand sample_between(struct op_call *call, struct operand source, struct positions at,
                              vx_enum interpolation, struct surround outside);

/* Like op_output(), but blended pixels are rounded if the image is U1. */
void output_samples(struct op_call *call, int output, struct operand samples);
