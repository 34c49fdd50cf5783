/* Any image as the 8-bit RGB that people are shown, in a view or in a report. */
#pragma once

#include "base/text.h"
#include "io/frame.h"

/* The samples that become black and white. Those of up to 8 bits are always shown as they are. */
struct display_scale {
    double black, white;
    bool has_specials; /* NaN or an infinity */
    bool has_labels;   /* regions that count from 1, in raster order of their first pixels */
    bool clips;        /* some finite samples lie outside */
};

struct display_scale display_scale_of(const struct frame *image);

/* One scale for a result and its golden, which a wild sample in the result does not spoil. */
struct display_scale display_scale_of_pair(const struct frame *expected,
                                           const struct frame *actual);

/* From 0 to 1. A NaN is 0. */
double display_share(const struct display_scale *scale, double sample);

/* A sentence or two, or nothing for samples of up to 8 bits. */
void display_describe(struct text *text, const struct frame_format *format,
                      const struct display_scale *scale);

/* Paints an RGB2 frame of the image's size. */
void display_paint(struct frame *canvas, const struct frame *image,
                   const struct display_scale *scale);
