/* Draws objects over an image: points in place, captions down the left, charts along the bottom. */
#pragma once

#include "base/fault.h"
#include "run/view/canvas.h"

/* Start with only `canvas` set. */
struct overlays {
    struct frame *canvas;
    VEC(char *) captions; /* one for each overlay so far */
    int64_t next_chart;
};

/* `object` is a scalar, an array, a LUT or a distribution. */
enum status overlay_draw(struct overlays *overlays, vx_reference object, const char *name,
                         struct place place);

/* Draws the captions, last so that nothing covers them, and frees them. */
void overlays_finish(struct overlays *overlays);
