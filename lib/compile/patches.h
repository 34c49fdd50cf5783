/* Scheduling a group that begins with a contraction: a work-group takes one patch of its grid. */
#pragma once

#include "compile/passes.h"

/* Under the CPU schedule. */
enum {
    HELD_ROWS = 6, /* whose sums are in registers together */
    PATCH_ROWS = 96,
    PATCH_SUMS = 6144,
};

/* Whether a stage can work on the results of a contraction where they are made. */
bool can_follow_contraction(const struct compiler *compiler, const struct stage *stage, int group);

/* Settles the tile, the launch shape and `stretch`. */
void cut_into_patches(const struct compiler *compiler, struct group *group);
