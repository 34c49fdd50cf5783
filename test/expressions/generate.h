/* Random scripts that the language accepts. */
#pragma once

#include "expressions/tree.h"

/* What a script may use, beyond arithmetic on images of bytes. */
enum feature {
    WIDE = 1 << 0, /* integers of 16 and 32 bits, and constants of up to 64 */
    FLOATS = 1 << 1,
    COLOUR = 1 << 2,
    WINDOWS = 1 << 3,
    GATHERS = 1 << 4, /* far and variable neighbours, at(), sample() and tables */
    LOOPS = 1 << 5,
    LONG_LOOPS = 1 << 6,
    STATISTICS = 1 << 7,
    TENSORS = 1 << 8,
    HISTORY = 1 << 9,
    FOLDING = 1 << 10, /* subexpressions that are all constants */
    FUNCTIONS = 1 << 11,
    KERNELS = 1 << 12,
    ALL_FEATURES = (1 << 13) - 1,

    BYTE_FILTERS = 1 << 13, /* these and nothing else */
    BYTE_IMAGES = 1 << 14,  /* in and out, so that a CPU may keep lanes in any order between */
};

struct recipe {
    unsigned features;
    int lets, depth;
    int width, height;
};

struct script *generate_script(struct recipe recipe, uint64_t seed);

/* An element of an input. */
struct number random_input(const struct name *input, struct rng *rng);
