#include "harness/pipeline.h"

#include <VX/vx_ext_runvx.h>
#include <string.h>

#include "harness/image.h"
#include "harness/object.h"
#include "support/openvx.h"

const vx_enum border_modes[] = {VX_BORDER_UNDEFINED, VX_BORDER_CONSTANT, VX_BORDER_REPLICATE};

const struct trial_size *trial_size(int index)
{
    static const struct trial_size usual[] = {
        {{37, 19}, .dims = {37, 19}},
        {{1, 1}, .dims = {1}},
        {{2, 3}, .dims = {2, 3}},
        {{15, 1}, .dims = {15, 1, 2}},
        {{1, 10}, .dims = {1, 10, 1, 3}},
        {{64, 16}, .dims = {3, 5, 2, 4, 3, 2}},
        {{21, 301}, .dims = {48, 5, 1, 3}},
        {{263, 43}, .dims = {8229, 3}},
        {{8229, 5}, .dims = {32, 6, 3, 1}, .has_channels = true},
    };
    /* Two strips and several ragged tiles; one pixel; tiles that are flush with every edge. */
    static const struct trial_size few[] = {
        {{11, 17}, .dims = {19, 5}},
        {{1, 1}, .dims = {1}},
        {{16, 8}, .dims = {16, 2, 3, 1}, .has_channels = true},
    };
    if (is_simulated())
        return index < (int)ARRAY_COUNT(few) ? &few[index] : NULL;
    return index < (int)ARRAY_COUNT(usual) ? &usual[index] : NULL;
}

int frame_count(void)
{
    return is_simulated() ? 1 : 2;
}

static struct slot *slot_of(struct value *value)
{
    return (struct slot *)value;
}

bool is_thorough(void)
{
    const char *setting = getenv("THOROUGH");
    return setting && *setting;
}

struct pipeline *pipeline_new(const char *schedule, bool is_fused, struct size size, uint64_t seed)
{
    struct pipeline *pipeline = scratch_alloc(sizeof *pipeline);
    pipeline->schedule = schedule;
    pipeline->is_fused = is_fused;
    pipeline->width = size.width;
    pipeline->height = size.height;
    pipeline->rng.state = seed;
    return pipeline;
}

/* At the least aligned place that the format allows. */
static void place_in_roi(struct slot *slot, struct rng *rng)
{
    struct value *image = &slot->value;
    int x_unit = layout_x_unit(image->layout), y_unit = layout_y_unit(image->layout);
    int x = (image->format == U1 ? 8 : x_unit) * (2 * (int)rng_int(rng, 0, 3) + 1);
    int y = y_unit * (int)rng_int(rng, 1, 3);
    slot->roi = (vx_rectangle_t){x, y, x + image->width, y + image->height};
    slot->parent = new_image(image->format, x + image->width + 18, y + image->height + 2);
    image_place_in(image, slot->parent, x, y);
}

struct value *pipeline_object(struct pipeline *pipeline, struct value description,
                              enum placement placement)
{
    assert_true(pipeline->slot_count < MAX_SLOTS);
    struct slot *slot = &pipeline->slots[pipeline->slot_count++];
    bool is_image = description.type == VX_TYPE_IMAGE;
    if (!description.width && (is_image || description.type == VX_TYPE_PYRAMID))
        description.width = pipeline->width, description.height = pipeline->height;
    bool is_tensor = description.type == VX_TYPE_TENSOR;
    if (is_tensor && !description.dims[0])
        description.dims[0] = pipeline->width, description.dims[1] = pipeline->height;
    if (description.values) { /* they may be a compound literal on the caller's stack */
        size_t size = element_count(&description) * sizeof *description.values;
        description.values = memcpy(scratch_alloc(size), description.values, size);
    }
    *slot =
        (struct slot){.value = description, .placement = is_image || is_tensor ? placement : REAL};
    value_allocate(&slot->value);
    if (slot->placement == IN_ROI && is_tensor)
        slot->parent = tensor_new_parent(&slot->value);
    else if (slot->placement == IN_ROI)
        place_in_roi(slot, &pipeline->rng);
    return &slot->value;
}

