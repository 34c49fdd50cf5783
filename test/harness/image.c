#include "harness/image.h"

#include <math.h>
#include <string.h>

static const struct layout layouts[] = {
    {U1, VX_TYPE_BOOL, 1, {{0, 0, 0, 0, 0}}},
    {U8, VX_TYPE_UINT8, 1, {{0, 0, 1, 0, 0}}},
    {U16, VX_TYPE_UINT16, 1, {{0, 0, 2, 0, 0}}},
    {S16, VX_TYPE_INT16, 1, {{0, 0, 2, 0, 0}}},
    {U32, VX_TYPE_UINT32, 1, {{0, 0, 4, 0, 0}}},
    {S32, VX_TYPE_INT32, 1, {{0, 0, 4, 0, 0}}},
    {F032, VX_TYPE_UINT32, 1, {{0, 0, 4, 0, 0}}},
    {F332, VX_TYPE_UINT32, 3, {{0, 0, 12, 0, 0}, {0, 4, 12, 0, 0}, {0, 8, 12, 0, 0}}},
    {RGB4, VX_TYPE_UINT16, 3, {{0, 0, 6, 0, 0}, {0, 2, 6, 0, 0}, {0, 4, 6, 0, 0}}},
    {RGB, VX_TYPE_UINT8, 3, {{0, 0, 3, 0, 0}, {0, 1, 3, 0, 0}, {0, 2, 3, 0, 0}}},
    {RGBX, VX_TYPE_UINT8, 4, {{0, 0, 4, 0, 0}, {0, 1, 4, 0, 0}, {0, 2, 4, 0, 0}, {0, 3, 4, 0, 0}}},
    {NV12, VX_TYPE_UINT8, 3, {{0, 0, 1, 0, 0}, {1, 0, 2, 1, 1}, {1, 1, 2, 1, 1}}},
    {NV21, VX_TYPE_UINT8, 3, {{0, 0, 1, 0, 0}, {1, 1, 2, 1, 1}, {1, 0, 2, 1, 1}}},
    {P010, VX_TYPE_UINT16, 3, {{0, 0, 2, 0, 0}, {1, 0, 4, 1, 1}, {1, 2, 4, 1, 1}}},
    {UYVY, VX_TYPE_UINT8, 3, {{0, 1, 2, 0, 0}, {0, 0, 4, 1, 0}, {0, 2, 4, 1, 0}}},
    {YUYV, VX_TYPE_UINT8, 3, {{0, 0, 2, 0, 0}, {0, 1, 4, 1, 0}, {0, 3, 4, 1, 0}}},
    {IYUV, VX_TYPE_UINT8, 3, {{0, 0, 1, 0, 0}, {1, 0, 1, 1, 1}, {2, 0, 1, 1, 1}}},
    {YUV4, VX_TYPE_UINT8, 3, {{0, 0, 1, 0, 0}, {1, 0, 1, 0, 0}, {2, 0, 1, 0, 0}}},
};

const struct layout *layout_find(vx_enum format)
{
    for (size_t i = 0; i < ARRAY_COUNT(layouts); i++)
        if (layouts[i].format == format)
            return &layouts[i];
    return NULL;
}

int layout_x_unit(const struct layout *layout)
{
    return 1 << layout->channels[1].x_shift;
}

int layout_y_unit(const struct layout *layout)
{
    return 1 << layout->channels[1].y_shift;
}

int plane_count(const struct value *image)
{
    return image->layout->channels[channel_count(image) - 1].plane + 1;
}

/* Channel n is the first that lives in plane n, and so gives that plane's geometry. */
static int row_size(const struct value *image, int plane, int width)
{
    const struct channel *channel = &image->layout->channels[plane];
    return image->format == U1 ? (width + 7) / 8 : (width >> channel->x_shift) * channel->step;
}

vx_imagepatch_addressing_t plane_addressing(const struct value *image, int plane)
{
    const struct channel *channel = &image->layout->channels[plane];
    return (vx_imagepatch_addressing_t){
        .dim_x = image->width,
        .dim_y = image->height,
        .stride_x = channel->step,
        .stride_y = image->planes[plane].stride,
        .scale_x = VX_SCALE_UNITY >> channel->x_shift,
        .scale_y = VX_SCALE_UNITY >> channel->y_shift,
        .step_x = 1 << channel->x_shift,
        .step_y = 1 << channel->y_shift,
        .stride_x_bits = image->format == U1,
    };
}

