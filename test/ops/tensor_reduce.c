#include <VX/vx_ext_runvx.h>
#include <string.h>
#include <sys/param.h>

#include "harness/pipeline.h"
#include "ops/exponential.h"
#include "ops/fibre.h"

enum {
    INPUT,
    HOW,
    AXIS,
    OUTPUT
};

typedef __int128 wide;

/* One of the two counts. */
struct total {
    float real;
    wide whole;
};

/* Whatever is as large saturates every output. */
#define FAR ((wide)3 << 124)

static wide limited(wide number, wide low, wide high)
{
    return number < low ? low : number > high ? high : number;
}

static wide far_product(wide a, wide b)
{
    wide product;
    if (__builtin_mul_overflow(a, b, &product))
        return (a < 0) == (b < 0) ? FAR : -FAR;
    return limited(product, -FAR, FAR);
}

static struct total combine(struct total a, struct total b, bool multiplies)
{
    if (multiplies)
        return (struct total){a.real * b.real, far_product(a.whole, b.whole)};
    return (struct total){a.real + b.real, limited(a.whole + b.whole, -FAR, FAR)};
}

static struct total block_total(const struct total *terms, int count, int lanes, bool multiplies)
{
    struct total total = {0};
    for (int lane = 0; lane < MIN(lanes, count); lane++) {
        struct total running = terms[lane];
        for (int i = lane + lanes; i < count; i += lanes)
            running = combine(running, terms[i], multiplies);
        total = lane == 0 ? running : combine(total, running, multiplies);
    }
    return total;
}

/* In the order that the kernel's `arithmetic` states. Overwrites the terms. */
static struct total ordered_total(struct total *terms, int length, int inner, bool multiplies)
{
    while (length > 1) {
        int lanes = 32, blocks = 0;
        while (lanes > 1 && (lanes > length / 8 || lanes > 32 / inner))
            lanes /= 2;
        for (int first = 0; first < length; first += 64 * lanes)
            terms[blocks++] =
                block_total(terms + first, MIN(length - first, 64 * lanes), lanes, multiplies);
        length = blocks;
    }
    return terms[0];
}

/* A double would lose the low bits of an INT64. */
static int64_t exact_element(const struct value *tensor, int index)
{
    if (tensor->format == VX_TYPE_INT64)
        return ((const int64_t *)tensor->data)[index];
    return is_float(tensor->format) ? 0 : (int64_t)element(tensor, index);
}

static void set_saturated(struct value *tensor, int index, wide number)
{
    if (tensor->format == VX_TYPE_INT64)
        ((int64_t *)tensor->data)[index] = (int64_t)limited(number, INT64_MIN, INT64_MAX);
    else
        set_element(tensor, index,
                    (double)limited(number, lowest(tensor->format), highest(tensor->format)));
}

static wide nearest_even(wide numerator, wide denominator)
{
    wide size = numerator < 0 ? -numerator : numerator;
    wide quotient = size / denominator, twice_rest = size % denominator * 2;
    quotient += twice_rest > denominator || (twice_rest == denominator && quotient % 2 == 1);
    return numerator < 0 ? -quotient : quotient;
}

static void accumulate(const struct call *call, struct fibre fibre, struct total *terms, int index)
{
    const struct value *input = call->args[INPUT];
    struct value *output = call->args[OUTPUT];
    int64_t how = integer_arg(call, HOW);
    bool may_overflow =
        how == RVX_REDUCE_PROD || (how == RVX_REDUCE_SUM_SQUARE && type_size(input->format) >= 4);
    bool in_floats = (how == RVX_REDUCE_PROD && input->fixed_point > 0) ||
                     (may_overflow && is_float(output->format));
    for (int i = 0; i < fibre.length; i++) {
        terms[i].whole = exact_element(input, fibre_place(fibre, i));
        terms[i].real = is_float(input->format)
                            ? (float)fibre_element(fibre, i)
                            : ldexpf((float)terms[i].whole, -input->fixed_point);
        if (how == RVX_REDUCE_SUM_SQUARE)
            terms[i] = combine(terms[i], terms[i], true);
    }
    struct total total = ordered_total(terms, fibre.length, fibre.step, how == RVX_REDUCE_PROD);
    if (how == RVX_REDUCE_PROD && total.whole < INT64_MIN)
        total.whole = -INT64_MAX;

    int divisor = how == RVX_REDUCE_MEAN ? fibre.length : 1;
    int bits = input->fixed_point * (how == RVX_REDUCE_SUM_SQUARE ? 2 : 1);
    int shift = output->fixed_point - bits;
    bool is_whole = !is_float(input->format) && !in_floats;
    float real = (is_whole ? ldexpf((float)total.whole, -bits) : total.real) / (float)divisor;
    wide scale = (wide)1 << output->fixed_point;
    if (is_float(output->format))
        set_element(output, index, real);
    else if (is_whole)
        set_saturated(output, index,
                      nearest_even(far_product(total.whole, (wide)1 << MAX(shift, 0)),
                                   (wide)divisor << MAX(-shift, 0)));
    else if (isnan(real))
        set_element(output, index, 0);
    else
        set_saturated(output, index, (wide)fmax(-1e30, fmin(rint(real * (double)scale), 1e30)));
}

