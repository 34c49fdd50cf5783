/* What a golden has and the image cannot hold: a tolerance excuses only as much as it names. */
#pragma once

#include "golden/compare/tolerance.h"
#include "io/frames.h"

/*
 * Compares each channel of the source's latest picture with the frame, if source_unheld has one. A
 * grey frame stands for equal colours, and one with no alpha is opaque. If they differ by too much,
 * appends how. The source is the expected side, unless it `is_actual`.
 */
bool unheld_holds(struct text *text, const struct frame_source *source, const struct frame *frame,
                  vx_rectangle_t area, const struct tolerance *tolerance, bool is_actual);
