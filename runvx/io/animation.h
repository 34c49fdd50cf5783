/* The frames of an animated picture, each of which is a patch on what the last one left. */
#pragma once

#include "io/picture.h"

struct patch {
    int x, y, width, height; /* within the canvas */
    bool blends;             /* by its alpha, rather than replacing what is there */
    enum {
        PATCH_STAYS,
        PATCH_IS_CLEARED,
        PATCH_IS_UNDONE,
    } afterwards; /* numbered as APNG's dispose_op */
};

/*
 * Paints the patch on the canvas, copies that to `frame`, and readies it for the next. `pixels`
 * have the canvas's channels, with or without alpha. False if out of memory.
 */
bool animation_step(struct picture *canvas, struct patch patch, const struct picture *pixels,
                    struct picture *frame);
