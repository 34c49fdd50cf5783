/*
 * What makes PoCL work well, within what a library may do to somebody else's process: that keeps
 * its environment, and its own threads their names, processors and policies.
 */
#pragma once

#include <stdbool.h>

/* `start` starts the drivers. Returns how many threads the machine was running before, or 0. */
int pocl_start(void (*start)(void));

/*
 * Left to Linux, PoCL's threads often wake on one processor, and preempt the thread that wakes them
 * while it holds their locks. Pinning and the batch policy cure that, but lose on a busy machine.
 * `count` is how many the device has. True if they now have that policy.
 */
bool pocl_place_threads(int count, int runnable);
