#include "base/format.h"

#include <VX/vx_ext_runvx.h>

#include "base/arith.h"
#include "base/names.h"
#include "base/vec.h"

// clang-format off
static const struct format formats[] = {
    /* code            sample           yuv    counts  planes, channels, padding */
    {VX_DF_IMAGE_U1,   VX_TYPE_BOOL,    false, 1, 1, {{1, 0, 0}},  {{0, 0, 1, 0, 0}}, 0},
    {VX_DF_IMAGE_U8,   VX_TYPE_UINT8,   false, 1, 1, {{8, 0, 0}},  {{0, 0, 1, 0, 0}}, 0},
    {VX_DF_IMAGE_U16,  VX_TYPE_UINT16,  false, 1, 1, {{16, 0, 0}}, {{0, 0, 1, 0, 0}}, 0},
    {VX_DF_IMAGE_S16,  VX_TYPE_INT16,   false, 1, 1, {{16, 0, 0}}, {{0, 0, 1, 0, 0}}, 0},
    {VX_DF_IMAGE_U32,  VX_TYPE_UINT32,  false, 1, 1, {{32, 0, 0}}, {{0, 0, 1, 0, 0}}, 0},
    {VX_DF_IMAGE_S32,  VX_TYPE_INT32,   false, 1, 1, {{32, 0, 0}}, {{0, 0, 1, 0, 0}}, 0},
    {RVX_DF_IMAGE_F16, VX_TYPE_FLOAT16, false, 1, 1, {{16, 0, 0}}, {{0, 0, 1, 0, 0}}, 0},
    {RVX_DF_IMAGE_F32, VX_TYPE_FLOAT32, false, 1, 1, {{32, 0, 0}}, {{0, 0, 1, 0, 0}}, 0},
    {RVX_DF_IMAGE_F64, VX_TYPE_FLOAT64, false, 1, 1, {{64, 0, 0}}, {{0, 0, 1, 0, 0}}, 0},
    {RVX_DF_IMAGE_F32X3, VX_TYPE_FLOAT32, false, 1, 3, {{96, 0, 0}},
        {{0, 0, 3, 0, 0}, {0, 1, 3, 0, 0}, {0, 2, 3, 0, 0}}, 0},
    {RVX_DF_IMAGE_RGB48, VX_TYPE_UINT16, false, 1, 3, {{48, 0, 0}},
        {{0, 0, 3, 0, 0}, {0, 1, 3, 0, 0}, {0, 2, 3, 0, 0}}, 0},
    {VX_DF_IMAGE_RGB,  VX_TYPE_UINT8,   false, 1, 3, {{24, 0, 0}},
        {{0, 0, 3, 0, 0}, {0, 1, 3, 0, 0}, {0, 2, 3, 0, 0}}, 0},
    {VX_DF_IMAGE_RGBA, VX_TYPE_UINT8,   false, 1, 4, {{32, 0, 0}},
        {{0, 0, 4, 0, 0}, {0, 1, 4, 0, 0}, {0, 2, 4, 0, 0}, {0, 3, 4, 0, 0}}, 0},
    {VX_DF_IMAGE_YUYV, VX_TYPE_UINT8,   true,  1, 3, {{16, 0, 0}},
        {{0, 0, 2, 0, 0}, {0, 1, 4, 1, 0}, {0, 3, 4, 1, 0}}, 0},
    {VX_DF_IMAGE_UYVY, VX_TYPE_UINT8,   true,  1, 3, {{16, 0, 0}},
        {{0, 1, 2, 0, 0}, {0, 0, 4, 1, 0}, {0, 2, 4, 1, 0}}, 0},
    {VX_DF_IMAGE_NV12, VX_TYPE_UINT8,   true,  2, 3, {{8, 0, 0}, {16, 1, 1}},
        {{0, 0, 1, 0, 0}, {1, 0, 2, 1, 1}, {1, 1, 2, 1, 1}}, 0},
    {RVX_DF_IMAGE_P010, VX_TYPE_UINT16, true,  2, 3, {{16, 0, 0}, {32, 1, 1}},
        {{0, 0, 1, 0, 0}, {1, 0, 2, 1, 1}, {1, 1, 2, 1, 1}}, 6},
    {VX_DF_IMAGE_NV21, VX_TYPE_UINT8,   true,  2, 3, {{8, 0, 0}, {16, 1, 1}},
        {{0, 0, 1, 0, 0}, {1, 1, 2, 1, 1}, {1, 0, 2, 1, 1}}, 0},
    {VX_DF_IMAGE_IYUV, VX_TYPE_UINT8,   true,  3, 3, {{8, 0, 0}, {8, 1, 1}, {8, 1, 1}},
        {{0, 0, 1, 0, 0}, {1, 0, 1, 1, 1}, {2, 0, 1, 1, 1}}, 0},
    {VX_DF_IMAGE_YUV4, VX_TYPE_UINT8,   true,  3, 3, {{8, 0, 0}, {8, 0, 0}, {8, 0, 0}},
        {{0, 0, 1, 0, 0}, {1, 0, 1, 0, 0}, {2, 0, 1, 0, 0}}, 0},
};
// clang-format on

const struct format *format_at(size_t index)
{
    return index < ARRAY_COUNT(formats) ? &formats[index] : NULL;
}

const struct format *format_find(vx_df_image code)
{
    for (size_t i = 0; i < ARRAY_COUNT(formats); i++) {
        if (formats[i].code == format_canonical(code))
            return &formats[i];
    }
    return NULL;
}

vx_df_image format_with(vx_enum sample_type, int channel_count)
{
    for (const struct format *format = formats; format < formats + ARRAY_COUNT(formats); format++) {
        if (format->sample_type == sample_type && format->channel_count == channel_count &&
            !format->is_yuv)
            return format->code;
    }
    return 0;
}

int format_channel_index(const struct format *format, vx_enum channel)
{
    static const vx_enum rgba[] = {VX_CHANNEL_R, VX_CHANNEL_G, VX_CHANNEL_B, VX_CHANNEL_A};
    static const vx_enum yuv[] = {VX_CHANNEL_Y, VX_CHANNEL_U, VX_CHANNEL_V, 0};
    const vx_enum *names = format->is_yuv ? yuv : rgba;

    for (int i = 0; i < format->channel_count; i++) {
        if (channel == VX_CHANNEL_0 + i || (format->channel_count > 1 && channel == names[i]))
            return i;
    }
    return -1;
}

int32_t format_pixel_word(vx_df_image format, const vx_pixel_value_t *pixel)
{
    switch (format) {
    case VX_DF_IMAGE_U1:
        return pixel->U1 != 0;
    case VX_DF_IMAGE_U8:
        return pixel->U8;
    case VX_DF_IMAGE_U16:
        return pixel->U16;
    case VX_DF_IMAGE_S16:
        return pixel->S16;
    default:
        return pixel->S32;
    }
}

struct plane_layout plane_layout(size_t width, size_t height, int bits)
{
    size_t stride = round_up(divide_up(width * bits, 8), PLANE_ALIGNMENT);
    return (struct plane_layout){PLANE_MARGIN, stride, stride * height + 2 * PLANE_MARGIN};
}
