/* Moves of elements between other tensor nodes: their bytes, and the launches that they save. */
#include <string.h>

#include "harness/pipeline.h"

#define NODE(pipeline, kernel, ...) \
    PIPELINE_NODE(pipeline, kernel, VX_BORDER_UNDEFINED, __VA_ARGS__)
#define DIMS(...) ((const int[MAX_DIMS]){__VA_ARGS__})

static struct pipeline *begin(const char *schedule, bool is_fused)
{
    return pipeline_new(schedule, is_fused, (struct size){1, 1}, 1);
}

static struct value *tensor(struct pipeline *p, vx_enum type, const int *dims,
                            enum placement placement)
{
    struct value description = TENSOR_IN(type);
    memcpy(description.dims, dims, sizeof description.dims);
    return pipeline_object(p, description, placement);
}

static struct value *floats(struct pipeline *p, const int *dims)
{
    return tensor(p, F32, dims, REAL);
}

/* Each of these adds a node, and returns its output. */

static struct value *add(struct pipeline *p, struct value *a, struct value *b,
                         enum placement placement)
{
    const struct value *larger = element_count(a) >= element_count(b) ? a : b;
    struct value *sum = tensor(p, a->format, larger->dims, placement);
    NODE(p, VX_KERNEL_TENSOR_ADD, a, b, OBJECT(p, WRAP), sum);
    return sum;
}

static struct value *unary(struct pipeline *p, vx_enum kernel, struct value *x, const int *dims,
                           enum placement placement)
{
    struct value *output = tensor(p, x->format, dims, placement);
    NODE(p, kernel, x, output);
    return output;
}

static struct value *exponential(struct pipeline *p, struct value *x, enum placement placement)
{
    return unary(p, RVX_KERNEL_TENSOR_EXP, x, x->dims, placement);
}

static struct value *reshape(struct pipeline *p, struct value *x, const int *dims,
                             enum placement placement)
{
    return unary(p, RVX_KERNEL_RESHAPE_LAYER, x, dims, placement);
}

static struct value *transpose(struct pipeline *p, struct value *x, int a, int b,
                               enum placement placement)
{
    struct value shape = *x;
    shape.dims[a] = x->dims[b];
    shape.dims[b] = x->dims[a];
    struct value *output = tensor(p, x->format, shape.dims, placement);
    NODE(p, VX_KERNEL_TENSOR_TRANSPOSE, x, output, OBJECT(p, FIXED(VX_TYPE_SIZE, a)),
         OBJECT(p, FIXED(VX_TYPE_SIZE, b)));
    return output;
}

/* Returns the piece before `at` in a dimension, or else the rest. */
static struct value *slice(struct pipeline *p, struct value *x, int dimension, int at, bool is_rest,
                           enum placement placement)
{
    struct value shape = *x, *pieces[2];
    for (int i = 0; i < 2; i++) {
        shape.dims[dimension] = i ? x->dims[dimension] - at : at;
        pieces[i] = tensor(p, x->format, shape.dims, i == is_rest ? placement : VIRTUAL);
    }
    NODE(p, RVX_KERNEL_SLICE_LAYER, x, pieces[0], pieces[1]);
    return pieces[is_rest];
}

static struct value *concat(struct pipeline *p, struct value *a, struct value *b, int dimension,
                            enum placement placement)
{
    struct value shape = *a;
    shape.dims[dimension] += b->dims[dimension];
    struct value *whole = tensor(p, a->format, shape.dims, placement);
    NODE(p, RVX_KERNEL_CONCAT_LAYER, whole, a, b, [9] = OBJECT(p, INT(-1 - dimension)));
    return whole;
}

static struct value *tile(struct pipeline *p, struct value *x, int dimension,
                          enum placement placement)
{
    struct value shape = *x;
    double repeats[MAX_DIMS] = {1, 1, 1, 1, 1, 1};
    repeats[tensor_rank(x) - 1 - dimension] = 2;
    shape.dims[dimension] *= 2;
    struct value *output = tensor(p, x->format, shape.dims, placement);
    NODE(p, RVX_KERNEL_TILE_LAYER, x,
         OBJECT(p, TENSOR_IN(VX_TYPE_INT32, .dims = {tensor_rank(x)}, .values = repeats)), output);
    return output;
}

/* Launches */

static int add_reshape_exp(const char *schedule, bool is_fused, const int *a, const int *b,
                           const int *after)
{
    struct pipeline *p = begin(schedule, is_fused);
    struct value *sum = add(p, floats(p, a), floats(p, b), VIRTUAL);
    exponential(p, reshape(p, sum, after, VIRTUAL), REAL);
    return pipeline_check(p);
}

