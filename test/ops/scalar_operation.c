/* Every operation on every pair of a list of awkward numbers, against wider arithmetic. */
#include <math.h>
#include <string.h>

#include "harness/operation.h"
#include "support/openvx.h"

__extension__ typedef __int128 wide;
__extension__ typedef unsigned __int128 unsigned_wide;

/* A long double holds every value of every type. */
struct number {
    vx_enum type;
    long double value;
};

static const struct number numbers[] = {
    {VX_TYPE_INT8, -128},         {VX_TYPE_UINT8, 0},
    {VX_TYPE_INT16, -7},          {VX_TYPE_UINT16, 65535},
    {VX_TYPE_INT32, INT32_MIN},   {VX_TYPE_INT32, 16777217},
    {VX_TYPE_UINT32, UINT32_MAX}, {VX_TYPE_SIZE, 2},
    {VX_TYPE_SIZE, SIZE_MAX},     {VX_TYPE_SIZE, SIZE_MAX / 3},
    {VX_TYPE_FLOAT32, -2.75},     {VX_TYPE_FLOAT32, 16777216},
    {VX_TYPE_FLOAT32, 0x1p64},    {VX_TYPE_FLOAT32, -INFINITY},
    {VX_TYPE_FLOAT32, NAN},
};

static vx_scalar scalar_of(struct number number)
{
    float real = (float)number.value;
    if (number.type == VX_TYPE_FLOAT32)
        return vxCreateScalar(test_context(), number.type, &real);
    return vxCreateScalar(test_context(), number.type, &(wide){(wide)number.value});
}