struct value *pipeline_image(struct pipeline *pipeline, vx_enum format, enum placement placement)
{
    return pipeline_object(pipeline, (struct value)IMAGE_IN(format), placement);
}

/* The format of the pixels that a border stands in for. */
static vx_enum border_format(const struct call *step)
{
    for (int i = 0; i < MAX_ARGS; i++)
        if (step->args[i] && (step->args[i]->layout || step->args[i]->levels))
            return step->args[i]->format;
    return U8;
}

struct call *pipeline_node(struct pipeline *pipeline, const struct operation *operation,
                           vx_enum border, struct value *const args[MAX_ARGS])
{
    assert_true(pipeline->step_count < MAX_STEPS);
    struct call *step = &pipeline->steps[pipeline->step_count++];
    *step = (struct call){operation, .border = border, .rng = &pipeline->rng};
    uint32_t outputs = operation_outputs(operation);
    for (int i = 0; i < MAX_ARGS; i++) {
        step->args[i] = args[i];
        if (args[i] && outputs >> i & 1)
            slot_of(args[i])->is_written = true;
    }
    vx_enum format = border_format(step);
    for (int c = 0; border == VX_BORDER_CONSTANT && c < layout_find(format)->channel_count; c++)
        step->border_constants[c] = rng_extreme(&pipeline->rng, lowest(format), highest(format));
    for (int c = 0; border == VX_BORDER_CONSTANT && operation->is_per_channel &&
                    highest(format) == UINT32_MAX && c < 3;
         c++)
        step->border_constants[c] = float_bits((float)rng_real(&pipeline->rng, -300, 300));
    step->border_constant = step->border_constants[0];
    return step;
}

void pipeline_randomize(struct pipeline *pipeline)
{
    for (int i = 0; i < pipeline->slot_count; i++) {
        struct slot *slot = &pipeline->slots[i];
        if (slot->parent)
            value_randomize(slot->parent, &pipeline->rng, 0);
        value_randomize(&slot->value, &pipeline->rng, pipeline->frame);
    }
    for (struct call *step = pipeline->steps; step < pipeline->steps + pipeline->step_count;
         step++) {
        step->frame = pipeline->frame;
        for (int i = 0; i < MAX_ARGS; i++)
            if (step->args[i] && step->args[i]->fill)
                step->args[i]->fill(step->args[i], step);
    }
}

/* Failures */

static const char *describe_step(const struct pipeline *pipeline, const struct call *step)
{
    static const char *const placements[] = {"", "virtual ", "ROI "};
    const char *text = step->operation->name;
    for (int i = 0; i < MAX_ARGS; i++) {
        const struct slot *slot = slot_of(step->args[i]);
        if (slot)
            text = scratch_printf("%s #%td(%s%s)", text, slot - pipeline->slots,
                                  placements[slot->placement], value_describe(&slot->value));
    }
    if (step->border == VX_BORDER_CONSTANT)
        return scratch_printf("%s, border %lld", text, (long long)step->border_constant);
    if (step->border == RVX_BORDER_MIRROR)
        return scratch_printf("%s, mirrored", text);
    return step->border == VX_BORDER_REPLICATE ? scratch_printf("%s, replicated", text) : text;
}

static _Noreturn void report(const struct pipeline *pipeline, const char *fault)
{
    const char *steps = "";
    for (int i = 0; i < pipeline->step_count; i++)
        steps = scratch_printf("%s    %s\n", steps, describe_step(pipeline, &pipeline->steps[i]));
    FAIL("%s\n  on frame %d, %s, under the %s schedule, in\n%s%s", fault, pipeline->frame,
         pipeline->is_fused ? "fused" : "unfused", pipeline->schedule, steps, log_text());
}

static void require(const struct pipeline *pipeline, vx_status status, const char *action)
{
    if (status != VX_SUCCESS)
        report(pipeline, scratch_printf("%s gave status %d", action, status));
}

