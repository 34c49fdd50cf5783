#include "harness/operation.h"

/* Side 0 is the minimum, and side 1 the maximum. */
static void find_extreme(struct call *call, int side)
{
    const struct value *image = call->args[0];
    struct value *places = call->args[3 + side], *counter = call->args[5 + side];
    int64_t best = side ? lowest(image->format) : highest(image->format);
    int count = 0;
    for (int y = (int)image->valid.start_y; y < (int)image->valid.end_y; y++) {
        for (int x = (int)image->valid.start_x; x < (int)image->valid.end_x; x++) {
            int64_t value = pixel(image, x, y);
            if (side ? value > best : value < best)
                best = value, count = 0;
            if (value == best && places && count < places->width) {
                ((vx_coordinates2d_t *)places->data)[count] = (vx_coordinates2d_t){x, y};
                places->count = count + 1;
            }
            count += value == best;
        }
    }
    set_element(call->args[1 + side], 0, (double)best);
    if (counter)
        set_element(counter, 0, count);
}

static void minmaxloc(struct call *call)
{
    find_extreme(call, 0);
    find_extreme(call, 1);
}

#define BYTES            SCALAR_OUT(VX_TYPE_UINT8), SCALAR_OUT(VX_TYPE_UINT8)
#define SHORTS           SCALAR_OUT(VX_TYPE_INT16), SCALAR_OUT(VX_TYPE_INT16)
#define PLACES(capacity) ARRAY_OUT(VX_TYPE_COORDINATES2D, capacity)
#define SIZE             SCALAR_OUT(VX_TYPE_SIZE)
#define UINT32           SCALAR_OUT(VX_TYPE_UINT32)

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), BYTES, PLACES(5000), PLACES(7), SIZE, UINT32}},
    {.args = {IMAGE_IN(S16), SHORTS, PLACES(100), ABSENT, ABSENT, SIZE}},
    {.args = {IMAGE_IN(S16, .low = -900, .high = -5), SHORTS}},
    /* With nothing to count, the search ends when the arrays are full. */
    {.args = {IMAGE_IN(U8, .low = 3, .high = 9), BYTES, PLACES(1), PLACES(40)}},
    /* Enough rows for a list to pass through every tier of its sums. */
    {.args = {IMAGE_IN(U8, .low = 3, .high = 9), BYTES, PLACES(99999), PLACES(999), SIZE, UINT32},
     .width = 67,
     .height = 4200},
};

OPERATION(minmaxloc, cases, .kernel = VX_KERNEL_MINMAXLOC, .reference = minmaxloc)
