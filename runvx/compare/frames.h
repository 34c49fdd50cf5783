/* Compares two frames sample by sample, and says where and by how much they differ. */
#pragma once

#include "base/text.h"
#include "io/frame.h"

/* Zeroed, it asks for the same bits, except that any NaN equals any other. */
struct frame_tolerance {
    bool has_range; /* min <= actual - expected <= max; truncated for integers, unused for U001 */
    double min, max;
};

struct sample_difference {
    int x, y; /* in the image, so even for a subsampled channel */
    int plane;
    char channel;
    double expected, actual;
};

struct frame_difference {
    uint64_t samples;  /* compared */
    uint64_t failures; /* samples out of tolerance; the rest is set only if there are any */
    uint64_t failed_pixels[FRAME_MAX_PLANES];
    struct sample_difference first; /* in the order of a raw file */
    double largest;                 /* of |actual - expected|; infinite for a NaN on one side */
};

/* The frames have the same format and size, and `area`, which may be empty, lies within them. */
struct frame_difference frames_compare(const struct frame *expected, const struct frame *actual,
                                       vx_rectangle_t area,
                                       const struct frame_tolerance *tolerance);

/* "first at x=3, y=1: expected 7, actual 9; 2 of 64 samples differ, largest error 2" */
void frames_describe(struct text *text, const struct frame_difference *difference,
                     const struct frame_format *format);
