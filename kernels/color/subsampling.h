/* What the colour operations share: the formats with several channels, and their sparse chroma. */
#pragma once

#include "common/depths.h"

#define COLOR_FORMATS                                                                        \
    VX_DF_IMAGE_RGB, VX_DF_IMAGE_RGBX, VX_DF_IMAGE_NV12, VX_DF_IMAGE_NV21, VX_DF_IMAGE_UYVY, \
        VX_DF_IMAGE_YUYV, VX_DF_IMAGE_IYUV, VX_DF_IMAGE_YUV4

/* For `check`: rejects any other format, and a last column or row that would have no chroma. */
vx_status require_color_image(struct op_call *call, int param);

/* The samples of a channel whose pixels are all inside `area`, and the pixels of such samples. */
vx_rectangle_t samples_inside(vx_rectangle_t area, const struct format_channel *channel);
vx_rectangle_t pixels_of_samples(vx_rectangle_t samples, const struct format_channel *channel);
