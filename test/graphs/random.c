/* Graphs of randomly chosen operations, to meet the combinations that nobody thought to write. */
#include "harness/pipeline.h"

struct grower {
    struct pipeline *pipeline;
    struct rng rng; /* decides the graph alone, so that it is the same at every size */
    struct value *images[MAX_SLOTS];
    int image_count;
};

static bool chance(struct grower *grower, int one_in)
{
    return rng_int(&grower->rng, 1, one_in) == 1;
}

static bool is_plain_image(const struct value *value)
{
    return (value->format == U8 || value->format == S16 || value->format == U1) && !value->width &&
           !value->fill && value->low == 0 && value->high == 0 && !value->is_in_place;
}

/* Whether the case takes any contents at any size, and keeps that size. */
static bool fits_anywhere(const struct operation *operation, const struct op_case *op_case)
{
    if (operation->shape || operation->min_width || operation->min_height || op_case->shape ||
        op_case->width)
        return false;
    for (const struct value *arg = op_case->args; arg < op_case->args + MAX_ARGS; arg++)
        if (arg->type == VX_TYPE_PYRAMID || arg->type == VX_TYPE_REMAP ||
            arg->type == VX_TYPE_TENSOR || arg->fill ||
            (arg->type == VX_TYPE_IMAGE && !is_plain_image(arg)))
            return false;
    return true;
}

static bool writes_an_image(const struct op_case *op_case)
{
    for (int i = 0; i < MAX_ARGS; i++)
        if (op_case->args[i].type == VX_TYPE_IMAGE && op_case->args[i].is_output)
            return true;
    return false;
}

/* Mostly the latest image of the format, which makes chains; else an older one: diamonds. */
static struct value *pick_image(struct grower *grower, vx_enum format)
{
    struct value *picked = NULL;
    for (int i = grower->image_count - 1; i >= 0; i--) {
        if (grower->images[i]->format != format)
            continue;
        picked = grower->images[i];
        if (!chance(grower, 3))
            break;
    }
    return picked;
}

static bool has_inputs_for(struct grower *grower, const struct op_case *op_case)
{
    for (const struct value *arg = op_case->args; arg < op_case->args + MAX_ARGS; arg++)
        if (arg->type == VX_TYPE_IMAGE && !arg->is_output && !pick_image(grower, arg->format))
            return false;
    return true;
}

static vx_enum pick_border(struct grower *grower, const struct operation *operation,
                           const struct op_case *op_case)
{
    vx_enum border = border_modes[rng_int(&grower->rng, 0, ARRAY_COUNT(border_modes) - 1)];
    if (op_case->border)
        return op_case->border;
    return operation->undefined_border ? border : VX_BORDER_UNDEFINED;
}

static void add_case(struct grower *grower, const struct operation *operation,
                     const struct op_case *op_case, enum placement placement)
{
    struct value *args[MAX_ARGS] = {0};
    for (int i = 0; i < MAX_ARGS; i++) {
        const struct value *arg = &op_case->args[i];
        if (arg->type == VX_TYPE_IMAGE && !arg->is_output)
            args[i] = pick_image(grower, arg->format);
        else if (arg->type)
            args[i] = pipeline_object(grower->pipeline, *arg, placement);
    }
    pipeline_node(grower->pipeline, operation, pick_border(grower, operation, op_case), args);
    for (int i = 0; i < MAX_ARGS; i++)
        if (args[i] && args[i]->type == VX_TYPE_IMAGE && op_case->args[i].is_output)
            grower->images[grower->image_count++] = args[i];
}

static void add_node(struct grower *grower, bool is_reduction, enum placement placement)
{
    for (;;) {
        const struct operation *operation =
            operation_at((int)rng_int(&grower->rng, 0, operation_count() - 1));
        const struct op_case *op_case =
            &operation->cases[rng_int(&grower->rng, 0, operation->case_count - 1)];
        if (fits_anywhere(operation, op_case) && writes_an_image(op_case) != is_reduction &&
            has_inputs_for(grower, op_case)) {
            add_case(grower, operation, op_case, placement);
            return;
        }
    }
}

static void grow(struct pipeline *pipeline, uint64_t seed)
{
    struct grower grower = {pipeline, .rng = {seed}};
    static const vx_enum input_formats[] = {S16, U8, U8};
    for (size_t i = 0; i < ARRAY_COUNT(input_formats); i++)
        grower.images[grower.image_count++] =
            pipeline_image(pipeline, input_formats[i], chance(&grower, 6) ? IN_ROI : REAL);

    for (int64_t count = rng_int(&grower.rng, 4, 10); count > 0; count--)
        add_node(&grower, false, chance(&grower, 4) ? REAL : VIRTUAL);
    add_node(&grower, false, chance(&grower, 4) ? IN_ROI : REAL);
    if (chance(&grower, 2))
        add_node(&grower, true, REAL);
}

static void check_graphs(const char *schedule, uint64_t first_seed, int count)
{
    for (uint64_t seed = first_seed; seed < first_seed + (is_thorough() ? 200 : count); seed++) {
        for (int i = 0; trial_size(i); i++) {
            struct pipeline *pipeline = pipeline_new(schedule, true, trial_size(i)->size, seed + i);
            grow(pipeline, seed);
            pipeline_check(pipeline);
        }
    }
}

LARGE_TEST(under_the_cpu_schedule)
{
    check_graphs("cpu", 1000, 12);
}

LARGE_TEST(under_the_gpu_schedule)
{
    check_graphs("gpu", 2000, 12);
}

LARGE_TEST(in_columns)
{
    check_graphs("columns", 3000, 6);
}
