#include <math.h>

#include "harness/operation.h"

static int64_t convert(const struct call *call, int x, int y)
{
    vx_enum from = call->args[0]->format, to = call->args[1]->format;
    int64_t value = pixel(call->args[0], x, y), shift = integer_arg(call, 3);
    double number = level(call->args[0], x, y);
    if (from == U1 && to == F032)
        return float_bits((float)value);
    if (from == U1 || to == U1)
        return number != 0 ? -1 : 0;
    if (from == F032 || to == F032)
        return nearest_pixel(call->args[1], ldexp(number, (int)(to == F032 ? -shift : shift)));
    if (from == U8)
        return value << shift;
    value >>= shift;
    return integer_arg(call, 2) == VX_CONVERT_POLICY_WRAP ? value : saturate(to, value);
}

#define SHIFT SCALAR_IN(VX_TYPE_INT32, .high = 7)

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), IMAGE_OUT(S16), SATURATE, SHIFT}},
    {.args = {IMAGE_IN(S16), IMAGE_OUT(U8), WRAP, SHIFT}},
    {.args = {IMAGE_IN(S16), IMAGE_OUT(U8), SATURATE, SHIFT}},
    {.args = {IMAGE_IN(U1), IMAGE_OUT(U8), WRAP, SHIFT}},
    {.args = {IMAGE_IN(U1), IMAGE_OUT(S16), SATURATE, SHIFT}},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U1), SATURATE, SHIFT}},
    {.args = {IMAGE_IN(S16), IMAGE_OUT(U1), WRAP, SHIFT}},
    {.args = {IMAGE_IN(RGB), IMAGE_OUT(RGB4), WRAP, SHIFT}, BRIEF},
    {.args = {IMAGE_IN(U16), IMAGE_OUT(S16), SATURATE, SHIFT}, BRIEF},
    {.args = {IMAGE_IN(RGB4), IMAGE_OUT(F332), WRAP, SHIFT}, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), IMAGE_OUT(U16), WRAP, SHIFT}, BRIEF},
    {.args = {IMAGE_IN(U1), IMAGE_OUT(F032), WRAP, SHIFT}, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), IMAGE_OUT(U1), WRAP, SHIFT}, BRIEF},
};

OPERATION(convertdepth, cases, .kernel = VX_KERNEL_CONVERTDEPTH, .pixel = convert, PER_CHANNEL)
