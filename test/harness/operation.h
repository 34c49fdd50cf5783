/*
 * What a file in test/ops/ includes. It gives a slow, obvious reference and a table of cases:
 *
 *     static int64_t invert(const struct call *call, int x, int y)
 *     {
 *         return ~pixel(call->args[0], x, y);
 *     }
 *
 *     static const struct op_case cases[] = {
 *         {.args = {IMAGE_IN(U8), IMAGE_OUT(U8)}},
 *         {.args = {IMAGE_IN(U1), IMAGE_OUT(U1)}},
 *     };
 *
 *     OPERATION(invert, cases, .kernel = VX_KERNEL_NOT, .pixel = invert)
 *
 * Every case runs under both schedules, at many sizes, for two frames, and must give the
 * reference's bytes and valid regions. Fusion, borders and unaligned ROIs are spread over the
 * cases, which cost two or three programs each; `make test THOROUGH=1` takes the full product.
 */
#pragma once

#include "harness/tensor.h"

enum {
    MAX_ARGS = 12
};

/* One use of an operation. */
struct call {
    const struct operation *operation;
    struct value *args[MAX_ARGS]; /* in the kernel's order; NULL where absent */
    vx_enum border;               /* as set on the node */
    int64_t border_constant;      /* of the channel at hand */
    int64_t border_constants[4];
    int channel;          /* see `is_per_channel` */
    int x_shift, y_shift; /* how often that channel is halved */
    bool is_chroma;
    struct rng *rng; /* for `shape` and `fill` */
    int frame;
};

struct op_case {
    struct value args[MAX_ARGS];
    vx_enum border;                   /* if set, the only mode that the case runs under */
    int width, height;                /* if set, the only size */
    void (*shape)(struct call *call); /* if set, replaces the operation's */
    bool is_brief;                    /* one program is enough: one schedule, and one border */
};

struct operation {
    const char *name;
    const struct op_case *cases;
    int case_count;
    vx_enum kernel;

    /* The reference: either one pixel of the only output image, or the whole operation. */
    int64_t (*pixel)(const struct call *call, int x, int y);
    void (*reference)(struct call *call);
    double (*element)(const struct call *call, int index); /* or one of the only output tensor */

    /* The reference is for one channel, and is given images of one. MIRROR is tried too. */
    bool is_per_channel;

    /* What UNDEFINED acts as: VX_BORDER_REPLICATE or VX_BORDER_CONSTANT. 0 if it has no border. */
    vx_enum undefined_border;

    /*
     * An output's valid region starts as that of the input images of its size, less `radius` under
     * an undefined border. `reference` may change it.
     */
    int radius;
    bool resets_valid_region;

    /* Images, pyramids and tensors with no size of their own get the trial's; then `shape` runs. */
    int min_width, min_height;
    void (*shape)(struct call *call);

    bool is_slow; /* a simulator takes only its first case, which must launch all its kernels */
};

