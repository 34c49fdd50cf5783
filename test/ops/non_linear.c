#include "ops/ranks.h"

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
    int64_t pixels[31 * 31];
    int count = 0;
    for (int cell = 0; cell < element_count(mask); cell++) {
        if (element(mask, cell) != 0)
            pixels[count++] =
                bordered(call, call->args[INPUT], x + cell % mask->width - (int)origin.x,
                         y + cell / mask->width - (int)origin.y);
    }
    if (count == 0)
        pixels[count++] = pixel(call->args[INPUT], x, y);

    int64_t function = integer_arg(call, FUNCTION);
    int rank = count / 2;
    if (function != VX_NONLINEAR_FILTER_MEDIAN)
        rank = function == VX_NONLINEAR_FILTER_MIN ? 0 : count - 1;
    return pixel_of_rank(call->args[INPUT], pixels, count, rank);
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

/* For a large mask: few pixels for the reference, but more than a simulator takes. */
#define SMALL .width = 133, .height = 19

static const double zeros[9];
static const vx_coordinates2d_t off_centre = {0, 3};

static const struct op_case cases[] = {
    {.args = {MEDIAN, IMAGE_IN(U8), PATTERN(BOX, 5, 5), IMAGE_OUT(U8)}},
    {.args = {MEDIAN, IMAGE_IN(U8), PATTERN(BOX, 4, 3), IMAGE_OUT(U8)}},
    {.args = {MEDIAN, IMAGE_IN(U8), RANDOM_MASK(9, 8), IMAGE_OUT(U8)}},
    {.args = {MINIMUM, IMAGE_IN(U8), PATTERN(DISK, 5, 5, .origin = &off_centre), IMAGE_OUT(U8)}},
    {.args = {MAXIMUM, IMAGE_IN(U1), PATTERN(CROSS, 3, 3), IMAGE_OUT(U1)}},
    {.args = {MAXIMUM, IMAGE_IN(U8), MATRIX(VX_TYPE_UINT8, 3, 3, .values = zeros), IMAGE_OUT(U8)}},
    {.args = {MEDIAN, IMAGE_IN(F032, REAL_LEVELS), PATTERN(CROSS, 3, 5), IMAGE_OUT(F032)}, BRIEF},
    {.args = {MINIMUM, IMAGE_IN(RGB4), PATTERN(BOX, 2, 1), IMAGE_OUT(RGB4)}, BRIEF},
    {.args = {MEDIAN, IMAGE_IN(S16), RANDOM_MASK(31, 31), IMAGE_OUT(S16)}, SMALL, BRIEF},
    {.args = {MINIMUM, IMAGE_IN(S16), PATTERN(DISK, 13, 5, .origin = &off_centre), IMAGE_OUT(S16)},
     .width = 21,
     .height = 4,
     BRIEF},
    {.args = {MAXIMUM, IMAGE_IN(S16), PATTERN(CROSS, 31, 31), IMAGE_OUT(S16)}, SMALL, BRIEF},
    {.args = {MEDIAN, IMAGE_IN(U8), PATTERN(DISK, 21, 21), IMAGE_OUT(U8)}, SMALL, BRIEF},
    {.args = {MEDIAN, IMAGE_IN(U8), PATTERN(BOX, 30, 6, .origin = &off_centre), IMAGE_OUT(U8)},
     SMALL,
     BRIEF},
};

OPERATION(non_linear_filter, cases, .kernel = VX_KERNEL_NON_LINEAR_FILTER, .pixel = filter,
          .reference = filter_valid, PER_CHANNEL, WINDOW(0))
