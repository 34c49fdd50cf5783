/* A launch: the checks before its first frame and after its last. run/loop.h runs the frames. */
#pragma once

#include "run/state.h"

/*
 * Verifies the graphs and runs each frame through them in turn. The launch that `is_last` also
 * finishes the transfers, so that it reports no pass while a golden has frames left over.
 */
enum status launch(struct run *run, struct place place, struct graph *const *graphs, int count,
                   bool is_last);

/* After the last launch: completes the outputs and, if it `went_well`, looks for unused frames. */
enum status finish_transfers(struct run *run, bool went_well);
