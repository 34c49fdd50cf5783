/* The language's exp, log, pow, sin, cos, atan2 and tanh, against the C library's doubles. */
#include <VX/vx_ext_runvx.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "base/arith.h"
#include "support/openvx.h"
#include "support/random.h"

enum {
    WIDTH = 256,
    SAMPLES = WIDTH * 512,
    FOLDED = 48, /* samples that are also written out as constants */
};

/* Errors are in ulp. Users' goldens depend on these bits, so a checksum may never change. */
static const struct function {
    const char *name;
    double (*of_one)(double), (*of_two)(double, double);
    double error, denormal_error;
    uint64_t checksum;
} functions[] = {
    {"exp", exp, NULL, 1.03, 1.03, 0x1027c0a1e5a57cb2},
    {"log", log, NULL, 0.96, 0.96, 0xa316a10ed97b598f},
    {"pow", NULL, pow, 0.7, 0.85, 0x5a51b74c7e0a8a93},
    {"sin", sin, NULL, 1.22, 1.22, 0x818ba4bd513992ee},
    {"cos", cos, NULL, 1.22, 1.22, 0x01ade4d23c5d66bb},
    {"atan2", NULL, atan2, 1.7, 1.7, 0x05f39067e9267d20},
    {"tanh", tanh, NULL, 1.07, 1.07, 0x08f82ae280c0b850},
};

enum {
    FUNCTIONS = sizeof functions / sizeof *functions,
};

/* A function of one argument takes `a`. */
struct samples {
    float a[SAMPLES], b[SAMPLES];
    int count;
};

union word {
    float number;
    uint32_t bits;
};

static uint32_t bits_of(float number)
{
    return isnan(number) ? 0x7fc00000 : (union word){number}.bits;
}

static void add(struct samples *samples, float a, float b)
{
    if (samples->count < SAMPLES) {
        samples->a[samples->count] = a;
        samples->b[samples->count++] = b;
    }
}

/* Every pair of these, with every sign. */
static void add_special_cases(struct samples *samples)
{
    /* clang-format off */
    static const float values[] = {
        0, FLT_TRUE_MIN, FLT_MIN, FLT_MAX, INFINITY, NAN,
        0.5F, 0.75F, 0x1.fffffep-1F, 1, 0x1.000002p+0F, 1.5F, 2, 3,
        0x1.921fb6p+0F, 0x1.921fb6p+1F, 0x1.f37c8ap+95F, /* near quarter turns */
        0x1.62e42ep+6F, 0x1.62e43p+6F, 103.9F, 104, 127, 128, 140, 149, 150, /* ends of ranges */
        8388607.5F, 0x800001, 0xffffff, 0x1p24F, /* the last halves and odd numbers */
    };
    /* clang-format on */
    const int count = 2 * sizeof values / sizeof *values;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++)
            add(samples, i % 2 ? -values[i / 2] : values[i / 2],
                j % 2 ? -values[j / 2] : values[j / 2]);
}

/* Powers that are floats, and a gamma curve. */
static void add_usual_powers(struct samples *samples)
{
    for (int i = 0; i < 4096; i++) {
        add(samples, (float)i, 2);
        add(samples, (float)(i * i), 0.5F);
        add(samples, (float)(i % 64 - 32), (float)(i >> 6));
        add(samples, (float)i / 4095, 1 / 2.2F);
    }
    for (int exponent = -151; exponent <= 128; exponent++)
        add(samples, 2, (float)exponent);
}

static float any_float(struct rng *rng)
{
    return (union word){.bits = (uint32_t)rng_next(rng)}.number;
}

/* Below 2^exponent in magnitude. Nothing in it rounds, so it is the same on every machine. */
static float below(struct rng *rng, int exponent)
{
    return ldexpf((float)rng_int(rng, -0xffffff, 0xffffff), exponent - 24);
}

static void add_random_cases(struct samples *samples)
{
    struct rng rng = {1};
    while (samples->count < SAMPLES) {
        int scale = (int)rng_int(&rng, 1, 23);
        float any = any_float(&rng), other = any_float(&rng), unit = below(&rng, 0);
        add(samples, any, other);
        add(samples, other, 1);
        add(samples, fabsf(any), unit);
        add(samples, below(&rng, scale % 8), unit);

        /* Powers of every size from a base near 1, which magnify the logarithm's error most. */
        float near_one = 1 + below(&rng, -scale);
        add(samples, near_one, ldexpf(unit, scale + 8));
    }
}

static struct samples *make_samples(void)
{
    struct samples *samples = scratch_alloc(sizeof *samples);
    add_special_cases(samples);
    add_usual_powers(samples);
    add_random_cases(samples);
    return samples;
}

static vx_image float_image(vx_uint32 count)
{
    return test_image(RVX_DF_IMAGE_F32, (vx_uint32)min_of(count, WIDTH),
                      (vx_uint32)divide_up(count, WIDTH));
}

