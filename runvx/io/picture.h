/*
 * A picture as files hold one: interleaved samples, none of them subsampled. Every conversion
 * between a file's pixels and an image's goes through it, so that the result is the same on every
 * machine.
 */
#pragma once

#include "gdf/value.h"
#include "io/frame.h"

/* The weights of BT.601. They sum to one, so that grey stays as it is. */
enum {
    GREY_RED = 9798,
    GREY_GREEN = 19235,
    GREY_BLUE = 3735,
    GREY_ONE = 1 << 15,
};

struct picture {
    int width, height;
    int channels; /* grey, grey and alpha, RGB or YUV, RGBA */
    int max;      /* the value of white; above 255 each sample is a uint16_t */
    vx_enum type; /* or, in place of `max`, that of plain numbers: see io/numbers.h */
    bool is_yuv;
    struct frame_colour colour;
    void *samples;
};

/* Gives a picture whose other fields are set zeroed samples. False if out of memory. */
bool picture_allocate(struct picture *picture);
void picture_free(struct picture *picture);

/* False if out of memory. */
bool picture_copy(struct picture *to, const struct picture *from);

/* Turns a picture upright, by the value of its tag in TIFF or EXIF. False if out of memory. */
bool picture_orient(struct picture *picture, int orientation);

static inline bool orientation_transposes(int orientation)
{
    return orientation >= 5 && orientation <= 8;
}

/* In place. The first takes four inks and perhaps alpha; `is_inverted` if 0 is full ink. */
void picture_cmyk_to_rgb(struct picture *picture, bool is_inverted);
void picture_drop_alpha(struct picture *picture);

/* Bicubic, in place. False, with nothing changed, if out of memory. */
bool picture_resize(struct picture *picture, int width, int height);

/* Whether images of a format make pictures with a `max`: those of up to 16-bit integers. */
bool picture_suits(const struct frame_format *format);

/* Loses nothing: U001 becomes 0 and 255, and YUV stays YUV. False if out of memory. */
bool picture_from_frame(struct picture *picture, const struct frame *frame);

/* The two have the same size. The picture is left in an unspecified colour space. */
void picture_to_frame(struct frame *frame, struct picture *picture);

/* What picture_to_frame would drop, such as "colour", or NULL if the format can hold it all. */
const char *picture_loss(const struct picture *picture, const struct frame_format *format);

/*
 * In place, on pictures of three or four channels. YUV that `stays_deep` is not scaled to 8 bits.
 */
void picture_yuv_to_rgb(struct picture *picture);
void picture_rgb_to_yuv(struct picture *picture, struct frame_colour colour, bool stays_deep);

static inline bool picture_is_wide(const struct picture *picture)
{
    return picture->max > UINT8_MAX;
}

/* Video of more than 8 bits has its zeros shifted up, not scaled: 512 at 10 bits. */
static inline int picture_neutral_chroma(const struct picture *picture)
{
    int neutral = 128;
    while (2 * neutral <= picture->max)
        neutral *= 2;
    return neutral;
}

static inline size_t picture_row_samples(const struct picture *picture)
{
    return (size_t)picture->width * picture->channels;
}

static inline size_t picture_sample_bytes(const struct picture *picture)
{
    return picture->type ? value_size(picture->type) : 1U << picture_is_wide(picture);
}

static inline size_t picture_pixel_bytes(const struct picture *picture)
{
    return picture->channels * picture_sample_bytes(picture);
}

static inline size_t picture_row_bytes(const struct picture *picture)
{
    return picture->width * picture_pixel_bytes(picture);
}

static inline uint8_t *picture_row(const struct picture *picture, int y)
{
    return (uint8_t *)picture->samples + picture_row_bytes(picture) * y;
}

static inline int picture_get(const struct picture *picture, size_t index)
{
    if (picture_is_wide(picture))
        return ((const uint16_t *)picture->samples)[index];
    return ((const uint8_t *)picture->samples)[index];
}

static inline void picture_set(struct picture *picture, size_t index, int value)
{
    if (picture_is_wide(picture))
        ((uint16_t *)picture->samples)[index] = value;
    else
        ((uint8_t *)picture->samples)[index] = value;
}