static void reduce(struct call *call)
{
    const struct value *input = call->args[INPUT];
    int64_t how = integer_arg(call, HOW);
    int axis = (int)integer_arg(call, AXIS);
    struct total *terms = scratch_alloc(extent(input, axis) * sizeof *terms);
    for (int i = 0; i < fibre_count(input, axis); i++) {
        struct fibre fibre = fibre_at(input, axis, i);
        if (how == RVX_REDUCE_ARG_MIN || how == RVX_REDUCE_ARG_MAX)
            set_element(call->args[OUTPUT], i, fibre_best(fibre, how == RVX_REDUCE_ARG_MAX, NULL));
        else if (how == RVX_REDUCE_MIN || how == RVX_REDUCE_MAX)
            set_element(call->args[OUTPUT], i,
                        fibre_element(fibre, fibre_best(fibre, how == RVX_REDUCE_MAX, NULL)));
        else
            accumulate(call, fibre, terms, i);
    }
}

static void set_axis(struct value *input, struct value *scalar, struct value *output, int axis)
{
    static const double axes[MAX_DIMS] = {0, 1, 2, 3, 4, 5};
    scalar->values = &axes[axis];
    copy_dims(output, input);
    output->dims[axis] = 1;
}

static void choose_axis(struct call *call)
{
    set_axis(call->args[INPUT], call->args[AXIS], call->args[OUTPUT],
             (int)rng_int(call->rng, 0, tensor_rank(call->args[INPUT]) - 1));
}

/* Limits, and numbers of every size and sign, so that partial sums overflow and come back. */
static void fill_with_giants(struct value *tensor, struct call *call)
{
    int64_t *elements = tensor->data;
    for (int i = 0; i < element_count(tensor); i++) {
        int64_t limit = rng_int(call->rng, 0, 1) ? INT64_MIN : INT64_MAX;
        int64_t any = (int64_t)rng_next(call->rng) >> rng_int(call->rng, 0, 40);
        elements[i] = rng_int(call->rng, 0, 1) ? limit : any;
    }
}

/* With 62 fractional bits, the sum of their squares is far beyond 64 bits and still fits. */
static void fill_with_56_bits(struct value *tensor, struct call *call)
{
    for (int i = 0; i < element_count(tensor); i++)
        ((int64_t *)tensor->data)[i] = (int64_t)rng_next(call->rng) >> 8;
}

#define GIANTS(...) TENSOR_IN(VX_TYPE_INT64, .fill = fill_with_giants, __VA_ARGS__)
#define BY(how)     ENUM(RVX_REDUCE_##how), FIXED(VX_TYPE_INT32, 0)

