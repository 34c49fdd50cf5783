#include "harness/operation.h"

typedef unsigned __int128 wide;

static uint64_t floor_root(wide square)
{
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 63; bit; bit >>= 1)
        if ((wide)(root | bit) * (root | bit) <= square)
            root |= bit;
    return root;
}

/* Each result is the exact value cut to 24 fractional bits, then rounded to a float. */
static void mean_stddev(struct call *call)
{
    const struct value *image = call->args[0];
    wide count = 0, sum = 0, squares = 0;
    for (uint32_t y = image->valid.start_y; y < image->valid.end_y; y++) {
        for (uint32_t x = image->valid.start_x; x < image->valid.end_x; x++) {
            int64_t value = pixel(image, x, y);
            count++, sum += value, squares += value * value;
        }
    }
    wide mean = count ? (sum << 24) / count : 0;
    wide deviation = count ? floor_root((count * squares - sum * sum) << 48) / count : 0;
    set_element(call->args[1], 0, (double)mean * 0x1p-24);
    if (call->args[2])
        set_element(call->args[2], 0, (double)deviation * 0x1p-24);
}

#define RESULT SCALAR_OUT(VX_TYPE_FLOAT32)

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), RESULT, RESULT}},
    {.args = {IMAGE_IN(U1), RESULT, RESULT}},
    {.args = {IMAGE_IN(U8), RESULT, ABSENT}},
    /* Sums that pass 32 bits, and a deviation that is tiny beside the mean. */
    {.args = {IMAGE_IN(U8, .low = 254, .high = 255), RESULT, RESULT}, .width = 1031, .height = 517},
};

OPERATION(mean_stddev, cases, .kernel = VX_KERNEL_MEAN_STDDEV, .reference = mean_stddev)
