/* The formats that operations on each channel take, and those of their results. */
#pragma once

#include "op/op.h"

#define INTEGER_PIXELS                                                                   \
    VX_DF_IMAGE_U8, VX_DF_IMAGE_U16, VX_DF_IMAGE_S16, VX_DF_IMAGE_RGB, VX_DF_IMAGE_RGBX, \
        RVX_DF_IMAGE_RGB48
#define FLOAT_PIXELS RVX_DF_IMAGE_F32, RVX_DF_IMAGE_F32X3
#define ANY_PIXELS   INTEGER_PIXELS, FLOAT_PIXELS

/* Of an image, or of the levels of a pyramid. */
static inline const struct format *format_of(const struct op_call *call, int param)
{
    return format_find(op_format(call, param));
}

/* For `check`: the output has the channels of the input, at any depth; if open, at `usual`. */
vx_status require_channels_of(struct op_call *call, int output, int input, vx_enum usual);

/*
 * For `check`, of an operation on two images that may differ in format. One channel spreads over
 * all, and the output's samples must be able to hold those of each input.
 */
vx_status require_room_for_both(struct op_call *call, int output, int first, int second);

#define ROOM_FOR_BOTH                                                                      \
    " The output's depth must hold that of each input. An input of one channel goes with " \
    "every channel of the other."
