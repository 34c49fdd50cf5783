/* Random numbers, many of them where arithmetic goes wrong. */
#include <float.h>
#include <math.h>

#include "expressions/grower.h"

struct number random_integer(struct rng *rng, int most_bits)
{
    static const int lane_edges[] = {7, 8, 15, 16, 24, 31, 32, 53, 62};
    int64_t kind = rng_int(rng, 0, 5);
    if (kind < 2)
        return whole(rng_int(rng, -2, 9));

    int bits = lane_edges[rng_int(rng, 0, ARRAY_COUNT(lane_edges) - 1)];
    if (kind < 4 || bits > most_bits)
        bits = (int)rng_int(rng, 1, most_bits);
    int64_t power = INT64_C(1) << bits;
    int64_t size = kind == 2 ? rng_int(rng, 0, power) : power + rng_int(rng, -1, 1);
    return whole(rng_int(rng, 0, 3) ? size : -size);
}

struct number random_float(struct rng *rng, bool may_be_odd)
{
    static const float odd[] = {NAN,           INFINITY, 0,        0,       1,       0.5F,
                                255.5F,        65535.5F, 32767.5F, FLT_MAX, FLT_MIN, 0x3p-149F,
                                0x1p-130F,     0x1p23F,  0x1p24F,  0x1p31F, 0x1p32F, 0x1p63F,
                                0x1.fffffep30F};
    float sign = rng_int(rng, 0, 2) ? 1 : -1;
    switch (rng_int(rng, 0, may_be_odd ? 6 : 3)) {
    case 0:
        return real(sign * (float)rng_int(rng, 0, 16) / 2);
    case 1:
        return real(sign * (float)rng_real(rng, 0, 300));
    case 2:
    case 3:
        return real(sign * (float)rng_real(rng, 0, 2));
    case 4: {
        int exponent = (int)(rng_int(rng, 0, 2) ? rng_int(rng, -10, 40) : rng_int(rng, -149, 126));
        return real(sign * ldexpf((float)rng_real(rng, 1, 2), exponent));
    }
    default:
        return real(sign * odd[rng_int(rng, 0, ARRAY_COUNT(odd) - 1)]);
    }
}

struct number random_input(const struct name *input, struct rng *rng)
{
    if (input->reference.is_float)
        return random_float(rng, input->has_odd_floats);
    if (rng_int(rng, 0, 3) == 0)
        return convert(random_integer(rng, 32), input->depth);
    return whole(rng_extreme(rng, input->depth->low, input->depth->high));
}
