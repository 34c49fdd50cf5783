#include "support/random.h"

/* SplitMix64. */
uint64_t rng_next(struct rng *rng)
{
    uint64_t z = rng->state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

int64_t rng_int(struct rng *rng, int64_t low, int64_t high)
{
    return low + (int64_t)(rng_next(rng) % (uint64_t)(high - low + 1));
}

double rng_real(struct rng *rng, double low, double high)
{
    return low + (high - low) * ((double)(rng_next(rng) >> 11) * 0x1p-53);
}

int64_t rng_extreme(struct rng *rng, int64_t low, int64_t high)
{
    int64_t middle = low + (high - low + 1) / 2;
    const int64_t extremes[] = {low, low, low + 1, middle - 1, middle, high - 1, high, high};
    uint64_t pick = rng_next(rng) % 32;
    return pick < 8 && low < high ? extremes[pick] : rng_int(rng, low, high);
}

void rng_fill(struct rng *rng, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)rng_next(rng);
}
