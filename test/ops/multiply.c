#include <math.h>

#include "harness/operation.h"

/* A product has 32 bits and a scale 24, which a long double holds. */
static int64_t multiply(const struct call *call, int x, int y)
{
    if (has_floats(call->args[5]))
        return float_bits((float)level(call->args[0], x, y) * (float)level(call->args[1], x, y) *
                          (float)element(call->args[2], 0));
    long double exact = (long double)(pixel(call->args[0], x, y) * pixel(call->args[1], x, y)) *
                        element(call->args[2], 0);
    long double whole =
        integer_arg(call, 4) == VX_ROUND_POLICY_TO_ZERO ? truncl(exact) : nearbyintl(exact);
    if (integer_arg(call, 3) == VX_CONVERT_POLICY_WRAP)
        return (int64_t)fmodl(whole, 65536);
    return saturate(call->args[5]->format, (int64_t)fmaxl(fminl(whole, 1e6), -1e6));
}

static void power_of_two(struct value *scale, struct call *call)
{
    set_element(scale, 0, ldexp(1, -(int)rng_int(call->rng, 0, 15)));
}

/* Short mantissas make ties, and long ones fill every bit of the product. */
static void any_scale(struct value *scale, struct call *call)
{
    static const double special[] = {0, 1e-40, 0x1.8p-31, 1.0 / 255, 1.5, 2.5, 65537.5, 3e38};
    int64_t pick = rng_int(call->rng, 0, 2 * ARRAY_COUNT(special) - 1);
    double mantissa = pick % 2 ? 1.5 : rng_real(call->rng, 1, 2);
    double random = ldexp(mantissa, (int)rng_int(call->rng, -20, 2));
    set_element(scale, 0, pick < (int)ARRAY_COUNT(special) ? special[pick] : random);
}

#define POWER    SCALAR_IN(VX_TYPE_FLOAT32, .fill = power_of_two)
#define ANY      SCALAR_IN(VX_TYPE_FLOAT32, .fill = any_scale)
#define OVER_255 FIXED(VX_TYPE_FLOAT32, 1.0 / 255)
#define TINY     FIXED(VX_TYPE_FLOAT32, 0x1.fp-40) /* the largest products fill 56 bits */
#define TO_ZERO  ENUM(VX_ROUND_POLICY_TO_ZERO)
#define TO_EVEN  ENUM(VX_ROUND_POLICY_TO_NEAREST_EVEN)

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), POWER, SATURATE, TO_ZERO, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), POWER, WRAP, TO_ZERO, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), OVER_255, WRAP, TO_EVEN, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), OVER_255, WRAP, TO_ZERO, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), POWER, SATURATE, TO_EVEN, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), ANY, SATURATE, TO_ZERO, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), IMAGE_IN(S16), POWER, SATURATE, TO_ZERO, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(U8), POWER, WRAP, TO_EVEN, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16), ANY, WRAP, TO_EVEN, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16), ANY, SATURATE, TO_EVEN, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(RGB), IMAGE_IN(U8), OVER_255, SATURATE, TO_EVEN, IMAGE_OUT(RGB)}, BRIEF},
    {.args = {IMAGE_IN(U16), IMAGE_IN(U16), ANY, WRAP, TO_EVEN, IMAGE_OUT(U16)}, BRIEF},
    {.args = {IMAGE_IN(U16), IMAGE_IN(U16), TINY, WRAP, TO_EVEN, IMAGE_OUT(U16)}, BRIEF},
    {.args = {IMAGE_IN(U16), IMAGE_IN(U16), ANY, SATURATE, TO_ZERO, IMAGE_OUT(U16)}, BRIEF},
    {.args = {IMAGE_IN(U16), IMAGE_IN(U16), POWER, WRAP, TO_EVEN, IMAGE_OUT(U16)}, BRIEF},
    {.args = {IMAGE_IN(U16), IMAGE_IN(U16), POWER, SATURATE, TO_ZERO, IMAGE_OUT(U16)}, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), IMAGE_IN(S16), ANY, WRAP, TO_ZERO, IMAGE_OUT(F032)},
     BRIEF},
};

OPERATION(multiply, cases, .kernel = VX_KERNEL_MULTIPLY, .pixel = multiply, PER_CHANNEL)
