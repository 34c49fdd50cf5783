/* What the stages of a group need of each other, and what tiling them costs. */
#pragma once

#include "compile/passes.h"

enum {
    STRIP_ALIGNMENT = 64,
};

/* Sets the reach and the lines of the group and its stages, as it stands so far. */
void measure_reach(struct compiler *compiler, int group);

/* The widest strip whose lines fit local memory. It may be less than the schedule allows. */
int affordable_strip(const struct compiler *compiler, const struct group *group);

/* The operations for each pixel of a measured group, with the margins that its tiles recompute. */
double tiled_cost(struct compiler *compiler, const struct group *group);
