#include "harness/operation.h"

enum {
    FUNCTION,
    INPUT,
    MASK,
    OUTPUT
};

static int64_t filter(const struct call *call, int x, int y)
{
    const struct value *mask = call->args[MASK];
    vx_coordinates2d_t origin = matrix_origin(mask);
    int counts[256] = {0}, total = 0;
    for (int cell = 0; cell < element_count(mask); cell++) {
        if (element(mask, cell) == 0)
            continue;
        counts[bordered(call, call->args[INPUT], x + cell % mask->width - (int)origin.x,
                        y + cell / mask->width - (int)origin.y)]++;
        total++;
    }
    if (total == 0)
        return pixel(call->args[INPUT], x, y);

    int64_t function = integer_arg(call, FUNCTION);
    int below = total / 2, level = 0;
    if (function != VX_NONLINEAR_FILTER_MEDIAN)
        below = function == VX_NONLINEAR_FILTER_MIN ? 0 : total - 1;
    while (below >= counts[level])
        below -= counts[level++];
    return level;
}

static void filter_valid(struct call *call)
{
    const struct value *mask = call->args[MASK];
    vx_coordinates2d_t origin = matrix_origin(mask);
    vx_rectangle_t *valid = &call->args[OUTPUT]->valid;
    if (call->border != VX_BORDER_UNDEFINED)
        return;
    bool fits = (int)(valid->end_x - valid->start_x) >= mask->width &&
                (int)(valid->end_y - valid->start_y) >= mask->height;
    valid->start_x += origin.x;
    valid->start_y += origin.y;
    valid->end_x = fits ? valid->end_x - (mask->width - 1 - origin.x) : 0;
    valid->end_y = fits ? valid->end_y - (mask->height - 1 - origin.y) : 0;
}

#define MEDIAN             ENUM(VX_NONLINEAR_FILTER_MEDIAN)
#define MINIMUM            ENUM(VX_NONLINEAR_FILTER_MIN)
#define MAXIMUM            ENUM(VX_NONLINEAR_FILTER_MAX)
#define PATTERN(name, ...) MATRIX(VX_TYPE_UINT8, __VA_ARGS__, .kind = VX_PATTERN_##name)
#define RANDOM_MASK(...)   MATRIX(VX_TYPE_UINT8, __VA_ARGS__, .high = 2, .is_constant = true)

static const double zeros[9];
static const vx_coordinates2d_t off_centre = {0, 3};

static const struct op_case cases[] = {
    {.args = {MEDIAN, IMAGE_IN(U8), PATTERN(BOX, 5, 5), IMAGE_OUT(U8)}},
    {.args = {MEDIAN, IMAGE_IN(U8), PATTERN(BOX, 4, 3), IMAGE_OUT(U8)}},
    {.args = {MEDIAN, IMAGE_IN(U8), RANDOM_MASK(9, 8), IMAGE_OUT(U8)}},
    {.args = {MINIMUM, IMAGE_IN(U8), PATTERN(DISK, 5, 5, .origin = &off_centre), IMAGE_OUT(U8)}},
    {.args = {MAXIMUM, IMAGE_IN(U1), PATTERN(CROSS, 3, 3), IMAGE_OUT(U1)}},
    {.args = {MAXIMUM, IMAGE_IN(U8), MATRIX(VX_TYPE_UINT8, 3, 3, .values = zeros), IMAGE_OUT(U8)}},
};

OPERATION(non_linear_filter, cases, .kernel = VX_KERNEL_NON_LINEAR_FILTER, .pixel = filter,
          .reference = filter_valid, .undefined_border = VX_BORDER_REPLICATE)