/* Each way to combine, and each input type, is a program: those are shared where they can be. */
static const struct op_case cases[] = {
    {.args = {TENSOR_IN(F32), BY(SUM), TENSOR_OUT(F32)}},
    {.args = {TENSOR_IN(F32, .fill = fill_with_ties), BY(ARG_MAX), TENSOR_OUT(VX_TYPE_INT32)}},
    {.args = {TENSOR_IN(F32, .fill = fill_with_ties), BY(MIN), TENSOR_OUT(F32)}},
    {.args = {TENSOR_IN(VX_TYPE_INT8), BY(MEAN), TENSOR_OUT(Q78)}},
    {.args = {GIANTS(), BY(MEAN), TENSOR_OUT(VX_TYPE_INT64)}},
    /* The cases above also run on awkward_shapes. */
    {.args = {TENSOR_IN(F32, .fill = fill_with_ties), BY(SUM), TENSOR_OUT(F32)}},
    {.args = {TENSOR_IN(F32, .has_specials = true), BY(MEAN), TENSOR_OUT(F16)}},
    {.args = {TENSOR_IN(F32, .has_specials = true, .low = -99, .high = 99), BY(SUM),
              TENSOR_OUT(VX_TYPE_INT8)}},
    {.args = {TENSOR_IN(F32, .has_specials = true), BY(MAX), TENSOR_OUT(F32)}},
    {.args = {TENSOR_IN(F32), BY(ARG_MIN), TENSOR_OUT(VX_TYPE_UINT32)}},
    {.args = {TENSOR_IN(F32, .low = 0.9, .high = 1.1), BY(PROD), TENSOR_OUT(F32)}},
    {.args = {TENSOR_IN(F16, .has_specials = true), BY(SUM_SQUARE), TENSOR_OUT(F32)}},
    {.args = {TENSOR_IN(VX_TYPE_INT8), BY(SUM), TENSOR_OUT(VX_TYPE_INT8)}},
    {.args = {TENSOR_IN(VX_TYPE_INT8), BY(MEAN), TENSOR_OUT(VX_TYPE_UINT8)}},
    {.args = {TENSOR_IN(VX_TYPE_INT8, .fixed_point = 3), BY(MEAN), TENSOR_OUT(F32)}},
    {.args = {TENSOR_IN(VX_TYPE_UINT8), BY(MAX), TENSOR_OUT(VX_TYPE_UINT8)}},
    {.args = {TENSOR_IN(Q78, .low = -300, .high = 300), BY(PROD), TENSOR_OUT(Q78)}},
    {.args = {TENSOR_IN(VX_TYPE_INT32), BY(SUM_SQUARE), TENSOR_OUT(VX_TYPE_INT64)}},
    {.args = {TENSOR_IN(VX_TYPE_INT32, .fixed_point = 8, .low = -999, .high = 999), BY(SUM_SQUARE),
              TENSOR_OUT(Q78)}},
    {.args = {TENSOR_IN(VX_TYPE_INT64, .low = -40, .high = 40), BY(PROD),
              TENSOR_OUT(VX_TYPE_INT64)}},
    {.args = {TENSOR_IN(VX_TYPE_INT64, .low = -0x1p52, .high = 0x1p52), BY(SUM),
              TENSOR_OUT(VX_TYPE_INT64, .fixed_point = 10)}},
    /* Beyond 64 bits. */
    {.args = {TENSOR_IN(VX_TYPE_INT32, .fixed_point = 2), BY(SUM_SQUARE), TENSOR_OUT(F32)}},
    {.args = {TENSOR_IN(VX_TYPE_UINT8, .low = 9, .high = 40), BY(PROD), TENSOR_OUT(F32)}},
    {.args = {GIANTS(), BY(SUM), TENSOR_OUT(VX_TYPE_INT64)}},
    {.args = {GIANTS(.fixed_point = 9), BY(SUM), TENSOR_OUT(VX_TYPE_INT64)}},
    {.args = {GIANTS(), BY(MEAN), TENSOR_OUT(VX_TYPE_INT64, .fixed_point = 1)}},
    {.args = {GIANTS(.fixed_point = 3), BY(MEAN), TENSOR_OUT(F32)}},
    {.args = {GIANTS(.fixed_point = 31), BY(SUM_SQUARE), TENSOR_OUT(VX_TYPE_INT64)}},
    {.args = {TENSOR_IN(VX_TYPE_INT64, .fill = fill_with_56_bits, .fixed_point = 31),
              BY(SUM_SQUARE), TENSOR_OUT(VX_TYPE_INT64)}},
    {.args = {TENSOR_IN(VX_TYPE_INT32, .fixed_point = 8), BY(SUM_SQUARE),
              TENSOR_OUT(VX_TYPE_INT64)}},
    {.args = {TENSOR_IN(VX_TYPE_UINT32), BY(ARG_MIN), TENSOR_OUT(VX_TYPE_INT64)}},
};

enum {
    AWKWARD_CASES = 5
};

OPERATION(tensor_reduce, cases, .kernel = RVX_KERNEL_REDUCE, .reference = reduce,
          .shape = choose_axis)

