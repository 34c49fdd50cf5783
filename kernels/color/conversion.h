/* From one colour or grey format to another. The input is an operation's first parameter. */
#pragma once

#include "color/subsampling.h"

#define GREY_FORMATS VX_DF_IMAGE_U8, VX_DF_IMAGE_U16, RVX_DF_IMAGE_F32
#define RGB_FORMATS  VX_DF_IMAGE_RGB, RVX_DF_IMAGE_RGB48, RVX_DF_IMAGE_F32X3
#define CONVERTIBLE_FORMATS \
    COLOR_FORMATS, RVX_DF_IMAGE_P010, RVX_DF_IMAGE_RGB48, RVX_DF_IMAGE_F32X3, GREY_FORMATS

#define COLOR_SPACES \
    VX_COLOR_SPACE_BT601_525, VX_COLOR_SPACE_BT601_625, VX_COLOR_SPACE_BT709, RVX_COLOR_SPACE_BT2020

vx_status check_conversion(struct op_call *call, int output);

/* `from` and `to` are the two images, with the colour space and the range that are to count. */
void expand_conversion(struct op_call *call, int output, const struct meta *from,
                       const struct meta *to);