/* Runs an expression for each function, all in one graph. */
static void evaluate(const char *const expressions[FUNCTIONS], const rvx_binding_t *bindings,
                     vx_size binding_count, vx_uint32 count, float *results[FUNCTIONS])
{
    vx_graph graph = vxCreateGraph(test_context());
    vx_image outputs[FUNCTIONS];
    for (int f = 0; f < FUNCTIONS; f++) {
        outputs[f] = float_image(count);
        assert_ok(vxGetStatus((vx_reference)rvxExpressionNode(
            graph, expressions[f], bindings, binding_count, (vx_reference)outputs[f])));
    }
    assert_ok(vxProcessGraph(graph));
    for (int f = 0; f < FUNCTIONS; f++) {
        results[f] = scratch_alloc(count * sizeof(float));
        copy_whole_image(outputs[f], results[f], sizeof(float), VX_READ_ONLY);
    }
}

static const char *call_of(const struct function *function, const char *a, const char *b)
{
    return function->of_one ? scratch_printf("%s(%s)", function->name, a)
                            : scratch_printf("%s(%s, %s)", function->name, a, b);
}

static void run_on_device(struct samples *samples, float *results[FUNCTIONS])
{
    vx_image a = float_image(SAMPLES), b = float_image(SAMPLES);
    copy_whole_image(a, samples->a, sizeof(float), VX_WRITE_ONLY);
    copy_whole_image(b, samples->b, sizeof(float), VX_WRITE_ONLY);
    const rvx_binding_t bindings[] = {{"a", (vx_reference)a}, {"b", (vx_reference)b}};
    const char *expressions[FUNCTIONS];
    for (int f = 0; f < FUNCTIONS; f++)
        expressions[f] = call_of(&functions[f], "a", "b");
    evaluate(expressions, bindings, 2, SAMPLES, results);
}

/* A true result that is a float, a signed zero or NaN included, leaves no room for error. */
static bool is_accurate(const struct function *function, float found, double exact)
{
    float nearest = (float)exact;
    if (bits_of(found) == bits_of(nearest))
        return true;
    if (nearest == exact || !signbit(found) != !signbit(exact))
        return false;
    double allowed = fabs(exact) < FLT_MIN ? function->denormal_error : function->error;
    return fabs(found - exact) <= ldexp(allowed, ilogb(fmax(fabs(exact), FLT_MIN)) - 23);
}

static void check_results(void)
{
    struct samples *samples = make_samples();
    float *results[FUNCTIONS];
    run_on_device(samples, results);
    for (int f = 0; f < FUNCTIONS; f++) {
        const struct function *function = &functions[f];
        struct rng checksum = {0};
        for (int i = 0; i < SAMPLES; i++) {
            double a = samples->a[i], b = samples->b[i];
            double exact = function->of_one ? function->of_one(a) : function->of_two(a, b);
            if (!is_accurate(function, results[f][i], exact))
                FAIL("%s is %a, but the true value is %a",
                     call_of(function, scratch_printf("%a", a), scratch_printf("%a", b)),
                     results[f][i], exact);
            checksum.state = rng_next(&checksum) ^ bits_of(results[f][i]);
        }
        if (checksum.state != function->checksum)
            FAIL("the bits of %s have changed: its checksum is 0x%016" PRIx64, function->name,
                 checksum.state);
    }
}

TEST(results_are_within_their_stated_error_and_never_change)
{
    under_both_schedules(check_results);
}

static const char *literal(float number)
{
    const char *sign = signbit(number) ? "-" : "";
    if (!isfinite(number))
        return scratch_printf("%s%s", sign, isnan(number) ? "NAN" : "INFINITY");
    return scratch_printf("%a", number);
}

/* Half are special cases, which come first, and half are random. */
static int folded_sample(int column)
{
    return column % 2 ? SAMPLES - column : column * 77;
}

TEST(constants_fold_to_the_bits_that_the_device_gives)
{
    struct samples *samples = make_samples();
    const char *expressions[FUNCTIONS];
    for (int f = 0; f < FUNCTIONS; f++) {
        expressions[f] = "0.0";
        for (int column = 0; column < FOLDED; column++) {
            int i = folded_sample(column);
            const char *call =
                call_of(&functions[f], literal(samples->a[i]), literal(samples->b[i]));
            expressions[f] = scratch_printf("x == %d ? %s : %s", column, call, expressions[f]);
        }
    }

    float *computed[FUNCTIONS], *folded[FUNCTIONS];
    run_on_device(samples, computed);
    evaluate(expressions, NULL, 0, FOLDED, folded);
    for (int f = 0; f < FUNCTIONS; f++)
        for (int column = 0; column < FOLDED; column++) {
            int i = folded_sample(column);
            if (bits_of(folded[f][column]) != bits_of(computed[f][i]))
                FAIL("%s folds to %a, but the device gives %a",
                     call_of(&functions[f], literal(samples->a[i]), literal(samples->b[i])),
                     folded[f][column], computed[f][i]);
        }
}