static void check_every_axis(struct op_case op_case, const int dims[MAX_DIMS])
{
    struct value *args = op_case.args;
    memcpy(args[INPUT].dims, dims, sizeof args[INPUT].dims);
    for (int i = 0; i < 2 * tensor_rank(&args[INPUT]); i++) {
        struct pipeline *pipeline =
            pipeline_new(schedules[i % 2], true, trial_size(0)->size, dims[0] + i);
        struct value *objects[MAX_ARGS] = {0};
        set_axis(&args[INPUT], &args[AXIS], &args[OUTPUT], i / 2);
        for (int k = INPUT; k <= OUTPUT; k++)
            objects[k] = pipeline_object(pipeline, args[k], REAL);
        pipeline_node(pipeline, &operation_tensor_reduce, VX_BORDER_UNDEFINED, objects);
        pipeline_check(pipeline);
    }
}

/* Up to three passes, every number of lanes, complex numbers, and the edges of blocks and tiles. */
static const int awkward_shapes[][MAX_DIMS] = {
    {135001},    {2048, 3},    {2049, 2},  {2, 2051, 3},   {3, 1031, 2},
    {5, 300, 7}, {16, 129, 5}, {17, 4100}, {32, 64, 2, 2}, {255, 65},
    {2100, 20},  {64, 3, 130}, {37, 149},  {2, 19, 133},   {7, 9, 17},
};

LARGE_TEST(every_axis_of_awkward_shapes)
{
    for (size_t i = 0; i < (is_thorough() ? ARRAY_COUNT(cases) : AWKWARD_CASES); i++)
        for (size_t k = 0; k < ARRAY_COUNT(awkward_shapes); k++)
            check_every_axis(cases[i], awkward_shapes[k]);
}

static void check_pair(vx_enum how, vx_enum type)
{
    struct op_case op_case = {
        .args = {TENSOR_IN(type, SPECIALS), ENUM(how), INT(0),
                 TENSOR_OUT(how >= RVX_REDUCE_ARG_MIN ? VX_TYPE_INT32 : type)}};
    if (type == VX_TYPE_INT64)
        op_case.args[INPUT].low = -0x1p52, op_case.args[INPUT].high = 0x1p52;
    check_every_axis(op_case, (const int[MAX_DIMS]){3, 4, 300});
}

/* A pair that the cases leave out. */
LARGE_TEST(arg_max_of_halves)
{
    check_pair(RVX_REDUCE_ARG_MAX, F16);
}

/* About a hundred programs, which a routine run cannot afford. */
TEST_IF(every_operation_on_every_type, is_thorough() && !is_simulated())
{
    static const vx_enum types[] = {VX_TYPE_FLOAT16, VX_TYPE_FLOAT32, VX_TYPE_UINT8,
                                    VX_TYPE_INT8,    VX_TYPE_UINT16,  VX_TYPE_INT16,
                                    VX_TYPE_UINT32,  VX_TYPE_INT32,   VX_TYPE_INT64};
    for (size_t i = 0; i < ARRAY_COUNT(types); i++)
        for (vx_enum how = RVX_REDUCE_SUM; how <= RVX_REDUCE_ARG_MAX; how++)
            check_pair(how, types[i]);
}

/* Softmax, whose sum has the same order. */

static void softmax(struct call *call)
{
    struct value *input = call->args[0];
    int axis = call->args[1] ? (int)integer_arg(call, 1) : 0;
    struct total *terms = scratch_alloc(extent(input, axis) * sizeof *terms);
    for (int i = 0; i < fibre_count(input, axis); i++) {
        struct fibre fibre = fibre_at(input, axis, i);
        float peak = (float)fibre_element(fibre, fibre_best(fibre, true, NULL));
        for (int k = 0; k < fibre.length; k++)
            terms[k].real = stated_exp((float)fibre_element(fibre, k) - peak);
        float share = 1 / ordered_total(terms, fibre.length, 1, false).real;
        for (int k = 0; k < fibre.length; k++)
            set_element(call->args[2], fibre_place(fibre, k),
                        stated_exp((float)fibre_element(fibre, k) - peak) * share);
    }
}

#define LOGITS(...) TENSOR_IN(F32, .low = -60, .high = 60, SPECIALS, .dims = {__VA_ARGS__})

static const struct op_case softmax_cases[] = {
    {.args = {LOGITS(21, 40), ABSENT, TENSOR_OUT(F32, .dims = {21, 40})}, ONE_SIZE},
    {.args = {TENSOR_IN(F32, .dims = {3, 2100, 2}), INT(1), TENSOR_OUT(F32, .dims = {3, 2100, 2})},
     ONE_SIZE,
     BRIEF},
};

OPERATION(softmax, softmax_cases, .kernel = RVX_KERNEL_SOFTMAX, .reference = softmax)
