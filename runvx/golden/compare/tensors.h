/* Compares tensors element by element, as stored: a fixed point position plays no part. */
#pragma once

#include "golden/compare/tolerance.h"
#include "io/tensor.h"

struct tensor_difference {
    struct tally tally;
    size_t first; /* the first element of the worst verdict; if all hold, the first that differs */
};

/* Both have one layout. */
struct tensor_difference tensors_compare(const struct tensor *expected, const struct tensor *actual,
                                         const struct tolerance *tolerance);
