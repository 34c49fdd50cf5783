/* What a golden has and the image cannot hold: a tolerance excuses only as much as it names. */
#pragma once

#include "golden/compare/tolerance.h"
#include "io/frames.h"

/*
 * Compares each channel of the source's latest picture with the frame, if source_unheld has one. A
 * grey frame stands for equal colours, and one with no alpha is opaque. Reports a mismatch.
 */
enum status unheld_check(struct place place, const struct frame_source *source,
                         const struct frame *actual, vx_rectangle_t area,
                         const struct tolerance *tolerance);
