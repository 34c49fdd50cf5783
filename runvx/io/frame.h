/* One image's pixels in host memory: a mapped vx_image, or a buffer of the frame's own. */
#pragma once

#include <VX/vx.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FRAME_MAX_PLANES = 3
};

/*
 * A format, spelled as the samples that repeat along a row of each plane. Those of images come from
 * rvxDescribeFormat; files have further ones.
 */
struct frame_format {
    char name[5];        /* the FourCC, as scripts spell it */
    vx_enum sample_type; /* VX_TYPE_BOOL for one bit; bit 0 of a byte is its leftmost pixel */
    int sample_bits;
    char channels[5]; /* "L", "RGB", "RGBA" or "YUV" */
    char planes[FRAME_MAX_PLANES][5];
    int x_shift, y_shift; /* the subsampling of U and V */
};

/* What the samples of a YUV format mean. */
struct frame_colour {
    enum colour_matrix {
        MATRIX_BT709,
        MATRIX_BT601,
        MATRIX_BT2020,
        MATRIX_COUNT,
    } matrix;
    bool is_restricted;
};

/* As much of that as a script or a file says. */
struct colour_claim {
    struct frame_colour colour;
    bool has_matrix, has_range;
};

/* Why an image has its colour. What neither claims is the default: BT.709, in full range. */
struct colour_origin {
    struct colour_claim declared;
    struct colour_claim inherited; /* from a clip; only what is not declared */
};

struct frame_shape {
    const struct frame_format *format;
    int width, height;
    struct frame_colour colour;
};

struct frame {
    struct frame_shape shape;
    uint8_t *planes[FRAME_MAX_PLANES];
    size_t strides[FRAME_MAX_PLANES];
    void *storage; /* NULL if the pixels are someone else's */
};

/* A plane's size in its own, perhaps subsampled, pixels. */
struct plane_shape {
    int width, height;
    int x_shift, y_shift;
    int pixel_samples;
    size_t row_bytes;
};

/* Where one channel's samples are: the x-th of a row is at index `first + x * step`. */
struct channel_shape {
    int plane, first, step;
    int width, height;
    int x_shift, y_shift;
};

/* Every format of images in turn, and then NULL. */
const struct frame_format *frame_format_at(size_t index);

/* NULL for an unknown code. */
const struct frame_format *frame_format_find(vx_df_image code);

/* The format of images with so many channels of this type, other than YUV; or NULL. */
const struct frame_format *frame_format_with(vx_enum sample_type, size_t channels);

int frame_plane_count(const struct frame_format *format);
bool frame_is_yuv(const struct frame_format *format);
bool frame_is_float(const struct frame_format *format);

/* How many of each sample's lowest bits hold nothing: 6 for P010, and otherwise 0. */
int frame_padding(const struct frame_format *format);

bool colour_is_same(struct frame_colour a, struct frame_colour b);

/* "BT709", "BT601" or "BT2020" */
const char *colour_matrix_name(enum colour_matrix matrix);

/* "restricted range" or "full range" */
const char *colour_range_name(bool is_restricted);

/* `colour`, with whatever the claim says in its place. */
struct frame_colour colour_with(struct frame_colour colour, struct colour_claim claim);

struct plane_shape frame_plane(const struct frame_shape *shape, int plane);

/* `channel` is an index into the format's `channels`. */
struct channel_shape frame_channel(const struct frame_shape *shape, int channel);

/* The size of a frame in a raw file. */
size_t frame_bytes(const struct frame_shape *shape);

/* Gives the frame zeroed pixels of its own. False if out of memory. */
bool frame_allocate(struct frame *frame, const struct frame_shape *shape);

/* Accepts a zeroed frame, and leaves one. */
void frame_free(struct frame *frame);

/* The two have the same shape. A row of bits is copied in whole bytes. */
void frame_copy(struct frame *to, const struct frame *from);

/* Sample `index` of a row, exactly. */
double frame_sample(const struct frame_format *format, const uint8_t *row, size_t index);

static inline uint8_t *frame_row(const struct frame *frame, int plane, int y)
{
    return frame->planes[plane] + frame->strides[plane] * y;
}

/* Pixel `x` of a row of bits. Setting it keeps the byte's other bits, which may be a parent's. */
static inline bool row_get_bit(const uint8_t *row, size_t x)
{
    return row[x / 8] >> x % 8 & 1;
}

static inline void row_set_bit(uint8_t *row, size_t x, bool value)
{
    row[x / 8] = (row[x / 8] & ~(1 << x % 8)) | value << x % 8;
}

static inline vx_rectangle_t frame_whole(const struct frame_shape *shape)
{
    return (vx_rectangle_t){0, 0, shape->width, shape->height};
}
