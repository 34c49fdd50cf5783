#include <sys/param.h>

#include "harness/operation.h"

static double entry(const struct value *lut, int input)
{
    return element(lut, MAX(0, MIN(input + lut->offset, lut->width - 1)));
}

static int64_t look_up(const struct call *call, int x, int y)
{
    return (int64_t)entry(call->args[1], (int)pixel(call->args[0], x, y));
}

static double look_up_element(const struct call *call, int index)
{
    return entry(call->args[1], (int)element(call->args[0], index));
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), LUT(VX_TYPE_UINT8, 256), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(S16), LUT(VX_TYPE_INT16, 65536), IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(U8), LUT(VX_TYPE_UINT8, 100), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(S16, .low = -700, .high = 700), LUT(VX_TYPE_INT16, 1001), IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(U8), LUT(VX_TYPE_UINT8, 1000), IMAGE_OUT(U8)}, BRIEF},
    {.args = {IMAGE_IN(U8), LUT(VX_TYPE_UINT8, 1), IMAGE_OUT(U8)}, BRIEF},
    {.args = {IMAGE_IN(S16), LUT(VX_TYPE_INT16, 200001), IMAGE_OUT(S16)}, BRIEF},
    {.args = {IMAGE_IN(U16), LUT(VX_TYPE_UINT16, 70000), IMAGE_OUT(U16)}, BRIEF},
    {.args = {IMAGE_IN(RGB), LUT(VX_TYPE_UINT8, 256), IMAGE_OUT(RGB)}, BRIEF},
    {.args = {IMAGE_IN(U16, .high = 5000), LUT(VX_TYPE_UINT16, 4096), IMAGE_OUT(U16)}, BRIEF},
    {.args = {IMAGE_IN(RGB4), LUT(VX_TYPE_UINT16, 65536), IMAGE_OUT(RGB4)}, BRIEF},
};

OPERATION(table_lookup, cases, .kernel = VX_KERNEL_TABLE_LOOKUP, .pixel = look_up, PER_CHANNEL)

static const struct op_case tensor_cases[] = {
    {.args = {TENSOR_IN(VX_TYPE_UINT8), LUT(VX_TYPE_UINT8, 100), TENSOR_OUT(VX_TYPE_UINT8)}},
    {.args = {TENSOR_IN(VX_TYPE_INT16, .fixed_point = 8, .low = -700, .high = 700),
              LUT(VX_TYPE_INT16, 1001), TENSOR_OUT(VX_TYPE_INT16, .fixed_point = 8)}},
    {.args = {TENSOR_IN(VX_TYPE_UINT8), LUT(VX_TYPE_UINT8, 300), TENSOR_OUT(VX_TYPE_UINT8)}, BRIEF},
    {.args = {TENSOR_IN(VX_TYPE_INT16), LUT(VX_TYPE_INT16, 200001), TENSOR_OUT(VX_TYPE_INT16)},
     BRIEF},
};

OPERATION(tensor_table_lookup, tensor_cases, .kernel = VX_KERNEL_TENSOR_TABLE_LOOKUP,
          .element = look_up_element)
