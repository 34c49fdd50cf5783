#include "run/view/canvas.h"

#include <math.h>
#include <string.h>

#include "base/arith.h"
#include "io/picture.h"

enum {
    CHANNELS = 3,
};

bool canvas_allocate(struct frame *canvas, int width, int height)
{
    struct frame_shape shape = {frame_format_find(VX_DF_IMAGE_RGB), width, height, {0}};
    return frame_allocate(canvas, &shape);
}

struct range {
    double black, white;
};

static struct range range_of(const struct frame *image)
{
    const struct frame_format *format = image->shape.format;
    if (format->sample_bits <= 8)
        return (struct range){0, (1 << format->sample_bits) - 1};

    struct range range = {INFINITY, -INFINITY};
    struct plane_shape plane = frame_plane(&image->shape, 0);
    for (int y = 0; y < plane.height; y++) {
        for (size_t i = 0; i < (size_t)plane.width * plane.pixel_samples; i++) {
            double sample = frame_sample(format, frame_row(image, 0, y), i);
            if (isfinite(sample))
                range = (struct range){fmin(range.black, sample), fmax(range.white, sample)};
        }
    }
    return range;
}

/* NaN is black, and so is an image of one value. */
static uint8_t brightness(double sample, struct range range)
{
    return (uint8_t)fmin(fmax((sample - range.black) * 255 / (range.white - range.black), 0), 255);
}

static void paint_channel(struct frame *canvas, int to, const struct frame *image, int from,
                          struct range range)
{
    const struct frame_format *format = image->shape.format;
    struct channel_shape channel = frame_channel(&image->shape, from);
    if (channel.width == 0 || channel.height == 0)
        return;
    for (int y = 0; y < canvas->shape.height; y++) {
        const uint8_t *row =
            frame_row(image, channel.plane, min_of(y >> channel.y_shift, channel.height - 1));
        uint8_t *out = frame_row(canvas, 0, y) + to;
        for (int64_t x = 0; x < canvas->shape.width; x++) {
            size_t at =
                channel.first + min_of(x >> channel.x_shift, channel.width - 1) * channel.step;
            out[x * CHANNELS] = format->sample_bits == 8
                                    ? row[at]
                                    : brightness(frame_sample(format, row, at), range);
        }
    }
}

void canvas_paint(struct frame *canvas, const struct frame *image)
{
    const struct frame_shape *shape = &image->shape;
    struct range range = range_of(image);
    bool is_grey = strlen(shape->format->channels) == 1;
    for (int i = 0; i < CHANNELS; i++)
        paint_channel(canvas, i, image, is_grey ? 0 : i, range);

    if (frame_is_yuv(shape->format))
        picture_yuv_to_rgb(&(struct picture){.width = shape->width,
                                             .height = shape->height,
                                             .channels = CHANNELS,
                                             .max = UINT8_MAX,
                                             .is_yuv = true,
                                             .colour = shape->colour,
                                             .samples = canvas->planes[0]});
}

/* `quarters` of each new pixel are the colour, and the rest is what was there. */
static void blend(struct frame *canvas, struct box box, rgb colour, int quarters)
{
    int64_t right = min_of(box.x + box.width, canvas->shape.width);
    int64_t bottom = min_of(box.y + box.height, canvas->shape.height);
    for (int64_t y = max_of(box.y, 0); y < bottom; y++) {
        uint8_t *row = frame_row(canvas, 0, (int)y);
        for (int64_t i = max_of(box.x, 0) * CHANNELS; i < right * CHANNELS; i++) {
            int paint = (uint8_t)(colour >> (16 - 8 * (i % CHANNELS)));
            row[i] = (paint * quarters + row[i] * (4 - quarters)) / 4;
        }
    }
}

void canvas_fill(struct frame *canvas, struct box box, rgb colour)
{
    blend(canvas, box, colour, 4);
}

void canvas_shade(struct frame *canvas, struct box box)
{
    blend(canvas, box, 0, 3);
}

void canvas_outline(struct frame *canvas, struct box box, int thickness, rgb colour)
{
    int64_t right = box.x + box.width - thickness, bottom = box.y + box.height - thickness;
    canvas_fill(canvas, (struct box){box.x, box.y, box.width, thickness}, colour);
    canvas_fill(canvas, (struct box){box.x, bottom, box.width, thickness}, colour);
    canvas_fill(canvas, (struct box){box.x, box.y, thickness, box.height}, colour);
    canvas_fill(canvas, (struct box){right, box.y, thickness, box.height}, colour);
}
