/* Threads that help the main thread through a piece of work that it cannot go on without. */
#pragma once

#include <stdbool.h>

/* Calls `run` once for each piece, in any order and any thread, and returns when all have ended. */
void crew_share(int pieces, void (*run)(void *context, int piece), void *context);

/*
 * Whether the threads stay awake a while for more work. Waking one takes as long as its share of a
 * frame, but a CPU device has better uses for the processors. False at first.
 */
void crew_set_eager(bool is_eager);
