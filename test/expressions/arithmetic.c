/* What each operator gives for single numbers: exact integers, and floats rounded at each step. */
#include <math.h>

#include "expressions/tree.h"

const struct depth depths[DEPTH_COUNT] = {
    {"u8", U8, RGB, VX_TYPE_UINT8, 0, UINT8_MAX},
    {"u16", U16, RGB4, VX_TYPE_UINT16, 0, UINT16_MAX},
    {"s16", S16, 0, VX_TYPE_INT16, INT16_MIN, INT16_MAX},
    {"u32", U32, 0, VX_TYPE_UINT32, 0, UINT32_MAX},
    {"s32", S32, 0, VX_TYPE_INT32, INT32_MIN, INT32_MAX},
    {"f32", F032, F332, VX_TYPE_FLOAT32, 0, 0},
};

float to_float(struct number number)
{
    return number.is_float ? number.real : (float)number.whole;
}

static bool is_true(struct number number)
{
    return to_float(number) != 0;
}

static integer nearest_integer(struct number number)
{
    if (!number.is_float)
        return number.whole;
    return isnan(number.real) ? 0 : (integer)rintf(fmaxf(-0x1p100F, fminf(number.real, 0x1p100F)));
}

struct number convert(struct number number, const struct depth *depth)
{
    if (depth == &depths[DEPTH_F32])
        return real(to_float(number));
    integer value = nearest_integer(number);
    return whole(value < depth->low ? depth->low : value > depth->high ? depth->high : value);
}

static integer quotient(integer a, integer b)
{
    return b == 0 ? 0 : a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static integer remainder_of(integer a, integer b)
{
    return b == 0 ? 0 : a - quotient(a, b) * b;
}

static integer power_of_two(integer count)
{
    return (integer)1 << (count < 0 ? 0 : count > 100 ? 100 : count);
}

static integer of_integers(enum op op, integer a, integer b)
{
    switch (op) {
    case NEGATE:
        return -a;
    case COMPLEMENT:
        return ~a;
    case ABS:
        return a < 0 ? -a : a;
    case FLOOR:
    case CEIL:
    case ROUND:
        return a;
    case TIMES:
        return a * b;
    case QUOTIENT:
        return quotient(a, b);
    case REMAINDER:
        return remainder_of(a, b);
    case PLUS:
        return a + b;
    case MINUS:
        return a - b;
    case SHIFT_LEFT:
        return a * power_of_two(b);
    case SHIFT_RIGHT:
        return quotient(a, power_of_two(b));
    case BIT_AND:
        return a & b;
    case BIT_XOR:
        return a ^ b;
    case BIT_OR:
        return a | b;
    case MINIMUM:
        return b < a ? b : a;
    case MAXIMUM:
        return b > a ? b : a;
    default:
        FAIL("operator %d takes no integers", op);
    }
}

/* As NumPy's: the exact remainder, moved to the divisor's side of zero. */
static float float_remainder(float a, float b)
{
    float rest = fmodf(a, b);
    return rest == 0 ? copysignf(0, b) : (rest < 0) != (b < 0) ? rest + b : rest;
}

static float float_quotient(float a, float b)
{
    float rest = fmodf(a, b), times = (a - rest) / b;
    if (rest != 0 && (rest < 0) != (b < 0))
        times -= 1;
    if (times == 0)
        return copysignf(0, a / b);
    return times - floorf(times) > 0.5F ? floorf(times) + 1 : floorf(times);
}

static float of_floats(enum op op, float a, float b, float c)
{
    switch (op) {
    case NEGATE:
        return -a;
    case ABS:
        return fabsf(a);
    case FLOOR:
        return floorf(a);
    case CEIL:
        return ceilf(a);
    case ROUND:
        return rintf(a);
    case SQRT:
        return sqrtf(a);
    case TIMES:
        return a * b;
    case DIVIDE:
        return a / b;
    case QUOTIENT:
        return b == 0 ? 0 : float_quotient(a, b);
    case REMAINDER:
        return b == 0 ? 0 : float_remainder(a, b);
    case PLUS:
        return a + b;
    case MINUS:
        return a - b;
    case MINIMUM:
        return isnan(b) || b < a ? b : a;
    case MAXIMUM:
        return isnan(b) || b > a ? b : a;
    case FMA:
        return fmaf(a, b, c);
    default:
        FAIL("operator %d takes no floats", op);
    }
}

static bool is_less(struct number a, struct number b)
{
    return a.is_float || b.is_float ? to_float(a) < to_float(b) : a.whole < b.whole;
}

static bool is_equal(struct number a, struct number b)
{
    return a.is_float || b.is_float ? to_float(a) == to_float(b) : a.whole == b.whole;
}

static struct number wrap(struct number number, const struct depth *depth)
{
    integer period = depth->high - depth->low + 1;
    return whole(remainder_of(nearest_integer(number) - depth->low, period) + depth->low);
}

static struct number plain(enum op op, struct number a, struct number b, struct number c)
{
    if (a.is_float || b.is_float || op == SQRT || op == DIVIDE || op == FMA)
        return real(of_floats(op, to_float(a), to_float(b), to_float(c)));
    return whole(of_integers(op, a.whole, b.whole));
}

struct number calculate(enum op op, const struct number operands[MAX_OPERANDS],
                        const struct depth *depth)
{
    struct number a = operands[0], b = operands[1], c = operands[2];
    switch (op) {
    case CONVERT:
        return convert(a, depth);
    case WRAP_AROUND:
        return wrap(a, depth);
    case NOT:
        return whole(!is_true(a));
    case AND:
        return whole(is_true(a) && is_true(b));
    case OR:
        return whole(is_true(a) || is_true(b));
    case LESS:
        return whole(is_less(a, b));
    case AT_MOST:
        return whole(is_less(a, b) || is_equal(a, b));
    case GREATER:
        return whole(is_less(b, a));
    case AT_LEAST:
        return whole(is_less(b, a) || is_equal(a, b));
    case EQUAL:
        return whole(is_equal(a, b));
    case UNEQUAL:
        return whole(!is_equal(a, b));
    case CHOOSE:
        a = is_true(a) ? b : c;
        return b.is_float || c.is_float ? real(to_float(a)) : a;
    case CLAMP:
        return plain(MINIMUM, plain(MAXIMUM, a, b, whole(0)), c, whole(0));
    default:
        return plain(op, a, b, c);
    }
}
