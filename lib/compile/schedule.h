/* The figures that planning goes by. Costs are in operations for each pixel. */
#pragma once

#include "compile/plan.h"

struct schedule {
    /* How much code there may be, since drivers take more than twice as long over twice as much. */
    int unrolled_cost; /* a loop that is written out */
    int turn_cost;     /* the turns of a loop that share a launch */
    int fetch_cost;    /* one read from anywhere, for all of its lanes */
    int stage_cost;
    int launch_cost, launch_stages;

    int light_cost; /* up to which a tile is twice as wide, and a small grid's strip has one path */

    /* What storing costs, against which recomputing the margins of tiles is weighed. */
    int byte_cost;   /* to store a byte and load it again */
    int gather_cost; /* to read a pixel that may be anywhere */
    int max_depth;   /* the total radius of windows that read each other */

    /* Strips, under SCHEDULE_CPU. */
    int lanes;
    int local_bytes;     /* for all of a strip's lines and histograms */
    int histogram_bytes; /* of one: SHARED_WORDS_histogram words, in prelude/reduce.cl */
    int cached_bytes;    /* of a loop's planes, up to which whole rows need no prefetching */
    int line_margin;
    int min_strip_width, max_strip_width, min_strip_height, max_strip_height;
    int repeated_strip_height; /* so that a loop's next turn finds the strip in a cache */
    int strips_per_unit;       /* so that one slow core does not hold up the rest */

    /* Columns, under SCHEDULE_GPU, have those of the above that apply, and limits of their own. */
    int column_cost, column_depth;

    /* Tiles, under SCHEDULE_GPU. */
    int tile_cost; /* of all its pixels, since a tile is written out */
    int group_items, reducing_items;
    int busy_items; /* that keep a compute unit busy with a contraction */
};

const struct schedule *schedule_for(const struct target *target);

/* In a line. The caller frees it; NULL if out of memory. */
char *schedule_describe(const struct schedule *schedule);