/* The library's side */

static vx_tensor place_tensor(const struct pipeline *pipeline, struct slot *slot)
{
    struct tensor_layout layout = tensor_layout(&slot->value);
    if (slot->placement == VIRTUAL)
        return vxCreateVirtualTensor(pipeline->graph, layout.rank, layout.dims, slot->value.format,
                                     (vx_int8)slot->value.fixed_point);
    vx_size start[MAX_DIMS], end[MAX_DIMS];
    for (int d = 0; d < MAX_DIMS; d++)
        start[d] = VIEW_START, end[d] = VIEW_START + layout.dims[d];
    slot->parent_object = object_create(slot->parent);
    return vxCreateTensorFromView((vx_tensor)slot->parent_object, layout.rank, start, end);
}

static vx_reference create_object(const struct pipeline *pipeline, struct slot *slot)
{
    struct value *value = &slot->value;
    if (slot->placement == REAL)
        return object_create(value);
    if (value->type == VX_TYPE_TENSOR)
        return (vx_reference)place_tensor(pipeline, slot);
    if (slot->placement == VIRTUAL)
        return (vx_reference)vxCreateVirtualImage(pipeline->graph, value->width, value->height,
                                                  value->format);
    slot->parent_object = object_create(slot->parent);
    return (vx_reference)vxCreateImageFromROI((vx_image)slot->parent_object, &slot->roi);
}

static void create_node(const struct pipeline *pipeline, const struct call *step)
{
    vx_kernel kernel = vxGetKernelByEnum(test_context(), step->operation->kernel);
    require(pipeline, vxGetStatus((vx_reference)kernel),
            scratch_printf("finding the kernel of %s", step->operation->name));
    vx_node node = vxCreateGenericNode(pipeline->graph, kernel);
    for (int i = 0; i < MAX_ARGS; i++)
        if (step->args[i])
            require(pipeline, vxSetParameterByIndex(node, i, slot_of(step->args[i])->object),
                    "vxSetParameterByIndex");
    vx_enum format = border_format(step);
    vx_border_t border = {step->border, pixel_value(format, step->border_constant)};
    size_t size = type_size(format);
    for (int c = 1; c < layout_find(format)->channel_count; c++) /* little-endian */
        memcpy(border.constant_value.reserved + c * size, &step->border_constants[c], size);
    assert_ok(vxSetNodeAttribute(node, VX_NODE_BORDER, &border, sizeof border));
    assert_ok(vxReleaseNode(&node));
    assert_ok(vxReleaseKernel(&kernel));
}

static void create_graph(struct pipeline *pipeline)
{
    vx_bool fusion = pipeline->is_fused;
    scratch_setenv("RUNVX_SCHEDULE", pipeline->schedule);
    assert_ok(vxSetContextAttribute(test_context(), RVX_CONTEXT_FUSION, &fusion, sizeof fusion));
    pipeline->graph = vxCreateGraph(test_context());
    for (int i = 0; i < pipeline->slot_count; i++)
        pipeline->slots[i].object = create_object(pipeline, &pipeline->slots[i]);
    for (int i = 0; i < pipeline->step_count; i++)
        create_node(pipeline, &pipeline->steps[i]);
}

/* An image's ROI shares its parent's pixels, and needs no such help. */
static void update_parent(const struct slot *slot)
{
    if (slot->parent && slot->value.type == VX_TYPE_TENSOR)
        tensor_copy_into(slot->parent, &slot->value);
}

static void upload(struct slot *slot)
{
    struct value *value = &slot->value;
    update_parent(slot);
    if (slot->parent)
        object_write(slot->parent_object, slot->parent);
    else
        object_write(slot->object, value);
    if (value->type == VX_TYPE_IMAGE && (!slot->is_written || value->is_in_place))
        assert_ok(vxSetImageValidRectangle((vx_image)slot->object, &value->valid));
}

/* Comparison */

