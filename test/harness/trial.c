/* Puts the cases of one operation through pipelines. */
#include <string.h>
#include <sys/param.h>

#include "harness/image.h"
#include "harness/pipeline.h"

enum {
    MAX_SIMULATED_SAMPLES = 2500
};

/* Everything that is baked into a program. */
struct trial {
    const struct operation *operation;
    const struct op_case *op_case;
    const char *schedule;
    vx_enum border;
    bool is_fused;
    bool has_rois;
    bool has_channels; /* whether tensors also get the shape of a colour picture */
    const int *dims;
};

static bool is_picture(const struct value *value)
{
    return value->type == VX_TYPE_IMAGE || value->type == VX_TYPE_PYRAMID;
}

static struct size legal_size(const struct trial *trial, struct size size)
{
    if (trial->op_case->width)
        return (struct size){trial->op_case->width, trial->op_case->height};
    size.width = MAX(size.width, trial->operation->min_width);
    size.height = MAX(size.height, trial->operation->min_height);
    for (int i = 0; i < MAX_ARGS; i++) {
        if (!is_picture(&trial->op_case->args[i]))
            continue;
        const struct layout *layout = layout_find(trial->op_case->args[i].format);
        size.width = roundup(size.width, layout_x_unit(layout));
        size.height = roundup(size.height, layout_y_unit(layout));
    }
    return size;
}

static void fit_remap(struct value *remap, const struct value args[MAX_ARGS])
{
    for (const struct value *image = args; image < args + MAX_ARGS; image++) {
        if (is_picture(image) && image->is_output && !remap->width)
            remap->width = image->width, remap->height = image->height;
        if (is_picture(image) && !image->is_output && !remap->source_width)
            remap->source_width = image->width, remap->source_height = image->height;
    }
}

static void shape_args(const struct trial *trial, struct pipeline *pipeline,
                       struct value args[MAX_ARGS])
{
    struct call call = {trial->operation, .border = trial->border, .rng = &pipeline->rng};
    for (int i = 0; i < MAX_ARGS; i++) {
        args[i] = trial->op_case->args[i];
        if (is_picture(&args[i]) && !args[i].width)
            args[i].width = pipeline->width, args[i].height = pipeline->height;
        if (args[i].type == VX_TYPE_TENSOR && !args[i].dims[0])
            memcpy(args[i].dims, trial->dims, sizeof args[i].dims);
        if (args[i].type == VX_TYPE_SCALAR && args[i].values) {
            value_allocate(&args[i]);
            set_element(&args[i], 0, args[i].values[0]);
        }
        call.args[i] = args[i].type ? &args[i] : NULL;
    }
    if (trial->op_case->shape)
        trial->op_case->shape(&call);
    else if (trial->operation->shape)
        trial->operation->shape(&call);
    for (int i = 0; i < MAX_ARGS; i++)
        if (args[i].type == VX_TYPE_REMAP)
            fit_remap(&args[i], args);
}

/*
 * A neighbour is a node that undoes itself: `not`, or a wrapping subtraction from a random image.
 * So the operation can still be given whatever input its case asks for.
 */
static bool can_have_neighbour(const struct value *value)
{
    return value->type == VX_TYPE_IMAGE && !value->is_in_place &&
           (value->format == U1 || value->format == U8 || value->format == S16);
}

static struct value *add_twin(struct pipeline *pipeline, const struct value *image,
                              enum placement placement)
{
    struct value twin = IMAGE_IN(image->format, .width = image->width, .height = image->height);
    return pipeline_object(pipeline, twin, placement);
}

static void add_neighbour(struct pipeline *pipeline, struct value *from, struct value *to)
{
    if (from->format == S16) {
        struct value *minuend = add_twin(pipeline, from, REAL);
        struct value *wrap = pipeline_object(pipeline, (struct value)WRAP, REAL);
        PIPELINE_NODE(pipeline, VX_KERNEL_SUBTRACT, VX_BORDER_UNDEFINED, minuend, from, wrap, to);
    } else {
        PIPELINE_NODE(pipeline, VX_KERNEL_NOT, VX_BORDER_UNDEFINED, from, to);
    }
}

/* Computes a neighbour's input from its output. */
static void run_backwards(struct call neighbour)
{
    bool is_not = neighbour.operation->kernel == VX_KERNEL_NOT;
    struct value **from = &neighbour.args[is_not ? 0 : 1], **to = &neighbour.args[is_not ? 1 : 3];
    struct value *input = *from;
    *from = *to;
    *to = input;
    call_reference(&neighbour);
}

/* Returns the operation's own step. Those before it are the neighbours of its inputs. */
static struct call *build(const struct trial *trial, struct pipeline *pipeline)
{
    struct value descriptions[MAX_ARGS], *args[MAX_ARGS] = {0}, *results[MAX_ARGS] = {0};
    enum placement outer = trial->has_rois ? IN_ROI : REAL;
    shape_args(trial, pipeline, descriptions);
    for (int i = 0; i < MAX_ARGS; i++) {
        if (!descriptions[i].type)
            continue;
        bool has_neighbour = trial->is_fused && can_have_neighbour(&descriptions[i]);
        args[i] = pipeline_object(pipeline, descriptions[i], has_neighbour ? VIRTUAL : outer);
        if (has_neighbour && args[i]->is_output)
            results[i] = add_twin(pipeline, args[i], outer);
        else if (has_neighbour)
            add_neighbour(pipeline, add_twin(pipeline, args[i], outer), args[i]);
    }
    struct call *call = pipeline_node(pipeline, trial->operation, trial->border, args);
    for (int i = 0; i < MAX_ARGS; i++)
        if (results[i])
            add_neighbour(pipeline, args[i], results[i]);
    return call;
}