void image_allocate(struct value *image)
{
    image->layout = layout_find(image->format);
    if (!image->layout)
        FAIL("the harness does not know the image format %#x", image->format);
    image->valid = whole_image(image);
    for (int plane = 0; plane < plane_count(image); plane++) {
        int stride = row_size(image, plane, image->width);
        image->planes[plane] =
            (struct plane){scratch_alloc((size_t)stride * channel_height(image, plane)), stride};
    }
}

void image_place_in(struct value *image, const struct value *parent, int x, int y)
{
    for (int plane = 0; plane < plane_count(image); plane++) {
        int row = y >> image->layout->channels[plane].y_shift;
        image->planes[plane] = parent->planes[plane];
        image->planes[plane].bytes +=
            row * parent->planes[plane].stride + row_size(image, plane, x);
    }
}

struct value *new_image(vx_enum format, int width, int height)
{
    struct value *image = scratch_alloc(sizeof *image);
    *image =
        (struct value){.type = VX_TYPE_IMAGE, .format = format, .width = width, .height = height};
    image_allocate(image);
    return image;
}

vx_rectangle_t whole_image(const struct value *image)
{
    return (vx_rectangle_t){0, 0, image->width, image->height};
}

bool is_inside(vx_rectangle_t area, int64_t x, int64_t y)
{
    return x >= area.start_x && x < area.end_x && y >= area.start_y && y < area.end_y;
}

int channel_count(const struct value *image)
{
    return image->layout->channel_count;
}

int channel_width(const struct value *image, int channel)
{
    return image->width >> image->layout->channels[channel].x_shift;
}

int channel_height(const struct value *image, int channel)
{
    return image->height >> image->layout->channels[channel].y_shift;
}

static uint8_t *locate(const struct value *image, int index, int x, int y)
{
    if (index >= channel_count(image) || x < 0 || x >= channel_width(image, index) || y < 0 ||
        y >= channel_height(image, index))
        FAIL("the reference strays to (%d, %d) in channel %d of %s", x, y, index,
             value_describe(image));
    const struct channel *channel = &image->layout->channels[index];
    const struct plane *plane = &image->planes[channel->plane];
    uint8_t *row = plane->bytes + y * plane->stride;
    return image->format == U1 ? row + x / 8 : row + channel->first + x * channel->step;
}

int64_t sample(const struct value *image, int channel, int x, int y)
{
    const void *place = locate(image, channel, x, y);
    switch (image->format) {
    case U1:
        return *(const uint8_t *)place >> x % 8 & 1;
    case U16:
    case RGB4:
    case P010:
        return *(const uint16_t *)place;
    case S16:
        return *(const int16_t *)place;
    case U32:
    case F032:
    case F332:
        return *(const uint32_t *)place;
    case S32:
        return *(const int32_t *)place;
    default:
        return *(const uint8_t *)place;
    }
}

void set_sample(struct value *image, int channel, int x, int y, int64_t number)
{
    uint8_t *place = locate(image, channel, x, y);
    if (image->format == U1)
        *place = (*place & ~(1 << x % 8)) | (number & 1) << x % 8;
    else
        memcpy(place, &number, type_size(image->layout->sample_type)); /* little-endian */
}

int64_t pixel(const struct value *image, int x, int y)
{
    return sample(image, 0, x, y);
}

void set_pixel(struct value *image, int x, int y, int64_t number)
{
    set_sample(image, 0, x, y, number);
}

bool has_floats(const struct value *image)
{
    return image->format == F032 || image->format == F332;
}

double level_from_bits(const struct value *image, int64_t bits)
{
    float number;
    memcpy(&number, &bits, sizeof number);
    return has_floats(image) ? (double)number : (double)bits;
}

double level(const struct value *image, int x, int y)
{
    return level_from_bits(image, pixel(image, x, y));
}

int64_t float_bits(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return isnan(number) ? 0x7fc00000 : bits;
}

int64_t nearest_pixel(const struct value *image, double number)
{
    if (has_floats(image))
        return float_bits((float)number);
    return isnan(number) ? 0 : saturate(image->format, llrint(fmax(-1e12, fmin(number, 1e12))));
}
