/* AMD's cast layer. */
#include <VX/vx_ext_runvx.h>
#include <math.h>

#include "harness/operation.h"

static double cast(const struct call *call, int index)
{
    double x = element(call->args[0], index);
    vx_enum type = call->args[2]->format;
    if (is_float(type) || !is_float(call->args[0]->format))
        return x;
    if (isnan(x))
        return 0;
    if (type == VX_TYPE_INT64)
        return trunc(x);
    return fmin(fmax(trunc(x), (double)lowest(type)), (double)highest(type));
}

#define CAST(onnx, to, ...) .args = {TENSOR_IN(__VA_ARGS__), INT(onnx), TENSOR_OUT(to)}

static const struct op_case cast_cases[] = {
    {CAST(6, VX_TYPE_INT32, F32, .low = -3e9, .high = 3e9, SPECIALS)},
    {CAST(7, VX_TYPE_INT64, F32, .low = -1e12, .high = 1e12)},
    {CAST(1, F32, VX_TYPE_INT64, .low = -1e12, .high = 1e12)},
    {CAST(6, VX_TYPE_INT32, VX_TYPE_INT64, .low = -1e12, .high = 1e12)},
    {CAST(7, VX_TYPE_INT64, VX_TYPE_UINT32)},
    {CAST(VX_TYPE_FLOAT32, F32, VX_TYPE_UINT32)},
    {CAST(4, VX_TYPE_UINT16, VX_TYPE_INT8)},
};

OPERATION(cast_layer, cast_cases, .kernel = RVX_KERNEL_CAST_LAYER, .element = cast)