static uint64_t run(vx_enum operation, struct number a, struct number b, vx_enum type)
{
    vx_graph graph = vxCreateGraph(test_context());
    vx_scalar output = vxCreateScalar(test_context(), type, &(uint64_t){UINT64_MAX});
    vxScalarOperationNode(graph, operation, scalar_of(a), scalar_of(b), output);
    assert_ok(vxProcessGraph(graph));
    uint64_t bits = 0;
    assert_ok(vxCopyScalar(output, &bits, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    assert_ok(vxReleaseGraph(&graph));
    return bits;
}

static uint64_t low_bytes(unsigned_wide bits, vx_enum type)
{
    return (uint64_t)bits & UINT64_MAX >> (64 - 8 * type_size(type));
}

static uint64_t from_float(float real, vx_enum type)
{
    uint32_t bits = 0x7fc00000;
    if (!isnan(real))
        memcpy(&bits, &real, sizeof bits);
    if (type == VX_TYPE_FLOAT32)
        return bits;
    long double most = type == VX_TYPE_SIZE ? SIZE_MAX : (long double)highest(type);
    return isnan(real) ? 0 : low_bytes((wide)fmaxl(lowest(type), fminl(real, most)), type);
}

static uint64_t from_integer(wide integer, vx_enum type)
{
    return type == VX_TYPE_FLOAT32 ? from_float((float)integer, type) : low_bytes(integer, type);
}

static uint64_t of_integers(vx_enum operation, wide a, wide b, vx_enum type)
{
    if (operation == VX_SCALAR_OP_MULTIPLY && a > 0 && b > 0) { /* this may need the sign bit */
        unsigned_wide product = (unsigned_wide)a * b;
        return type == VX_TYPE_FLOAT32 ? from_float((float)product, type)
                                       : low_bytes(product, type);
    }
    if (operation == VX_SCALAR_OP_MULTIPLY)
        return from_integer(a * b, type);
    const wide results[] = {a + b, a - b, 0, b ? a / b : 0, b ? a % b : 0};
    return from_integer(results[operation - VX_SCALAR_OP_ADD], type);
}

static uint64_t expect(vx_enum operation, struct number a, struct number b, vx_enum type)
{
    long double x = a.value, y = b.value;
    if (operation < VX_SCALAR_OP_ADD) {
        const bool results[] = {x == y, x != y, (x < y), x <= y, (x > y), x >= y};
        return results[operation - VX_SCALAR_OP_EQUAL];
    }
    if (operation >= VX_SCALAR_OP_MIN) {
        struct number chosen = isnan(y) || (operation == VX_SCALAR_OP_MIN ? y < x : y > x) ? b : a;
        return chosen.type == VX_TYPE_FLOAT32 ? from_float((float)chosen.value, type)
                                              : from_integer((wide)chosen.value, type);
    }
    if (a.type != VX_TYPE_FLOAT32 && b.type != VX_TYPE_FLOAT32)
        return of_integers(operation, (wide)x, (wide)y, type);
    float p = (float)x, q = (float)y;
    const float results[] = {p + q, p - q, p * q, p / q};
    return from_float(results[operation - VX_SCALAR_OP_ADD], type);
}

static void check(vx_enum operation, struct number a, struct number b, vx_enum type)
{
    if (operation == VX_SCALAR_OP_MODULUS &&
        (a.type == VX_TYPE_FLOAT32 || b.type == VX_TYPE_FLOAT32))
        return;
    uint64_t found = run(operation, a, b, type), expected = expect(operation, a, b, type);
    if (found != expected)
        FAIL("operation %#x of %Lg and %Lg, as type %#x, has the bits %#jx, expected %#jx",
             operation, a.value, b.value, type, (uintmax_t)found, (uintmax_t)expected);
}

LARGE_TEST(numbers)
{
    static const vx_enum integers[] = {VX_TYPE_INT8,  VX_TYPE_UINT8,  VX_TYPE_INT16, VX_TYPE_UINT16,
                                       VX_TYPE_INT32, VX_TYPE_UINT32, VX_TYPE_SIZE};
    size_t count = ARRAY_COUNT(numbers);
    for (size_t pair = 0; pair < count * count; pair++) {
        struct number a = numbers[pair / count], b = numbers[pair % count];
        for (vx_enum operation = VX_SCALAR_OP_EQUAL; operation < VX_SCALAR_OP_ADD; operation++)
            check(operation, a, b, VX_TYPE_BOOL);
        for (vx_enum operation = VX_SCALAR_OP_ADD; operation <= VX_SCALAR_OP_MAX; operation++) {
            check(operation, a, b, VX_TYPE_FLOAT32);
            check(operation, a, b, integers[(pair + operation) % ARRAY_COUNT(integers)]);
        }
    }
}

TEST(logic_takes_all_but_zero_as_true)
{
    for (int i = 0; i < 4; i++) {
        struct number a = {VX_TYPE_BOOL, i & 1}, b = {VX_TYPE_BOOL, i & 2};
        assert_int_equal(run(VX_SCALAR_OP_AND, a, b, VX_TYPE_BOOL), i == 3);
        assert_int_equal(run(VX_SCALAR_OP_OR, a, b, VX_TYPE_BOOL), i != 0);
        assert_int_equal(run(VX_SCALAR_OP_XOR, a, b, VX_TYPE_BOOL), i == 1 || i == 2);
        assert_int_equal(run(VX_SCALAR_OP_NAND, a, b, VX_TYPE_BOOL), i != 3);
    }
}

TEST(virtual_results_get_a_type_and_steer_a_select)
{
    vx_graph graph = vxCreateGraph(test_context());
    vx_scalar seven = scalar_of((struct number){VX_TYPE_UINT8, 7}),
              half = scalar_of((struct number){VX_TYPE_FLOAT32, 0.5});
    vx_scalar product = vxCreateVirtualScalar(graph, 0), is_less = vxCreateVirtualScalar(graph, 0);
    vx_scalar output = scalar_of((struct number){VX_TYPE_FLOAT32, 0});
    vxScalarOperationNode(graph, VX_SCALAR_OP_MULTIPLY, seven, half, product);
    vxScalarOperationNode(graph, VX_SCALAR_OP_LESS, product, seven, is_less);
    vxSelectNode(graph, is_less, (vx_reference)product, (vx_reference)half, (vx_reference)output);
    assert_ok(vxProcessGraph(graph));

    float found;
    assert_ok(vxCopyScalar(output, &found, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    assert_true(found == 3.5F);
}

/* The harness adds both schedules, and changing inputs. */
static void scalar_operation(struct call *call)
{
    double a = element(call->args[1], 0), b = element(call->args[2], 0);
    bool subtracts = element(call->args[0], 0) == VX_SCALAR_OP_SUBTRACT;
    set_element(call->args[3], 0, subtracts ? a - b : a * b);
}

static const struct op_case cases[] = {
    {.args = {FIXED(VX_TYPE_ENUM, VX_SCALAR_OP_SUBTRACT), SCALAR_IN(VX_TYPE_UINT8),
              SCALAR_IN(VX_TYPE_INT16), SCALAR_OUT(VX_TYPE_INT32)}},
    {.args = {FIXED(VX_TYPE_ENUM, VX_SCALAR_OP_MULTIPLY), SCALAR_IN(VX_TYPE_FLOAT32),
              SCALAR_IN(VX_TYPE_INT16), SCALAR_OUT(VX_TYPE_FLOAT32)}},
};

OPERATION(scalar_operation, cases, .kernel = VX_KERNEL_SCALAR_OPERATION,
          .reference = scalar_operation)
