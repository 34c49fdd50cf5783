/* Equal numbers in two files are the same picture only if they mean the same. */
#pragma once

#include "io/frames.h"

/* The greatest value that the source's latest frame can have in `format`; 0 if it does not say. */
int kind_max(const struct frame_source *source, const struct frame_format *format);

/*
 * Whether the latest frames of two sources, read in `format`, agree in range and matrix and, if
 * `minds_depth`, in the type and depth of their samples. Otherwise appends how they differ.
 */
bool kinds_agree(struct text *text, const struct frame_source *a, const struct frame_source *b,
                 const struct frame_format *format, bool minds_depth);