LARGE_TEST(add_reshape_and_exp_are_one_launch)
{
    static const int cases[][3][MAX_DIMS] = {
        {{6, 4}, {6, 4}, {3, 8}},
        {{100, 50}, {100, 50}, {5, 10, 100}},
        {{37, 45, 3, 1}, {37, 45, 3, 1}, {4995}},
        {{37, 45, 3, 1}, {37, 45, 3, 1}, {45, 37, 1, 3}},
        {{4995}, {4995}, {37, 45, 3, 1}},
        {{1, 1, 3, 1}, {37, 45, 3, 1}, {3, 1665}},
        {{111, 45}, {1, 45}, {37, 45, 3, 1}},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        assert_int_equal(add_reshape_exp("cpu", true, cases[i][0], cases[i][1], cases[i][2]), 1);
        assert_int_equal(add_reshape_exp("gpu", true, cases[i][0], cases[i][1], cases[i][2]), 1);
    }
    assert_int_equal(add_reshape_exp("cpu", false, cases[1][0], cases[1][1], cases[1][2]), 3);
}

TEST(a_reshape_into_a_real_tensor_is_one_more_store)
{
    struct pipeline *p = begin("cpu", true);
    struct value *sum = add(p, floats(p, DIMS(19, 5, 3, 1)), floats(p, DIMS(1, 1, 3, 1)), REAL);
    struct value *flat = reshape(p, sum, DIMS(3, 95), REAL);
    reshape(p, add(p, flat, floats(p, DIMS(3, 1)), VIRTUAL), DIMS(285), REAL);
    assert_int_equal(pipeline_check(p), 1);
}

TEST(a_view_that_is_written_takes_a_cut_of_its_own)
{
    struct pipeline *p = begin("cpu", true);
    struct value *picture = exponential(p, floats(p, DIMS(19, 5, 3, 1)), VIRTUAL);
    exponential(p, reshape(p, picture, DIMS(3, 95), VIRTUAL), IN_ROI);
    assert_int_equal(pipeline_check(p), 3);
}

static int moves_then_exp(const char *schedule, bool is_fused)
{
    struct pipeline *p = begin(schedule, is_fused);
    struct value *x = transpose(p, floats(p, DIMS(9, 14, 5)), 0, 1, VIRTUAL);
    x = tile(p, slice(p, x, 0, 3, true, VIRTUAL), 2, VIRTUAL);
    x = unary(p, VX_KERNEL_COPY, reshape(p, x, DIMS(33, 30), VIRTUAL), DIMS(33, 30), VIRTUAL);
    exponential(p, x, REAL);
    return pipeline_check(p);
}

TEST(moves_before_an_element_wise_node_are_no_launch)
{
    assert_int_equal(moves_then_exp("cpu", true), 1);
    assert_int_equal(moves_then_exp("gpu", true), 1);
    assert_int_equal(moves_then_exp("cpu", false), 6);
}

TEST(moves_compose_into_one_copy)
{
    struct pipeline *p = begin("cpu", true);
    struct value *x = transpose(p, tensor(p, VX_TYPE_INT64, DIMS(9, 14, 5), IN_ROI), 0, 2, VIRTUAL);
    reshape(p, slice(p, x, 1, 4, true, VIRTUAL), DIMS(3, 150), REAL);
    assert_int_equal(pipeline_check(p), 1);
}

TEST(a_reshape_that_strides_cannot_say_keeps_its_copy)
{
    struct pipeline *p = begin("cpu", true);
    struct value *x =
        reshape(p, transpose(p, floats(p, DIMS(6, 4)), 0, 1, VIRTUAL), DIMS(6, 4), VIRTUAL);
    exponential(p, transpose(p, x, 0, 1, VIRTUAL), REAL);
    assert_int_equal(pipeline_check(p), 2);
}

LARGE_TEST(a_cpu_copies_a_large_transposition)
{
    for (int is_gpu = 0; is_gpu < 2; is_gpu++) {
        struct pipeline *p = begin(is_gpu ? "gpu" : "cpu", true);
        exponential(p, transpose(p, floats(p, DIMS(300, 250)), 0, 1, VIRTUAL), REAL);
        assert_int_equal(pipeline_check(p), is_gpu ? 1 : 2);
    }
}

TEST(a_matrix_product_reads_slices_in_place)
{
    struct pipeline *p = begin("cpu", true);
    NODE(p, VX_KERNEL_TENSOR_MATRIX_MULTIPLY, slice(p, floats(p, DIMS(8, 9)), 0, 3, true, VIRTUAL),
         transpose(p, floats(p, DIMS(21, 5)), 0, 1, VIRTUAL), NULL,
         OBJECT(p, STRUCT_IN(VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS,
                             vx_tensor_matrix_multiply_params_t, .transpose_input2 = true)),
         floats(p, DIMS(21, 9)));
    assert_int_equal(pipeline_check(p), 2);
}

