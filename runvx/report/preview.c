#include "report/preview.h"

#include <math.h>
#include <string.h>

enum {
    MAX_CHANNELS = 4,
};

/* Reads samples by the image's coordinates, whatever the layout. */
struct layout {
    const struct frame_format *format;
    int width, height, count;
    struct channel_shape channels[MAX_CHANNELS];
};

struct range {
    double low, high;
};

static struct layout layout_of(const struct frame_shape *shape)
{
    struct layout layout = {
        .format = shape->format, .width = shape->width, .height = shape->height};
    for (; shape->format->channels[layout.count]; layout.count++)
        layout.channels[layout.count] = frame_channel(shape, layout.count);
    return layout;
}

static double sample_at(const struct layout *layout, const struct frame *frame, int index, int x,
                        int y)
{
    const struct channel_shape *channel = &layout->channels[index];
    x >>= channel->x_shift;
    y >>= channel->y_shift;
    if (x >= channel->width || y >= channel->height)
        return 0;
    return frame_sample(layout->format, frame_row(frame, channel->plane, y),
                        channel->first + (size_t)x * channel->step);
}

static void widen(struct range *range, double value)
{
    if (isfinite(value))
        *range = (struct range){fmin(range->low, value), fmax(range->high, value)};
}

/* From 0 to 1. A NaN is 0. */
static double share_of(struct range range, double value)
{
    return fmin(fmax((value / 2 - range.low / 2) / (range.high / 2 - range.low / 2), 0), 1);
}

/* Negative if the pixel is the same in both images, or was not compared. */
static double error_at(const struct layout *layout, const struct compared_images *images, int x,
                       int y)
{
    vx_rectangle_t area = images->area;
    if (x < (int)area.start_x || x >= (int)area.end_x || y < (int)area.start_y ||
        y >= (int)area.end_y)
        return -1;
    double largest = -1;
    for (int i = 0; i < layout->count; i++) {
        double expected = sample_at(layout, images->expected, i, x, y);
        double actual = sample_at(layout, images->actual, i, x, y);
        if (isnan(expected) != isnan(actual))
            return INFINITY;
        if (!isnan(actual) && (expected != actual || !signbit(expected) != !signbit(actual)))
            largest = fmax(largest, fabs(actual - expected));
    }
    return largest;
}

/* Of deep samples: red, green and blue, which share one scale, or else the first channel. */
static int shown_channels(const struct layout *layout)
{
    return layout->format->sample_bits > 8 && layout->format->channels[0] == 'R' ? 3 : 1;
}

static bool allocate_like(struct frame *frame, const struct layout *layout, vx_df_image format)
{
    struct frame_shape shape = {frame_format_find(format), layout->width, layout->height, {0}};
    return frame_allocate(frame, &shape);
}

static bool make_viewable(struct frame *view, const struct layout *layout,
                          const struct frame *frame, struct range values)
{
    if (layout->format->sample_bits <= 8) {
        *view = *frame;
        view->storage = NULL;
        return true;
    }
    int shown = shown_channels(layout);
    if (!allocate_like(view, layout, shown == 1 ? VX_DF_IMAGE_U8 : VX_DF_IMAGE_RGB))
        return false;
    for (int y = 0; y < layout->height; y++) {
        uint8_t *out = frame_row(view, 0, y);
        for (int x = 0; x < layout->width; x++) {
            for (int i = 0; i < shown; i++)
                *out++ = (uint8_t)lround(255 * share_of(values, sample_at(layout, frame, i, x, y)));
        }
    }
    return true;
}

static void paint_difference(struct frame *view, const struct layout *layout,
                             const struct compared_images *images, struct range values,
                             struct range errors)
{
    for (int y = 0; y < layout->height; y++) {
        uint8_t *pixel = frame_row(view, 0, y);
        for (int x = 0; x < layout->width; x++, pixel += 3) {
            double error = error_at(layout, images, x, y);
            if (error < 0) {
                double grey = share_of(values, sample_at(layout, images->expected, 0, x, y));
                memset(pixel, 16 + (int)(72 * grey), 3);
            } else {
                pixel[0] = 255;
                pixel[1] =
                    error >= errors.high ? 0 : (uint8_t)(200 * (1 - share_of(errors, error)));
            }
        }
    }
}

bool previews_make(struct previews *previews, const struct compared_images *images)
{
    *previews = (struct previews){0};
    struct layout layout = layout_of(&images->actual->shape);
    struct range values = {0, 0}, errors = {0, 0};
    for (int y = 0; y < layout.height; y++) {
        for (int x = 0; x < layout.width; x++) {
            for (int i = 0; i < shown_channels(&layout); i++) {
                widen(&values, sample_at(&layout, images->expected, i, x, y));
                widen(&values, sample_at(&layout, images->actual, i, x, y));
            }
            widen(&errors, fmax(error_at(&layout, images, x, y), 0));
        }
    }
    if (!make_viewable(&previews->expected, &layout, images->expected, values) ||
        !make_viewable(&previews->actual, &layout, images->actual, values) ||
        !allocate_like(&previews->difference, &layout, VX_DF_IMAGE_RGB))
        return false;
    paint_difference(&previews->difference, &layout, images, values, errors);
    return true;
}

void previews_free(struct previews *previews)
{
    frame_free(&previews->expected);
    frame_free(&previews->actual);
    frame_free(&previews->difference);
}
