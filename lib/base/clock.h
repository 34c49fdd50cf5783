#pragma once

#include <stdint.h>
#include <time.h>

/* Nanoseconds from an arbitrary start, on a clock that never goes back. */
static inline uint64_t clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}
