#include "control/number.cl"

/* In the order of vx_scalar_operation_e. */
enum scalar_operation {
    SCALAR_AND,
    SCALAR_OR,
    SCALAR_XOR,
    SCALAR_NAND,
    SCALAR_EQUAL,
    SCALAR_NOTEQUAL,
    SCALAR_LESS,
    SCALAR_LESSEQ,
    SCALAR_GREATER,
    SCALAR_GREATEREQ,
    SCALAR_ADD,
    SCALAR_SUBTRACT,
    SCALAR_MULTIPLY,
    SCALAR_DIVIDE,
    SCALAR_MODULUS,
    SCALAR_MIN,
    SCALAR_MAX
};

INLINE bool scalar_test(int operation, struct number a, struct number b)
{
    bool is_less = number_is_less(a, b), is_greater = number_is_less(b, a);
    bool is_equal = a.real == b.real && !is_less && !is_greater;
    switch (operation) {
    case SCALAR_AND:
        return a.low && b.low;
    case SCALAR_OR:
        return a.low || b.low;
    case SCALAR_NAND:
        return !(a.low && b.low);
    case SCALAR_EQUAL:
        return is_equal;
    case SCALAR_LESS:
        return is_less;
    case SCALAR_LESSEQ:
        return is_less || is_equal;
    case SCALAR_GREATER:
        return is_greater;
    case SCALAR_GREATEREQ:
        return is_greater || is_equal;
    default:
        return !is_equal;
    }
}

INLINE float scalar_of_floats(int operation, float a, float b)
{
    if (operation == SCALAR_ADD || operation == SCALAR_SUBTRACT)
        return operation == SCALAR_ADD ? a + b : a - b;
    return operation == SCALAR_MULTIPLY ? a * b : float_divide(a, b);
}

INLINE struct number scalar_of_integers(int operation, struct number a, struct number b)
{
    bool signs_differ = a.is_negative != b.is_negative;
    if (operation == SCALAR_MULTIPLY)
        return number_of_integer(signs_differ, mul_hi(a.low, b.low), a.low * b.low);
    if (operation == SCALAR_DIVIDE)
        return number_of_integer(signs_differ, 0, b.low ? a.low / b.low : 0);
    if (operation == SCALAR_MODULUS)
        return number_of_integer(a.is_negative, 0, b.low ? a.low % b.low : 0);
    if (signs_differ == (operation == SCALAR_SUBTRACT))
        return number_of_integer(a.is_negative, a.low + b.low < a.low, a.low + b.low);
    return number_of_integer(a.is_negative != (a.low < b.low), 0, abs_diff(a.low, b.low));
}

INLINE struct number scalar_result(int operation, struct number a, struct number b)
{
    if (operation < SCALAR_ADD)
        return number_of_integer(false, 0, scalar_test(operation, a, b));
    if (operation >= SCALAR_MIN) {
        bool is_b = operation == SCALAR_MIN ? number_is_less(b, a) : number_is_less(a, b);
        return is_b || isnan(b.real) ? b : a;
    }
    if (a.is_float || b.is_float)
        return number_of_float(scalar_of_floats(operation, a.real, b.real));
    return scalar_of_integers(operation, a, b);
}

kernel void scalar_operation(int operation, PLANE_ARG(a), int a_kind, int a_size, PLANE_ARG(b),
                             int b_kind, int b_size, PLANE_ARG(output), int output_kind,
                             int output_size)
{
    if (get_global_id(0) > 0)
        return;
    struct number a = number_load(PLANE(a).data, a_kind, a_size);
    struct number b = number_load(PLANE(b).data, b_kind, b_size);
    number_store(PLANE(output).data, output_kind, output_size, scalar_result(operation, a, b));
}
