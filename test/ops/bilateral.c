#include <math.h>
#include <sys/param.h>

#include "harness/operation.h"

enum {
    INPUT,
    DIAMETER,
    SIGMA_SPACE,
    SIGMA_VALUES,
    OUTPUT
};

struct place {
    int channel, x, y;
};

static int value_at(const struct call *call, int channel, int x, int y)
{
    const struct value *input = call->args[INPUT];
    int first = tensor_rank(input) - 2;
    struct indices position = {{channel}};
    position.at[first] = MAX(0, MIN(x, extent(input, first) - 1));
    position.at[first + 1] = MAX(0, MIN(y, extent(input, first + 1) - 1));
    if (call->border == VX_BORDER_CONSTANT &&
        (position.at[first] != x || position.at[first + 1] != y))
        return (int)call->border_constant;
    return (int)element_at(input, position);
}

static int distance(const struct call *call, struct place at, int dx, int dy)
{
    const struct value *input = call->args[INPUT];
    int channels = tensor_rank(input) == 3 ? extent(input, 0) : 1, sum = 0;
    int beside = tensor_rank(input) == 3 && channels == 1;
    for (int x = at.x - beside; x <= at.x + beside; x++)
        for (int c = 0; c < channels; c++)
            sum += abs(value_at(call, c, x + dx, at.y + dy) - value_at(call, c, x, at.y));
    return sum;
}

static float rate(double sigma)
{
    return (float)fmin(M_LOG2E / (2 * sigma * sigma), 64);
}

/* The stated cubic, which must also be as close to the Gaussian as is stated. */
static float weight_of(const struct call *call, int space_square, int difference)
{
    double space = element(call->args[SIGMA_SPACE], 0),
           values = element(call->args[SIGMA_VALUES], 0);
    float d = (float)difference,
          t = fminf(d * d * rate(values) + (float)space_square * rate(space), 64);
    float whole = floorf(t + 0.5F), f = whole - t;
    float weight = ldexpf(1 + f * (0.693283F + f * (0.242211F + f * 0.055009F)), -(int)whole);

    double ideal = exp(-space_square / (2 * space * space) - (double)d * d / (2 * values * values));
    if (fabs(weight - ideal) > ideal * 0.0002 + 0x1p-63)
        FAIL("a weight is %g, expected %g", weight, ideal);
    return weight;
}

static double filter(const struct call *call, int index)
{
    struct indices position = position_of(call->args[INPUT], index);
    int first = tensor_rank(call->args[INPUT]) - 2, radius = (int)integer_arg(call, DIAMETER) / 2;
    struct place at = {first ? position.at[0] : 0, position.at[first], position.at[first + 1]};
    int own = value_at(call, at.channel, at.x, at.y);
    float sum = 0, weights = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            if (hypot(dx, dy) > radius)
                continue;
            float weight = weight_of(call, dx * dx + dy * dy, distance(call, at, dx, dy));
            sum += weight * (float)(value_at(call, at.channel, at.x + dx, at.y + dy) - own);
            weights += weight;
        }
    }
    return own + (double)floorf(sum / weights + 0.5F);
}

#define CASE(diameter, space, values, type, ...)                            \
    .args = {TENSOR_IN(type, __VA_ARGS__), FIXED(VX_TYPE_INT32, diameter),  \
             FIXED(VX_TYPE_FLOAT32, space), FIXED(VX_TYPE_FLOAT32, values), \
             TENSOR_OUT(type, __VA_ARGS__)},                                \
    ONE_SIZE

static const struct op_case cases[] = {
    {CASE(9, 3, 20, VX_TYPE_UINT8, .dims = {71, 23})},
    {CASE(5, 1.5, 15, VX_TYPE_INT16, .dims = {2, 37, 9}, .fixed_point = 8, .low = -40, .high = 40)},
    {CASE(7, 10, 20, VX_TYPE_UINT8, .dims = {1, 35, 2}, .high = 50)},
    {CASE(5, 2, 30000, VX_TYPE_INT16, .dims = {3, 13, 7})},
    {CASE(3, 1e-30, 1e-30, VX_TYPE_UINT8, .dims = {1, 5})},
};

OPERATION(bilateral_filter, cases, .kernel = VX_KERNEL_BILATERAL_FILTER, .element = filter,
          .undefined_border = VX_BORDER_REPLICATE)
