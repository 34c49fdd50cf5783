#include <math.h>

#include "harness/operation.h"

static int64_t stated_angle(float x, float y)
{
    if (y < 0)
        return 256 - stated_angle(x, -y);
    if (x < 0)
        return 128 - stated_angle(-x, y);
    if (y > x)
        return 64 - stated_angle(y, x);
    float t = isnan(y / x) ? 0 : y / x, s = t * t;
    return (int64_t)(t * (40.7117F + s * (-13.0861F + s * (5.9598F + s * -1.5887F))) + 0.5F);
}

static int64_t phase(const struct call *call, int x, int y)
{
    return stated_angle((float)level(call->args[0], x, y), (float)level(call->args[1], x, y));
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(S16, .low = -9, .high = 9), IMAGE_IN(S16, .low = -9, .high = 9),
              IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(F332, REAL_LEVELS), IMAGE_IN(F332, REAL_LEVELS), IMAGE_OUT(RGB)}, BRIEF},
};

OPERATION(phase, cases, .kernel = VX_KERNEL_PHASE, .pixel = phase, PER_CHANNEL)

TEST(the_stated_angle_is_as_near_as_the_manual_says)
{
    for (int step = 0; step < 1 << 18; step++) {
        double turn = step * 2 * M_PI / (1 << 18);
        double x = round(32767 * cos(turn)), y = round(32767 * sin(turn));
        double error = (double)stated_angle((float)x, (float)y) - atan2(y, x) * 128 / M_PI;
        assert_true(fabs(remainder(error, 256)) <= 0.504);
    }
}
