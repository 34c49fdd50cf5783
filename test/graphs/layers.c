/* A network that is written out as nodes: its bytes, and its launches. */
#include "harness/pipeline.h"

#define NODE(pipeline, kernel, ...) \
    PIPELINE_NODE(pipeline, kernel, VX_BORDER_UNDEFINED, __VA_ARGS__)

enum {
    WIDTH = 5,
    HEIGHT = 3
};

static struct value *maps(struct pipeline *p, int count, enum placement placement)
{
    return pipeline_object(p, (struct value)TENSOR_IN(F32, .dims = {WIDTH, HEIGHT, count, 2}),
                           placement);
}

static struct value *list_for(struct pipeline *p, const struct value *x)
{
    return OBJECT(p, TENSOR_IN(F32, .low = 0.5, .high = 2, .dims = {x->dims[2]}));
}

/* Each of these adds a node, and returns its output. */

static struct value *convolve(struct pipeline *p, struct value *x, int count,
                              enum placement placement)
{
    static const vx_nn_convolution_params_t same = {
        1, 1, VX_CONVERT_POLICY_SATURATE, VX_ROUND_POLICY_TO_ZERO,
        .down_scale_size_rounding = VX_NN_DS_SIZE_ROUNDING_FLOOR};
    struct value *y = maps(p, count, placement);
    NODE(p, VX_KERNEL_CONVOLUTION_LAYER, x,
         OBJECT(p, TENSOR_IN(F32, .dims = {3, 3, x->dims[2], count})), NULL,
         OBJECT(p, SCALAR_IN(VX_TYPE_NN_CONVOLUTION_PARAMS, .bytes = &same)), y);
    return y;
}

static struct value *normalize(struct pipeline *p, struct value *x)
{
    struct value *y = maps(p, x->dims[2], VIRTUAL), *list = list_for(p, x);
    NODE(p, RVX_KERNEL_BATCH_NORMALIZATION_LAYER, x, list_for(p, x), list, list, list,
         OBJECT(p, SCALAR_IN(F32, .low = 0, .high = 0.1)), y);
    return y;
}

static struct value *leak(struct pipeline *p, struct value *x)
{
    static const double function = VX_NN_ACTIVATION_LEAKY_RELU;
    struct value *y = maps(p, x->dims[2], VIRTUAL), *slope = OBJECT(p, SCALAR_IN(F32));
    NODE(p, VX_KERNEL_ACTIVATION_LAYER, x, OBJECT(p, SCALAR_IN(VX_TYPE_ENUM, .values = &function)),
         slope, slope, y);
    return y;
}

static struct value *add(struct pipeline *p, struct value *a, struct value *b,
                         enum placement placement)
{
    static const double policy = VX_CONVERT_POLICY_WRAP;
    struct value *y = maps(p, a->dims[2], placement);
    NODE(p, VX_KERNEL_TENSOR_ADD, a, b, OBJECT(p, SCALAR_IN(VX_TYPE_ENUM, .values = &policy)), y);
    return y;
}

static struct value *concat(struct pipeline *p, struct value *a, struct value *b)
{
    struct value *y = maps(p, a->dims[2] + b->dims[2], VIRTUAL);
    NODE(p, RVX_KERNEL_CONCAT_LAYER, y, a, b);
    return y;
}

static int residual_network(const char *schedule, bool is_fused)
{
    struct pipeline *p = pipeline_new(schedule, is_fused, (struct size){1, 1}, 1);
    struct value *first = leak(p, normalize(p, convolve(p, maps(p, 3, REAL), 16, VIRTUAL)));
    struct value *second = add(p, first, convolve(p, first, 16, VIRTUAL), VIRTUAL);
    convolve(p, concat(p, first, second), 2, REAL);
    return pipeline_check(p);
}

/* Three to pack weights, three to convolve, and one each to reorder the input and the output. */
TEST(what_lies_between_convolutions_adds_no_launch)
{
    for (size_t i = 0; i < ARRAY_COUNT(schedules); i++)
        assert_int_equal(residual_network(schedules[i], true), 8);
}

TEST(unfused_layers_give_the_same_bytes)
{
    assert_true(residual_network("cpu", false) > 8);
}

TEST(tensors_in_either_order_meet)
{
    struct pipeline *p = pipeline_new("cpu", true, (struct size){1, 1}, 1);
    struct value *x = maps(p, 3, REAL), *y = convolve(p, x, 3, VIRTUAL);
    add(p, normalize(p, concat(p, y, x)), concat(p, x, y), IN_ROI);
    pipeline_check(p);
}
