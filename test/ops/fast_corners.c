#include <math.h>

#include "ops/feature.h"

enum {
    INPUT,
    STRENGTH,
    SUPPRESSES,
    CORNERS,
    COUNT
};

static bool is_corner(const struct value *image, int x, int y, int threshold)
{
    static const int across[16] = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
    int64_t centre = pixel(image, x, y);
    int brighter = 0, darker = 0;
    for (int i = 0; i < 16 + 8 && brighter < 9 && darker < 9; i++) {
        int64_t value = pixel(image, x + across[i % 16], y + across[(i + 4) % 16]);
        brighter = value > centre + threshold ? brighter + 1 : 0;
        darker = value < centre - threshold ? darker + 1 : 0;
    }
    return brighter == 9 || darker == 9;
}

/* -1 for no corner. */
static float strength_at(const struct value *image, int x, int y, int threshold)
{
    if (!is_well_inside(image, 3, x, y) || !is_corner(image, x, y, threshold))
        return -1;
    while (is_corner(image, x, y, threshold + 1))
        threshold++;
    return (float)threshold;
}

static void fast_corners(struct call *call)
{
    const struct value *image = call->args[INPUT];
    int width = image->width, area = width * image->height, count = 0;
    int threshold = (int)fmin(fmax(element(call->args[STRENGTH], 0), 0), 255);
    float *strengths = scratch_alloc(area * sizeof *strengths);
    for (int i = 0; i < area; i++)
        strengths[i] = strength_at(image, i % width, i / width, threshold);

    for (int i = 0; i < area; i++) {
        if (strengths[i] >= 0 &&
            (!integer_arg(call, SUPPRESSES) || is_local_maximum(strengths + i, width))) {
            add_corner(call->args[CORNERS], i % width, i / width, strengths[i]);
            count++;
        }
    }
    if (call->args[COUNT])
        set_element(call->args[COUNT], 0, count);
}

#define SUPPRESS(is_on) FIXED(VX_TYPE_BOOL, is_on)

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), BETWEEN(0, 120), SUPPRESS(1), ROOM_FOR(5000),
              SCALAR_OUT(VX_TYPE_SIZE)}},
    {.args = {IMAGE_IN(U8), BETWEEN(0, 120), SUPPRESS(0), ROOM_FOR(40),
              SCALAR_OUT(VX_TYPE_UINT32)}},
    /* Ties, corners of strength 0, and thresholds beyond each end of the range. */
    {.args = {IMAGE_IN(U8, .high = 3), BETWEEN(-2, 2), SUPPRESS(1), ROOM_FOR(5000), ABSENT}},
    {.args = {IMAGE_IN(U8), BETWEEN(250, 260), SUPPRESS(0), ROOM_FOR(5000), ABSENT}},
    {.args = {IMAGE_IN(U8), FIXED(VX_TYPE_FLOAT32, NAN), SUPPRESS(1), ROOM_FOR(5000), ABSENT},
     .width = 4200,
     .height = 9},
};

OPERATION(fast_corners, cases, .kernel = VX_KERNEL_FAST_CORNERS, .reference = fast_corners,
          .undefined_border = VX_BORDER_REPLICATE)
