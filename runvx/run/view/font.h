/* A font of 3 by 5 dots, in capitals. Any character outside ASCII is drawn as a question mark. */
#pragma once

#include "run/view/canvas.h"

/* The box that a line covers when it starts at (x, y), with a margin of one dot. */
struct box text_box(const char *text, int64_t x, int64_t y, int dot);

/* `dot` is the size of a dot in pixels. */
void draw_text(struct frame *canvas, const char *text, int64_t x, int64_t y, int dot, rgb colour);
