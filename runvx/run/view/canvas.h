/* An RGB2 frame to draw on. Whatever falls outside it is clipped. */
#pragma once

#include "io/frame.h"

typedef uint32_t rgb; /* 0xRRGGBB */

struct box {
    int64_t x, y, width, height;
};

/* Black. False if out of memory. Free it with frame_free. */
bool canvas_allocate(struct frame *canvas, int width, int height);

void canvas_fill(struct frame *canvas, struct box box, rgb colour);
void canvas_outline(struct frame *canvas, struct box box, int thickness, rgb colour);

/* Darkens a box, as a background that the image still shows through. */
void canvas_shade(struct frame *canvas, struct box box);
