/* How the harness lays out pixels. It shares no table with the library, so as to check it. */
#pragma once

#include "harness/value.h"

struct layout {
    vx_enum format, sample_type;
    int channel_count;
    /* Sample x is at byte `first + x * step` of its row. */
    struct channel {
        int plane, first, step;
        int x_shift, y_shift;
    } channels[4];
};

const struct layout *layout_find(vx_enum format);

/* What widths and heights must be multiples of. */
int layout_x_unit(const struct layout *layout);
int layout_y_unit(const struct layout *layout);

int plane_count(const struct value *image);
vx_imagepatch_addressing_t plane_addressing(const struct value *image, int plane);

void image_allocate(struct value *image);

/* Makes `image` a window on the pixels of `parent`. */
void image_place_in(struct value *image, const struct value *parent, int x, int y);
