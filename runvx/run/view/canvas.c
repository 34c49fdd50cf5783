#include "run/view/canvas.h"

#include "base/arith.h"

enum {
    CHANNELS = 3,
};

bool canvas_allocate(struct frame *canvas, int width, int height)
{
    struct frame_shape shape = {frame_format_find(VX_DF_IMAGE_RGB), width, height, {0}};
    return frame_allocate(canvas, &shape);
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
