/* An RGB2 frame to draw on. Whatever falls outside it is clipped. */
#pragma once

#include "io/frame.h"

typedef uint32_t rgb; /* 0xRRGGBB */

struct box {
    int64_t x, y, width, height;
};

/* Black. False if out of memory. Free it with frame_free. */
bool canvas_allocate(struct frame *canvas, int width, int height);

/*
 * Paints an image of the canvas's size. Samples of more than 8 bits are stretched, so that the
 * smallest is black and the largest white.
 */
void canvas_paint(struct frame *canvas, const struct frame *image);

void canvas_fill(struct frame *canvas, struct box box, rgb colour);
void canvas_outline(struct frame *canvas, struct box box, int thickness, rgb colour);

/* Darkens a box, as a background that the image still shows through. */
void canvas_shade(struct frame *canvas, struct box box);
