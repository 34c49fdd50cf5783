/* Reference resampling, shared by the tests of warps, scaling and pyramids. */
#pragma once

#include "harness/operation.h"

#define NEAREST  ENUM(VX_INTERPOLATION_NEAREST_NEIGHBOR)
#define BILINEAR ENUM(VX_INTERPOLATION_BILINEAR)

/* An image under the call's border. A constant border also covers all that is outside `area`. */
struct source {
    const struct call *call;
    const struct value *image;
    vx_rectangle_t area;
    int64_t outside; /* if not 0, what an undefined border is */
};

/* A U1 pixel counts as 255 while it is blended, and a blend counts as set from 128. */
int64_t from_level(const struct value *image, int64_t level);

/* Whether it has 16 bits or floats. */
bool is_deep(const struct value *image);

int64_t sample_at(struct source source, vx_enum interpolation, float x, float y);

/* The place in a source of `from` pixels that lies `place` pixels into an output of `to`. */
float scaled(float place, int from, int to);

/* The mean round a pixel with binomial weights, a column at a time. */
float binomial_level(const struct call *call, const struct value *image, int x, int y, int radius);

/* A level as a pixel of `image`. Floats stay as they are. */
int64_t rounded_down(const struct value *image, float level);

/* The first and last source pixel that an output pixel depends on, along one axis. */
struct span {
    int64_t first, last;
};
typedef struct span (*dependence)(const struct call *call, int index, int from, int to);

/* Tries every column and row of `output`, to find those that depend on valid pixels alone. */
void find_valid(const struct call *call, const struct value *input, struct value *output,
                dependence needs);
