/* What the files that make a random script share. */
#pragma once

#include <sys/param.h>

#include "expressions/build.h"
#include "expressions/generate.h"

struct grower {
    struct recipe recipe;
    struct rng rng;
    struct script *script;
    const struct name *defining; /* if previous() may name it */
    int variable_count;
};

/* What an expression's leaves may be, besides numbers. */
enum domain {
    CONSTANTS,
    NUMBERS,
    IMAGES,
    SMALL_IMAGES, /* which have a size of their own */
    ARRAYS,       /* tensors */
};

enum {
    SMALL_WIDTH = 6,
    SMALL_HEIGHT = 4,
    MAX_VARIABLES = 4,
};

/* The place in a tree where an expression is wanted. */
struct site {
    enum domain domain;
    int depth;
    bool may_be_colour;
    struct variable *variables[MAX_VARIABLES];
    int variable_count;
    int turns;                    /* how often the loops around it go round, or 0 outside any */
    const struct expr *parameter; /* of the function whose body this is in */
    enum domain parameter_domain;
};

static inline int between(struct grower *grower, int low, int high)
{
    return (int)rng_int(&grower->rng, low, high);
}

static inline bool one_in(struct grower *grower, int count)
{
    return between(grower, 1, count) == 1;
}

static inline bool has(const struct grower *grower, enum feature feature)
{
    return grower->recipe.features & feature;
}

#define PICK(grower, array) ((array)[between(grower, 0, (int)ARRAY_COUNT(array) - 1)])

static inline bool has_pixels(struct site site)
{
    return site.domain == IMAGES || site.domain == SMALL_IMAGES;
}

static inline struct site in_grey(struct site site)
{
    site.may_be_colour = false;
    return site;
}

static inline struct site shallow(struct site site, int depth)
{
    site.depth = MIN(site.depth, depth);
    return site;
}

static inline struct site outside_loops(struct site site, enum domain domain)
{
    return (struct site){domain, site.depth, .may_be_colour = site.may_be_colour};
}

static inline const struct expr *literal(integer value)
{
    return constant(whole(value));
}

/* grow.c */
const struct expr *grow(struct grower *grower, struct site site);
const struct expr *grow_sized(struct grower *grower, struct site site);
const struct expr *grow_constant(struct grower *grower);
const struct expr *grow_integer_constant(struct grower *grower);
const struct expr *grow_name(struct grower *grower, struct site site, vx_enum type);
const struct expr *grow_variable(struct grower *grower, struct site site);
const struct expr *made_integer(struct grower *grower, const struct expr *expr);
int random_depth(struct grower *grower);

/* grow_reads.c */
const struct expr *grow_border(struct grower *grower, struct site site, const struct expr *image);
const struct expr *grow_source(struct grower *grower, struct site site);
const struct expr *grow_neighbour(struct grower *grower, struct site site);
const struct expr *grow_window(struct grower *grower, struct site site);
const struct expr *grow_gather(struct grower *grower, struct site site);
const struct expr *grow_entry(struct grower *grower, struct site site);

/* grow_loops.c */
const struct expr *grow_table(struct grower *grower);
const struct expr *grow_loop(struct grower *grower, struct site site);
const struct expr *grow_search(struct grower *grower, struct site site);

/* grow_calls.c */
const struct expr *grow_call(struct grower *grower, struct site site);
const struct expr *grow_kernel_call(struct grower *grower, struct site site);

/* grow_filters.c */
const struct expr *weighted_sum(struct grower *grower, const struct expr *image, int radius);
const struct expr *grow_weighted(struct grower *grower, struct site site);
const struct expr *grow_byte_filter(struct grower *grower, struct site site);

/* script.c. With no text, the definition is written out at each use, but evaluated only once. */
struct name *define(struct grower *grower, const char *text, vx_enum type,
                    const struct expr *definition);

const struct expr *input_named(const struct grower *grower, const char *text);

/* numbers.c */
struct number random_integer(struct rng *rng, int most_bits);
struct number random_float(struct rng *rng, bool may_be_odd);
