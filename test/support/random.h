/* Random numbers that are the same on every run and every machine: `struct rng rng = {seed}`. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct rng {
    uint64_t state;
};

uint64_t rng_next(struct rng *rng);

/* Both bounds are included. */
int64_t rng_int(struct rng *rng, int64_t low, int64_t high);
double rng_real(struct rng *rng, double low, double high);

/* Like rng_int, but a quarter of the results are at or next to a bound or the middle. */
int64_t rng_extreme(struct rng *rng, int64_t low, int64_t high);

void rng_fill(struct rng *rng, void *bytes, size_t size);