#define OPERATION(label, table, ...)                                                      \
    static const struct operation operation_##label = {                                   \
        .name = #label, .cases = (table), .case_count = ARRAY_COUNT(table), __VA_ARGS__}; \
    __attribute__((constructor)) static void list_##label(void)                           \
    {                                                                                     \
        operation_register(&operation_##label);                                           \
    }                                                                                     \
    TEST(label)                                                                           \
    {                                                                                     \
        operation_check(&operation_##label);                                              \
    }

/* The usual fields of an operation that reads a square of pixels. */
#define WINDOW(reach) .undefined_border = VX_BORDER_REPLICATE, .radius = (reach)

/* For a case whose arguments state their own sizes, so that the trial's would only repeat it. */
#define ONE_SIZE .width = 1, .height = 1

/* The usual fields of an operation on each channel. */
#define PER_CHANNEL .is_per_channel = true

/* For a case that differs from others only in its formats. */
#define BRIEF .is_brief = true

/* For an image of floats, which otherwise has random bits. */
#define REAL_LEVELS .low = -300, .high = 300, SPECIALS

/* Types of elements. */
#define F16 VX_TYPE_FLOAT16
#define F32 VX_TYPE_FLOAT32
#define Q78 VX_TYPE_INT16, .fixed_point = 8

/* Arguments. Any field of struct value may follow: IMAGE_IN(S16, .low = -9, .high = 9). */
// clang-format off
#define SPECIALS                .has_specials = true
#define ABSENT                  {.type = 0}
#define IMAGE_IN(...)           {.type = VX_TYPE_IMAGE, .format = __VA_ARGS__}
#define IMAGE_OUT(...)          IMAGE_IN(__VA_ARGS__, .is_output = true)
#define IMAGE_IN_PLACE(...)     IMAGE_OUT(__VA_ARGS__, .is_in_place = true)
#define SCALAR_IN(...)          {.type = VX_TYPE_SCALAR, .format = __VA_ARGS__}
#define SCALAR_OUT(...)         SCALAR_IN(__VA_ARGS__, .is_output = true)
#define FIXED(element, number)  SCALAR_IN(element, .values = (const double[]){number})
#define INT(number)             FIXED(VX_TYPE_INT32, number)
#define ENUM(constant)          FIXED(VX_TYPE_ENUM, constant)
#define WRAP                    ENUM(VX_CONVERT_POLICY_WRAP)
#define SATURATE                ENUM(VX_CONVERT_POLICY_SATURATE)
#define REMAP                   {.type = VX_TYPE_REMAP, .format = VX_TYPE_COORDINATES2DF}

/* THRESHOLD(BINARY or RANGE, input format, output format) */
#define THRESHOLD(how, input, ...) \
    {.type = VX_TYPE_THRESHOLD, .kind = VX_THRESHOLD_TYPE_##how, .format = (input), \
     .output_format = __VA_ARGS__}
/* TENSOR_IN(VX_TYPE_INT16, .fixed_point = 8, .dims = {5, 1, 3}) */
#define TENSOR_IN(...)          {.type = VX_TYPE_TENSOR, .format = __VA_ARGS__}
#define TENSOR_OUT(...)         TENSOR_IN(__VA_ARGS__, .is_output = true)
/* STRUCT_IN(type, its C type, its fields) */
#define STRUCT_IN(element, c_type, ...) SCALAR_IN(element, .bytes = &(const c_type){__VA_ARGS__})
/* LUT(type, count), ARRAY_IN(type, capacity) */
#define LUT(element, ...)       {.type = VX_TYPE_LUT, .format = (element), .width = __VA_ARGS__}
#define ARRAY_IN(item, ...)     {.type = VX_TYPE_ARRAY, .format = (item), .width = __VA_ARGS__}
#define ARRAY_OUT(...)          ARRAY_IN(__VA_ARGS__, .is_output = true)
/* MATRIX(type, columns, rows), CONVOLUTION(columns, rows) */
#define MATRIX(element, columns, ...) \
    {.type = VX_TYPE_MATRIX, .format = (element), .width = (columns), .height = __VA_ARGS__}
#define CONVOLUTION(columns, ...) \
    {.type = VX_TYPE_CONVOLUTION, .format = VX_TYPE_INT16, .width = (columns), \
     .height = __VA_ARGS__}
/* DISTRIBUTION_OUT(bins, offset, range) */
#define DISTRIBUTION_OUT(bins, first, ...) \
    {.type = VX_TYPE_DISTRIBUTION, .format = VX_TYPE_UINT32, .is_output = true, .width = (bins), \
     .offset = (first), .range = __VA_ARGS__}
/* PYRAMID_IN(format, levels, scale) */
#define PYRAMID_IN(pixels, depth, ...) \
    {.type = VX_TYPE_PYRAMID, .format = (pixels), .count = (depth), .scale = __VA_ARGS__}
#define PYRAMID_OUT(...)        PYRAMID_IN(__VA_ARGS__, .is_output = true)
// clang-format on

/* The greatest one. */
int64_t common_divisor(int64_t a, int64_t b);

/* The value of an integer, enum or bool scalar argument. */
int64_t integer_arg(const struct call *call, int index);

/* A pixel at any coordinates, under the call's border. */
int64_t bordered(const struct call *call, const struct value *image, int x, int y);

/* The same as a number, which is exact for floats too. */
double bordered_level(const struct call *call, const struct value *image, int x, int y);

/* Takes pixels off each side of a valid region, if the call's border is undefined. */
void shrink_valid(const struct call *call, struct value *image, int radius_x, int radius_y);

/* Runs the operation's reference, which finds output arrays empty and distributions zeroed. */
void call_reference(struct call *call);

/* Bit n is set if parameter n is an output. */
uint32_t operation_outputs(const struct operation *operation);

void operation_check(const struct operation *operation);

/* Every operation that has a reference. */
void operation_register(const struct operation *operation);
const struct operation *operation_find(vx_enum kernel);
const struct operation *operation_at(int index);
int operation_count(void);
