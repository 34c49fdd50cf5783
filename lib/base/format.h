/* Image formats: their planes, where each channel lives, and how a plane is laid out in memory. */
#pragma once

#include <VX/vx_types.h>
#include <stdbool.h>
#include <stddef.h>

enum {
    FORMAT_MAX_PLANES = 3,
    FORMAT_MAX_CHANNELS = 4,
    /* Generated kernels read whole vectors, and so a little beyond either end of a plane. */
    PLANE_MARGIN = 512,
    PLANE_ALIGNMENT = 64,
};

/* A plane is (width >> x_shift) by (height >> y_shift) pixels of `bits` each. */
struct format_plane {
    int bits;
    int x_shift, y_shift;
};

/* Sample x of a channel is element `first + x * step` of a row of its plane. */
struct format_channel {
    int plane;
    int first, step;
    int x_shift, y_shift;
};

/* Channels come in the order R, G, B, A or Y, U, V, whatever their order in memory. */
struct format {
    vx_df_image code;
    vx_enum sample_type; /* VX_TYPE_BOOL for one bit; bit 0 of a byte is its leftmost pixel */
    bool is_yuv;
    int plane_count, channel_count;
    struct format_plane planes[FORMAT_MAX_PLANES];
    struct format_channel channels[FORMAT_MAX_CHANNELS];
    int padding_bits; /* the lowest of each sample, which hold nothing */
};

static inline bool format_is_rgb(const struct format *format)
{
    return format->channel_count > 1 && !format->is_yuv;
}

/* Every format in turn, and then NULL. */
const struct format *format_at(size_t index);

/* NULL for VX_DF_IMAGE_VIRT and for unknown codes. */
const struct format *format_find(vx_df_image code);

/* The grey, RGB or RGBA format that has such samples, or 0. */
vx_df_image format_with(vx_enum sample_type, int channel_count);

/* The index of a VX_CHANNEL_* in `channels`, or -1 if the format has no such channel. */
int format_channel_index(const struct format *format, vx_enum channel);

/* A one-channel pixel as its number, U1 being 0 or 1; any other as its first bytes. */
int32_t format_pixel_word(vx_df_image format, const vx_pixel_value_t *pixel);

/* A plane's place in its buffer: aligned rows, with a margin before and after them. */
struct plane_layout {
    size_t offset, stride, size;
};

struct plane_layout plane_layout(size_t width, size_t height, int bits);
