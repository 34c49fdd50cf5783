#include <math.h>

#include "harness/operation.h"

static bool is_transposed(const struct call *call, int arg)
{
    const vx_tensor_matrix_multiply_params_t *params = call->args[3]->bytes;
    const vx_bool flags[] = {params->transpose_input1, params->transpose_input2,
                             params->transpose_input3, false, false};
    return flags[arg];
}

static double entry(const struct call *call, int arg, int row, int column)
{
    struct indices at = {{column, row}}, transposed = {{row, column}};
    return element_at(call->args[arg], is_transposed(call, arg) ? transposed : at);
}

static double multiply(const struct call *call, int index)
{
    const struct value *output = call->args[4];
    int row = index / extent(output, 0), column = index % extent(output, 0);
    double sum = 0;
    for (int k = 0; k < extent(call->args[0], is_transposed(call, 0)); k++) {
        double product = entry(call, 0, row, k) * entry(call, 1, k, column);
        sum = is_float(output->format) ? (float)sum + (float)product : sum + product;
    }
    double term = call->args[2] ? entry(call, 2, row, column) : 0;
    if (is_float(output->format))
        return call->args[2] ? (float)(sum + term) : sum;
    double exact = ldexp(sum, -output->fixed_point) + term;
    return (double)saturate(output->format, (int64_t)floor(exact + 0.5));
}

static void set_size(struct call *call, int arg, int rows, int columns)
{
    struct value *matrix = call->args[arg];
    for (int d = 0; matrix && d < MAX_DIMS; d++)
        matrix->dims[d] = d > 1 ? 0 : d == is_transposed(call, arg) ? columns : rows;
}

/* From a single element to several tiles and panels. A trial has a turn for each. */
static void choose_sizes(struct call *call)
{
    static const int sizes[][3] = {{1, 1, 1}, {3, 2, 5},    {1, 40, 33},  {19, 7, 1},
                                   {9, 1, 4}, {16, 32, 16}, {131, 9, 18}, {6, 517, 37}};
    static size_t turn;
    const int *size = sizes[turn++ % ARRAY_COUNT(sizes)];
    set_size(call, 0, size[0], size[1]);
    set_size(call, 1, size[1], size[2]);
    set_size(call, 2, size[0], size[2]);
    set_size(call, 4, size[0], size[2]);
}

#define TRANSPOSE(...)                                                                   \
    STRUCT_IN(VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS, vx_tensor_matrix_multiply_params_t, \
              __VA_ARGS__)
#define FLOATS TENSOR_IN(VX_TYPE_FLOAT32)
#define Q7_8   TENSOR_IN(VX_TYPE_INT16, .fixed_point = 8, .low = -2000, .high = 2000)

static const struct op_case cases[] = {
    {.args = {FLOATS, FLOATS, FLOATS, TRANSPOSE(false, false, false), TENSOR_OUT(VX_TYPE_FLOAT32)}},
    {.args = {Q7_8, Q7_8, Q7_8, TRANSPOSE(true, true, true),
              TENSOR_OUT(VX_TYPE_INT16, .fixed_point = 8)}},
    /* Sums beyond 32 bits. */
    {.args = {TENSOR_IN(VX_TYPE_INT16, .fixed_point = 16),
              TENSOR_IN(VX_TYPE_INT16, .fixed_point = 16), ABSENT, TRANSPOSE(false, false, false),
              TENSOR_OUT(VX_TYPE_INT16, .fixed_point = 16)}},
};

OPERATION(tensor_matrix_multiply, cases, .kernel = VX_KERNEL_TENSOR_MATRIX_MULTIPLY,
          .element = multiply, .shape = choose_sizes)
