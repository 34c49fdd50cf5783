#include <sys/param.h>

#include "harness/operation.h"

static int64_t look_up(const struct call *call, int x, int y)
{
    const struct value *lut = call->args[1];
    int index = (int)pixel(call->args[0], x, y) + lut->offset;
    return (int64_t)element(lut, MAX(0, MIN(index, lut->width - 1)));
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), LUT(VX_TYPE_UINT8, 256), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(S16), LUT(VX_TYPE_INT16, 65536), IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(U8), LUT(VX_TYPE_UINT8, 100), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(S16, .low = -700, .high = 700), LUT(VX_TYPE_INT16, 1001), IMAGE_OUT(S16)}},
};

OPERATION(table_lookup, cases, .kernel = VX_KERNEL_TABLE_LOOKUP, .pixel = look_up)