static void sum_rows(struct pipeline *p, struct value *x)
{
    NODE(p, RVX_KERNEL_REDUCE, x, OBJECT(p, ENUM(RVX_REDUCE_SUM)), OBJECT(p, INT(0)),
         floats(p, DIMS(1, x->dims[1])));
}

TEST(reductions_read_packed_views_in_place_and_share_a_copy_of_others)
{
    struct pipeline *p = begin("cpu", true);
    sum_rows(
        p, reshape(p, slice(p, floats(p, DIMS(8, 9)), 1, 3, true, VIRTUAL), DIMS(12, 4), VIRTUAL));
    assert_int_equal(pipeline_check(p), 1);

    p = begin("cpu", true);
    struct value *columns = transpose(p, floats(p, DIMS(8, 9)), 0, 1, VIRTUAL);
    sum_rows(p, columns);
    sum_rows(p, columns);
    assert_int_equal(pipeline_check(p), 3);
}

/* Random chains */

static enum placement any_placement(struct rng *rng)
{
    int64_t choice = rng_int(rng, 0, 9);
    return choice == 0 ? REAL : choice == 1 ? IN_ROI : VIRTUAL;
}

/* A picture, where the count allows one, or else any extents. */
static struct value *any_reshape(struct pipeline *p, struct rng *rng, struct value *x,
                                 enum placement placement)
{
    int count = element_count(x), dims[MAX_DIMS] = {0}, rank = (int)rng_int(rng, 1, MAX_DIMS);
    if (count % 48 == 0 && rng_int(rng, 0, 2) == 0)
        return reshape(p, x, DIMS(16, count / 48, 3, 1), placement);
    for (int d = 0; d < rank - 1; count /= dims[d++])
        dims[d] = (int)common_divisor(count, rng_int(rng, 1, 24));
    dims[rank - 1] = count;
    return reshape(p, x, dims, placement);
}

static struct value *any_move(struct pipeline *p, struct rng *rng, struct value *x,
                              enum placement placement)
{
    int last = tensor_rank(x) - 1, d = (int)rng_int(rng, 0, last);
    switch (rng_int(rng, 0, 8)) {
    case 0:
    case 1:
        return transpose(p, x, d, (int)rng_int(rng, 0, last), placement);
    case 2:
    case 3:
        if (x->dims[d] == 1)
            return unary(p, VX_KERNEL_COPY, x, x->dims, placement);
        int at = (int)rng_int(rng, 1, x->dims[d] - 1);
        return slice(p, x, d, at, rng_int(rng, 0, 1), placement);
    case 4:
        return tile(p, x, d, placement);
    case 5:
        return concat(p, x, x, rng_int(rng, 0, 1) ? d : last, placement);
    default:
        return any_reshape(p, rng, x, placement);
    }
}

static struct value *any_sum(struct pipeline *p, struct rng *rng, struct value *x,
                             enum placement placement)
{
    struct value other = *x;
    for (int d = 0; d < tensor_rank(x); d++)
        other.dims[d] = rng_int(rng, 0, 3) ? x->dims[d] : 1;
    return add(p, x, tensor(p, x->format, other.dims, REAL), placement);
}

static int check_chain(const char *schedule, bool is_fused, uint64_t seed)
{
    static const int shapes[][MAX_DIMS] = {{16, 6, 3, 1}, {48, 36, 3, 1}, {8, 9, 6, 14}, {6, 4, 2}};
    static const vx_enum types[] = {F32, F32, F16, VX_TYPE_INT8};
    struct rng rng = {seed};
    struct pipeline *p = begin(schedule, is_fused);
    const int *dims = shapes[rng_int(&rng, 0, ARRAY_COUNT(shapes) - 1)];
    struct value *x =
        tensor(p, types[seed % ARRAY_COUNT(types)], dims, rng_int(&rng, 0, 3) ? REAL : IN_ROI);
    for (int left = 7; left >= 0; left--) {
        enum placement placement = any_placement(&rng);
        if (left == 0 && placement == VIRTUAL)
            placement = REAL;
        x = (rng_int(&rng, 0, 2) ? any_move : any_sum)(p, &rng, x, placement);
    }
    return pipeline_check(p);
}

LARGE_TEST(random_chains_give_the_same_bytes_fused_or_not)
{
    for (uint64_t seed = 0; seed < (is_thorough() ? 200 : 8); seed++) {
        const char *schedule = seed / 4 % 2 ? "gpu" : "cpu";
        assert_true(check_chain(schedule, true, seed) <= check_chain(schedule, false, seed));
    }
}