static const char *contents_difference(const struct slot *slot)
{
    update_parent(slot);
    const struct value *expected = slot->parent ? slot->parent : &slot->value;
    struct value actual = *expected;
    value_allocate(&actual);
    object_read(slot->parent ? slot->parent_object : slot->object, &actual);
    const char *difference = value_difference(expected, &actual);
    if (difference && slot->parent && slot->value.type == VX_TYPE_IMAGE)
        return scratch_printf("%s, in the parent, where the ROI starts at (%u, %u)", difference,
                              slot->roi.start_x, slot->roi.start_y);
    return difference;
}

static const char *describe_region(vx_rectangle_t region)
{
    if (region.start_x >= region.end_x || region.start_y >= region.end_y)
        return "empty";
    return scratch_printf("(%u, %u) to (%u, %u)", region.start_x, region.start_y, region.end_x,
                          region.end_y);
}

static const char *valid_difference(vx_image image, const struct value *value)
{
    vx_rectangle_t region;
    assert_ok(vxGetValidRegionImage(image, &region));
    const char *expected = describe_region(value->valid), *actual = describe_region(region);
    if (strcmp(expected, actual) == 0)
        return NULL;
    return scratch_printf("the valid region is %s, expected %s", actual, expected);
}

static const char *levels_valid_difference(vx_pyramid pyramid, const struct value *value)
{
    for (int i = 0; i < value->count; i++) {
        vx_image level = vxGetPyramidLevel(pyramid, i);
        const char *difference = valid_difference(level, &value->levels[i]);
        assert_ok(vxReleaseImage(&level));
        if (difference)
            return scratch_printf("level %d: %s", i, difference);
    }
    return NULL;
}

static void compare(const struct pipeline *pipeline)
{
    for (int i = 0; i < pipeline->slot_count; i++) {
        const struct slot *slot = &pipeline->slots[i];
        if (!slot->is_written || slot->placement == VIRTUAL)
            continue;
        const char *difference = contents_difference(slot);
        if (!difference && slot->value.type == VX_TYPE_IMAGE)
            difference = valid_difference((vx_image)slot->object, &slot->value);
        if (!difference && slot->value.type == VX_TYPE_PYRAMID)
            difference = levels_valid_difference((vx_pyramid)slot->object, &slot->value);
        if (difference)
            report(pipeline, scratch_printf("#%d: %s", i, difference));
    }
}

void pipeline_run(struct pipeline *pipeline)
{
    if (pipeline->frame == 0)
        create_graph(pipeline);
    for (int i = 0; i < pipeline->slot_count; i++)
        if (pipeline->slots[i].placement != VIRTUAL)
            upload(&pipeline->slots[i]);
    if (pipeline->frame == 0)
        require(pipeline, vxVerifyGraph(pipeline->graph), "vxVerifyGraph");
    require(pipeline, vxProcessGraph(pipeline->graph), "vxProcessGraph");

    for (int i = 0; i < pipeline->step_count; i++)
        call_reference(&pipeline->steps[i]);
    compare(pipeline);
    pipeline->frame++;
}

static int count_launches(const struct pipeline *pipeline)
{
    vx_uint32 launches;
    assert_ok(vxQueryGraph(pipeline->graph, RVX_GRAPH_LAUNCHES, &launches, sizeof launches));
    return (int)launches;
}

void pipeline_release(struct pipeline *pipeline)
{
    for (struct slot *slot = pipeline->slots; slot < pipeline->slots + pipeline->slot_count;
         slot++) {
        assert_ok(vxReleaseReference(&slot->object));
        if (slot->parent)
            assert_ok(vxReleaseReference(&slot->parent_object));
    }
    assert_ok(vxReleaseGraph(&pipeline->graph));
}

int pipeline_check(struct pipeline *pipeline)
{
    while (pipeline->frame < frame_count()) {
        pipeline_randomize(pipeline);
        pipeline_run(pipeline);
    }
    int launches = count_launches(pipeline);
    pipeline_release(pipeline);
    return launches;
}
