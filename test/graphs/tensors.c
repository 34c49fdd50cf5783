/* Chains of tensor operations: their bytes, and how many launches they become. */
#include "harness/pipeline.h"

#define NODE(pipeline, kernel, ...) \
    PIPELINE_NODE(pipeline, VX_KERNEL_TENSOR_##kernel, VX_BORDER_UNDEFINED, __VA_ARGS__)

static struct value *like(struct pipeline *pipeline, struct value model, vx_enum type,
                          enum placement placement)
{
    model.format = type;
    return pipeline_object(pipeline, model, placement);
}

/* Bytes to halves, less a mean for each channel, times weights. */
static int normalize(const char *schedule, bool is_fused, struct value shape)
{
    const vx_enum half = VX_TYPE_FLOAT16;
    struct pipeline *p = pipeline_new(schedule, is_fused, (struct size){1, 1}, 1);
    struct value *scaled = like(p, shape, half, VIRTUAL), *centred = like(p, shape, half, VIRTUAL);
    struct value *wrap = OBJECT(p, WRAP), *factor = OBJECT(p, FIXED(VX_TYPE_FLOAT32, 255));
    NODE(p, CONVERT_DEPTH, like(p, shape, VX_TYPE_UINT8, REAL), wrap, factor,
         OBJECT(p, SCALAR_IN(VX_TYPE_FLOAT32)), scaled);
    NODE(p, SUBTRACT, scaled, OBJECT(p, TENSOR_IN(half, .dims = {1, 1, 3})), wrap, centred);
    NODE(p, MULTIPLY, centred, like(p, shape, half, REAL), factor, wrap,
         OBJECT(p, ENUM(VX_ROUND_POLICY_TO_ZERO)), like(p, shape, half, REAL));
    return pipeline_check(p);
}

LARGE_TEST(element_wise_operations_are_one_launch)
{
    struct value narrow = TENSOR_IN(0, .dims = {2, 1031, 3});
    struct value picture = TENSOR_IN(0, .dims = {37, 5, 3, 1});
    assert_int_equal(normalize("gpu", true, narrow), 1);
    assert_int_equal(normalize("cpu", true, picture), 1);
    assert_int_equal(normalize("cpu", false, narrow), 3);
}

TEST(a_bias_fuses_with_the_end_of_a_matrix_product)
{
    const vx_enum type = VX_TYPE_FLOAT32;
    struct value shape = TENSOR_IN(type, .dims = {21, 9});
    struct pipeline *p = pipeline_new("cpu", true, (struct size){1, 1}, 2);
    struct value *product = like(p, shape, type, VIRTUAL);
    NODE(p, MATRIX_MULTIPLY, OBJECT(p, TENSOR_IN(type, .dims = {5, 9})),
         OBJECT(p, TENSOR_IN(type, .dims = {21, 5})), NULL,
         OBJECT(p, STRUCT_IN(VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS,
                             vx_tensor_matrix_multiply_params_t, 0)),
         product);
    NODE(p, ADD, product, OBJECT(p, TENSOR_IN(type, .dims = {21})), OBJECT(p, WRAP),
         like(p, shape, type, REAL));
    assert_int_equal(pipeline_check(p), 2);
}
