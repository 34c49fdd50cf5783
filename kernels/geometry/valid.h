/* Valid regions through a change of size. */
#pragma once

#include "op/op.h"

/*
 * Which source pixels an output pixel needs along one axis: for output x, those that overlap the
 * span from (first + x * step) / unit to (last + x * step) / unit.
 */
struct footprint {
    int64_t first, last, step, unit;
};

/* Gives `output` the region whose footprints are valid. A defined border makes edges valid. */
void resample_valid(const struct meta *input, struct meta *output, struct footprint across,
                    struct footprint down, vx_enum border_mode);

/* For scaling from `from` pixels to `to`, after a filter of some radius. */
struct footprint scaling_footprint(int64_t from, int64_t to, vx_enum interpolation, int radius);

/* For keeping the even pixels, after a filter of some radius. */
struct footprint halving_footprint(int radius);