/* On the second frame, inputs lose up to a third of each side of their valid regions. */
static void narrow_valid_regions(const struct call *call)
{
    for (int i = 0; i < MAX_ARGS; i++) {
        struct value *image = call->args[i];
        if (!image || image->type != VX_TYPE_IMAGE || image->is_output || channel_count(image) > 1)
            continue;
        image->valid.start_x = rng_int(call->rng, 0, image->width / 3);
        image->valid.start_y = rng_int(call->rng, 0, image->height / 3);
        image->valid.end_x = image->width - rng_int(call->rng, 0, image->width / 3);
        image->valid.end_y = image->height - rng_int(call->rng, 0, image->height / 3);
    }
}

/* Some cases have a large size of their own, which would take a simulator minutes. */
static bool is_affordable(const struct call *call)
{
    for (int i = 0; i < MAX_ARGS && is_simulated(); i++) {
        const struct value *arg = call->args[i];
        if (arg && (is_picture(arg) || arg->type == VX_TYPE_TENSOR) &&
            element_count(arg) > MAX_SIMULATED_SAMPLES)
            return false;
    }
    return true;
}

/* This, run_trial() and run_round() return how many pipelines ran. */
static int run_size(const struct trial *trial, int index)
{
    uint64_t seed = (trial->op_case - trial->operation->cases) * 1000 + index * 100L +
                    trial->schedule[0] * 4 + trial->is_fused * 2 + trial->has_rois;
    struct size size = legal_size(trial, trial_size(index)->size);
    struct pipeline *pipeline = pipeline_new(trial->schedule, trial->is_fused, size, seed);
    const struct call *call = build(trial, pipeline);
    if (!is_affordable(call))
        return 0;
    while (pipeline->frame < frame_count()) {
        if (pipeline->frame == 1 && index % 2 == 0)
            narrow_valid_regions(call);
        pipeline_randomize(pipeline);
        for (const struct call *neighbour = pipeline->steps; neighbour < call; neighbour++)
            run_backwards(*neighbour);
        pipeline_run(pipeline);
    }
    pipeline_release(pipeline);
    return 1;
}

static bool has_tensors(const struct op_case *op_case)
{
    for (int i = 0; i < MAX_ARGS; i++)
        if (op_case->args[i].type == VX_TYPE_TENSOR)
            return true;
    return false;
}

static int run_trial(struct trial *trial)
{
    int count = 0;
    for (int i = 0; trial_size(i) && (i == 0 || !trial->op_case->width); i++) {
        trial->dims = trial_size(trial_size(i)->has_channels && !trial->has_channels ? 0 : i)->dims;
        count += run_size(trial, i);
    }
    return count;
}

static int list_borders(const struct operation *operation, const struct op_case *op_case,
                        vx_enum borders[4])
{
    borders[0] = op_case->border ? op_case->border : VX_BORDER_UNDEFINED;
    if (op_case->border || !operation->undefined_border)
        return 1;
    for (int i = 0; i < 3; i++)
        borders[i] = border_modes[i];
    borders[3] = RVX_BORDER_MIRROR;
    return operation->is_per_channel ? 4 : 3;
}

/* From the third round on, a simulator takes one schedule, and no ROI. */
static bool suits_simulator(const struct trial *trial, int round, int is_gpu)
{
    if (trial->operation->is_slow)
        return !trial->has_rois;
    return round < 2 || (is_gpu == (round / 2 + round) % 2 && !trial->has_rois);
}

/*
 * A round runs one case under both schedules, fused under one of them. Successive rounds change
 * which, and the border, so a few rounds show each schedule every variation. In every third,
 * the GPU schedule takes columns.
 */
static int run_round(const struct operation *operation, int round)
{
    struct trial trial = {operation, .op_case = &operation->cases[round % operation->case_count]};
    vx_enum borders[4];
    int border_count = list_borders(operation, trial.op_case, borders), count = 0;
    for (int variation = 0; variation < 8 * border_count; variation++) {
        int is_gpu = variation & 1, border = variation / 8;
        trial.schedule = is_gpu && round % 3 == 2 && !is_thorough() ? "columns" : schedules[is_gpu];
        trial.is_fused = variation & 2;
        trial.has_rois = variation & 4;
        trial.border = borders[border];
        /* Only the GPU schedule needs another program for an ROI. */
        bool is_chosen = trial.is_fused == (round + is_gpu) % 2 &&
                         border == (round + is_gpu) % border_count &&
                         !(trial.has_rois && is_gpu && round % 3 != 1);
        if (trial.op_case->is_brief)
            is_chosen = is_gpu == round % 2 && !trial.is_fused && trial.has_rois != is_gpu &&
                        border == (round + round / 2) % border_count;
        /* Both need another for a tensor's view or channels, so those get a round each. */
        if (has_tensors(trial.op_case) && trial.has_rois)
            is_chosen &= round == is_gpu;
        trial.has_channels = (round == !is_gpu && !trial.has_rois) || is_thorough();
        if (is_simulated() && !trial.op_case->is_brief)
            is_chosen &= suits_simulator(&trial, round, is_gpu);
        if (is_simulated() && operation->is_slow)
            is_chosen &= round == 0;
        if (is_chosen || is_thorough())
            count += run_trial(&trial);
        if (is_gpu && is_thorough()) {
            trial.schedule = "columns";
            count += run_trial(&trial);
        }
    }
    return count;
}

void operation_check(const struct operation *operation)
{
    int least = is_thorough() ? 1 : operation->undefined_border ? 3 : 2, count = 0;
    for (int round = 0; round < MAX(operation->case_count, least); round++)
        count += run_round(operation, round);
    if (count == 0)
        FAIL("%s has no case that is small enough to simulate", operation->name);
}
