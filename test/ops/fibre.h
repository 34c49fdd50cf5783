/* The elements along one axis of a tensor, and their order of merit. */
#pragma once

#include <math.h>

#include "harness/operation.h"

struct fibre {
    const struct value *tensor;
    int first, step, length;
};

/* Fibres are numbered like the elements of a tensor with an extent of 1 on the axis. */
static inline struct fibre fibre_at(const struct value *tensor, int axis, int number)
{
    int step = 1, length = extent(tensor, axis);
    for (int d = 0; d < axis; d++)
        step *= extent(tensor, d);
    return (struct fibre){tensor, number / step * step * length + number % step, step, length};
}

static inline int fibre_count(const struct value *tensor, int axis)
{
    return element_count(tensor) / extent(tensor, axis);
}

static inline int fibre_place(struct fibre fibre, int index)
{
    return fibre.first + index * fibre.step;
}

static inline double fibre_element(struct fibre fibre, int index)
{
    return element(fibre.tensor, fibre_place(fibre, index));
}

static inline bool beats(double a, double b, bool wants_greatest)
{
    if (isnan(a) || isnan(b))
        return !isnan(b);
    return wants_greatest ? a > b : a < b;
}

/* The first of the best, leaving out those marked in `is_taken`, which may be NULL. */
static inline int fibre_best(struct fibre fibre, bool wants_greatest, const bool *is_taken)
{
    int best = -1;
    for (int i = 0; i < fibre.length; i++) {
        if (is_taken && is_taken[i])
            continue;
        if (best < 0 || beats(fibre_element(fibre, i), fibre_element(fibre, best), wants_greatest))
            best = i;
    }
    return best;
}

static inline void copy_dims(struct value *to, const struct value *from)
{
    for (int d = 0; d < MAX_DIMS; d++)
        to->dims[d] = from->dims[d];
}

/* Few values, so that ties are everywhere, and now and then one that stands out. */
static inline void fill_with_ties(struct value *tensor, struct call *call)
{
    static const double common[] = {-0.0, 0, -0.0, 0, 0x1p-24, -0x1p-24, 1, -1};
    static const double rare[] = {NAN, INFINITY, -INFINITY, 2, -2};
    int variety = call->frame == 0 ? 4 : ARRAY_COUNT(common);
    for (int i = 0; i < element_count(tensor); i++) {
        uint64_t pick = rng_next(call->rng) % (element_count(tensor) > 20000 ? 20000 : 2000);
        set_element(tensor, i, pick < ARRAY_COUNT(rare) ? rare[pick] : common[pick % variety]);
    }
}
