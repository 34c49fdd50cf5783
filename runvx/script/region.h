/* Which part of which object a name stands for, so that two names can be told to share contents. */
#pragma once

#include <VX/vx_ext_runvx.h>
#include <stdbool.h>
#include <stdint.h>

/* The first axes are an image's x and y, or a tensor's dimensions. */
enum {
    AXIS_CHANNEL = RVX_MAX_TENSOR_DIMS,
    AXIS_LEVEL,
    AXIS_SLOT,
    AXIS_COUNT,
};

/* With only `root` set, it is all of that. */
struct region {
    struct object *root; /* which looks into no other object */
    struct extent {
        uint32_t start, end; /* both 0 for the whole axis */
    } axes[AXIS_COUNT];
};

/* Keeps only this much of an axis, counted from the region's own start. */
static inline void region_narrow(struct region *region, int axis, uint32_t start, uint32_t end)
{
    struct extent *extent = &region->axes[axis];
    *extent = (struct extent){extent->start + start, extent->start + end};
}

/* Whatever their roots. */
static inline bool regions_overlap(const struct region *a, const struct region *b)
{
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        struct extent first = a->axes[axis], second = b->axes[axis];
        if (first.end && second.end && (first.end <= second.start || second.end <= first.start))
            return false;
    }
    return true;
}
