/* Which pixels of a row or a column go into each pixel of a resized one, and with what weights. */
#pragma once

#include "geometry/valid.h"
#include "op/expand.h"

enum resize_filter {
    FILTER_TRIANGLE, /* these three are Pillow's, and widen as they shrink */
    FILTER_CUBIC,
    FILTER_LANCZOS,
    FILTER_FOUR_TAPS, /* OpenCV's cubic */
    FILTER_OVERLAP,   /* its area, if neither side grows */
    FILTER_TWO_TAPS,  /* and otherwise */
};

struct resize_axis {
    enum resize_filter filter;
    int from, to;
};

static inline bool is_pillows(enum resize_filter filter)
{
    return filter <= FILTER_LANCZOS;
}

/* No pixel of the result needs more than this many of the source. */
int resize_taps(struct resize_axis axis);

struct footprint resize_footprint(struct resize_axis axis);

/*
 * A row for each pixel of the result: its first source pixel, their number, and their weights.
 * Those are floats, or else integers with 22 fractional bits.
 */
struct operand resize_weights(struct op_call *call, struct resize_axis axis, bool is_fixed);
