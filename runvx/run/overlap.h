/* How far a launch may run ahead of the frame that it is finishing, without anyone seeing it. */
#pragma once

#include "run/loop.h"

enum {
    OVERLAP_MAX_FRAMES = 32
};

/* How many frames may ever be under way at once. 1 if they must take turns. */
int overlap_most_frames(const struct loop *loop);

/* How many of those are worth it now. Above 1, if `most` is. */
int overlap_frames(const struct loop *loop, int most);

/* Whether the inputs of this frame can be read while earlier frames are unfinished. */
bool overlap_may_read(const struct loop *loop, int frame);
