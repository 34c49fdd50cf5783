/* The part of scheduling that is particular to a GPU. */
#pragma once

#include "compile/passes.h"

enum {
    NARROW_TILE = 8,
    WIDE_TILE = 16,
    TALL_TILE = 8,
    FLAT_TILE = 2,
};

/* Settles which stages work on pairs, the tile, and the work-group. Reaches must be known. */
void cut_into_tiles(struct compiler *compiler, struct group *group);

/* Widens the interior over those edges of the grid that fall between tiles: they are cheap. */
void take_in_flush_edges(const struct group *group, const struct stage *grid,
                         struct area *interior);
