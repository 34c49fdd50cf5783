/* What the references of the feature detectors share. */
#pragma once

#include "harness/operation.h"

#define BETWEEN(least, most) SCALAR_IN(VX_TYPE_FLOAT32, .low = (least), .high = (most))
#define ROOM_FOR(count)      ARRAY_OUT(VX_TYPE_KEYPOINT, count)

struct gradient {
    int64_t x, y;
};

/* Unnormalised, of size 3, 5 or 7, under the call's border. */
struct gradient sobel_gradient(const struct call *call, int size, int x, int y);

/* Whether every pixel within `margin` of (x, y) is valid. */
bool is_well_inside(const struct value *image, int margin, int x, int y);

/* The specification's suppression rule, for an inner pixel of `width` scores a row. */
bool is_local_maximum(const float *score, int width);

/* Appends a corner, if there is room. */
void add_corner(struct value *corners, int x, int y, float strength);
