#include "report/preview.h"

#include <math.h>
#include <string.h>

#include "base/arith.h"

enum {
    MAX_CHANNELS = 4,
    SHOWN_SIDE = 512, /* about how large the page shows a picture */
    TINT = 160,       /* of blue, on top of the faded image */
};

/* Reads samples by the image's coordinates, whatever the layout. */
struct layout {
    const struct frame_format *format;
    int width, height, count;
    struct channel_shape channels[MAX_CHANNELS];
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

static double largest_error(const struct layout *layout, const struct compared_images *images)
{
    double largest = 0;
    for (int y = 0; y < layout->height; y++) {
        for (int x = 0; x < layout->width; x++) {
            double error = error_at(layout, images, x, y);
            largest = isfinite(error) ? fmax(largest, error) : largest;
        }
    }
    return largest;
}

static bool allocate_like(struct frame *frame, const struct frame *model)
{
    struct frame_shape shape = {
        frame_format_find(VX_DF_IMAGE_RGB), model->shape.width, model->shape.height, {0}};
    return frame_allocate(frame, &shape);
}

static bool make_viewable(struct frame *view, const struct frame *frame,
                          const struct display_scale *scale)
{
    if (frame->shape.format->sample_bits <= 8) {
        *view = *frame;
        view->storage = NULL;
        return true;
    }
    if (!allocate_like(view, frame))
        return false;
    display_paint(view, frame, scale);
    return true;
}

static void paint_difference(struct previews *previews, const struct layout *layout,
                             const struct compared_images *images)
{
    double largest = largest_error(layout, images);
    for (int y = 0; y < layout->height; y++) {
        uint8_t *pixel = frame_row(&previews->difference, 0, y);
        for (int x = 0; x < layout->width; x++, pixel += 3) {
            double error = error_at(layout, images, x, y);
            if (error < 0) {
                double sample = sample_at(layout, images->expected, 0, x, y);
                memset(pixel, 16 + (int)(72 * display_share(&previews->scale, sample)), 3);
            } else {
                pixel[0] = 255;
                pixel[1] = error >= largest ? 0 : (uint8_t)(200 * (1 - error / largest));
            }
        }
    }
}

static void tint_if_marked(struct frame *difference, int left, int top, int side)
{
    int64_t right = min_of(left + side, difference->shape.width);
    int bottom = (int)min_of(top + side, difference->shape.height);
    bool is_marked = false;
    for (int y = top; y < bottom; y++) {
        for (int64_t x = left; x < right; x++)
            is_marked |= frame_row(difference, 0, y)[3 * x] == 255;
    }
    for (int y = top; y < bottom && is_marked; y++) {
        for (int64_t x = left; x < right; x++) {
            uint8_t *pixel = frame_row(difference, 0, y) + 3 * x;
            if (pixel[0] != 255) {
                pixel[1] += TINT / 2;
                pixel[2] += TINT;
            }
        }
    }
}

/* One pixel of a large picture would vanish when the page shrinks it. */
static void tint_surroundings(struct frame *difference)
{
    int width = difference->shape.width, height = difference->shape.height;
    int side = 8 * (int)((max_of(width, height) - 1) / SHOWN_SIDE);
    for (int top = 0; side > 0 && top < height; top += side) {
        for (int left = 0; left < width; left += side)
            tint_if_marked(difference, left, top, side);
    }
}

bool previews_make(struct previews *previews, const struct compared_images *images)
{
    *previews = (struct previews){.scale = display_scale_of_pair(images->expected, images->actual)};
    if (!make_viewable(&previews->expected, images->expected, &previews->scale) ||
        !make_viewable(&previews->actual, images->actual, &previews->scale) ||
        !allocate_like(&previews->difference, images->actual))
        return false;
    struct layout layout = layout_of(&images->actual->shape);
    paint_difference(previews, &layout, images);
    tint_surroundings(&previews->difference);
    return true;
}

void previews_free(struct previews *previews)
{
    frame_free(&previews->expected);
    frame_free(&previews->actual);
    frame_free(&previews->difference);
}
