#include <math.h>

#include "harness/operation.h"

static void distance(struct call *call)
{
    const struct value *input = call->args[0];
    bool is_l1 = call->args[2] && integer_arg(call, 2) == VX_NORM_L1;
    vx_coordinates2d_t *zeros = calloc((size_t)input->width * input->height, sizeof *zeros);
    int count = 0;
    for (int y = 0; y < input->height; y++)
        for (int x = 0; x < input->width; x++)
            if (!pixel(input, x, y))
                zeros[count++] = (vx_coordinates2d_t){x, y};

    for (int y = 0; y < input->height; y++) {
        for (int x = 0; x < input->width; x++) {
            double least = INFINITY;
            for (int i = 0; i < count; i++) {
                double dx = abs(x - (int)zeros[i].x), dy = abs(y - (int)zeros[i].y);
                double each = is_l1 ? dx + dy : dx * dx + dy * dy;
                least = each < least ? each : least;
            }
            set_pixel(call->args[1], x, y, float_bits(is_l1 ? (float)least : sqrtf((float)least)));
        }
    }
    free(zeros);
}

static void fill_with_zeros(struct value *image, struct call *call, int count)
{
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            set_pixel(image, x, y, 2 * (x + y) + 1);
    for (int i = 0; i < count; i++)
        set_pixel(image, rng_int(call->rng, 0, image->width - 1),
                  rng_int(call->rng, 0, image->height - 1), 0);
}

static void fill_with_some_zeros(struct value *image, struct call *call)
{
    fill_with_zeros(image, call, call->frame % 2 ? 100 : 7);
}

static void fill_with_one_zero_or_none(struct value *image, struct call *call)
{
    fill_with_zeros(image, call, call->frame % 2);
}

#define SOME_ZEROS(format) IMAGE_IN(format, .fill = fill_with_some_zeros), IMAGE_OUT(F032)
#define LONE_ZERO          IMAGE_IN(U8, .fill = fill_with_one_zero_or_none), IMAGE_OUT(F032)

static const struct op_case cases[] = {
    {.args = {SOME_ZEROS(U8), ABSENT}},
    {.args = {SOME_ZEROS(U8), ENUM(VX_NORM_L1)}, BRIEF},
    {.args = {SOME_ZEROS(U1), ENUM(VX_NORM_L1)}, BRIEF},
    {.args = {LONE_ZERO, ENUM(VX_NORM_L1)}, BRIEF},
    {.args = {LONE_ZERO, ENUM(VX_NORM_L2)}, BRIEF},
    /* Squares pass 32 bits. */
    {.args = {LONE_ZERO, ENUM(VX_NORM_L2)}, .width = 140000, .height = 2, BRIEF},
    {.args = {IMAGE_IN(U8, .high = 3), IMAGE_OUT(F032), ABSENT}, .width = 70, .height = 35, BRIEF},
};

OPERATION(distance_transform, cases, .kernel = RVX_KERNEL_DISTANCE_TRANSFORM, .reference = distance)
