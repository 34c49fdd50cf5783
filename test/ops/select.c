#include <VX/vxu.h>
#include <string.h>

#include "harness/object.h"
#include "harness/pipeline.h"
#include "support/openvx.h"

static void copy_value(struct value *to, const struct value *from)
{
    if (from->type == VX_TYPE_PYRAMID) {
        for (int i = 0; i < from->count; i++)
            copy_value(&to->levels[i], &from->levels[i]);
    } else if (from->type == VX_TYPE_IMAGE) {
        for (int c = 0; c < channel_count(from); c++)
            for (int y = 0; y < channel_height(from, c); y++)
                for (int x = 0; x < channel_width(from, c); x++)
                    set_sample(to, c, x, y, sample(from, c, x, y));
    } else {
        memcpy(to->data, from->data, element_count(from) * type_size(element_type(from)));
        to->count = from->count;
    }
}

static void copy(struct call *call)
{
    copy_value(call->args[1], call->args[0]);
}

static void choose(struct call *call)
{
    copy_value(call->args[3], call->args[integer_arg(call, 0) ? 1 : 2]);
}

#define COPY(kind, ...) .args = {kind(__VA_ARGS__), kind(__VA_ARGS__, .is_output = true)}
#define SELECT(kind, ...)                                                   \
    .args = {SCALAR_IN(VX_TYPE_BOOL), kind(__VA_ARGS__), kind(__VA_ARGS__), \
             kind(__VA_ARGS__, .is_output = true)}

static const struct op_case copies[] = {
    {COPY(IMAGE_IN, U1)},
    {COPY(IMAGE_IN, YUYV)},
    {COPY(ARRAY_IN, VX_TYPE_KEYPOINT, 5000)},
    {COPY(TENSOR_IN, VX_TYPE_INT64)},
    {COPY(MATRIX, VX_TYPE_FLOAT32, 3, 2)},
};

static const struct op_case selects[] = {
    {SELECT(TENSOR_IN, VX_TYPE_FLOAT16)},
    {SELECT(IMAGE_IN, S16)},
    {SELECT(IMAGE_IN, NV12)},
    {SELECT(IMAGE_IN, F032)},
    {SELECT(ARRAY_IN, VX_TYPE_UINT8, 50)},
    {SELECT(PYRAMID_IN, U8, 3, VX_SCALE_PYRAMID_HALF), .width = 45, .height = 21},
    {SELECT(LUT, VX_TYPE_INT16, 999)},
};

OPERATION(copy, copies, .kernel = VX_KERNEL_COPY, .reference = copy)
OPERATION(select, selects, .kernel = VX_KERNEL_SELECT, .reference = choose)

TEST(images_fuse_as_points)
{
    struct pipeline *pipeline = pipeline_new("cpu", true, trial_size(0)->size, 1);
    struct value *input = pipeline_image(pipeline, U8, REAL),
                 *output = pipeline_image(pipeline, U8, REAL);
    struct value *inverse = pipeline_image(pipeline, U8, VIRTUAL),
                 *chosen = pipeline_image(pipeline, U8, VIRTUAL);
    struct value *condition =
        pipeline_object(pipeline, (struct value)SCALAR_IN(VX_TYPE_BOOL), REAL);
    PIPELINE_NODE(pipeline, VX_KERNEL_NOT, VX_BORDER_UNDEFINED, input, inverse);
    PIPELINE_NODE(pipeline, VX_KERNEL_SELECT, VX_BORDER_UNDEFINED, condition, input, inverse,
                  chosen);
    PIPELINE_NODE(pipeline, VX_KERNEL_COPY, VX_BORDER_UNDEFINED, chosen, output);
    assert_int_equal(pipeline_check(pipeline), 1);
}

static struct value *random_value(struct value description, uint64_t seed)
{
    struct value *value = memcpy(scratch_alloc(sizeof *value), &description, sizeof *value);
    value_allocate(value);
    value_randomize(value, &(struct rng){seed}, 0);
    return value;
}

static void assert_holds(vx_reference object, const struct value *expected)
{
    struct value *found = random_value(*expected, 0);
    object_read(object, found);
    const char *difference = value_difference(expected, found);
    if (difference)
        FAIL("%s: %s", value_describe(expected), difference);
}

static void copy_through(vx_graph graph, void *input, void *middle, void *output)
{
    vxCopyNode(graph, input, middle);
    vxCopyNode(graph, middle, output);
    assert_ok(vxProcessGraph(graph));
}

static const struct value kinds[] = {
    IMAGE_IN(RGB, .width = 9, .height = 4),
    PYRAMID_IN(U8, 2, VX_SCALE_PYRAMID_HALF, .width = 9, .height = 4),
    ARRAY_IN(VX_TYPE_RECTANGLE, 40),
    SCALAR_IN(VX_TYPE_INT16),
    TENSOR_IN(VX_TYPE_INT16, .fixed_point = 8, .dims = {3, 2, 5}),
    CONVOLUTION(3, 5),
    DISTRIBUTION_OUT(16, 0, 256),
    {VX_TYPE_REMAP, VX_TYPE_COORDINATES2DF, 5, 3, .source_width = 7, .source_height = 7},
};

static void *open_virtual(vx_graph graph, vx_enum type)
{
    if (type == VX_TYPE_IMAGE)
        return vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
    if (type == VX_TYPE_PYRAMID)
        return vxCreateVirtualPyramid(graph, 2, VX_SCALE_PYRAMID_HALF, 0, 0, VX_DF_IMAGE_VIRT);
    if (type == VX_TYPE_ARRAY)
        return vxCreateVirtualArray(graph, 0, 0);
    if (type == VX_TYPE_TENSOR)
        return vxCreateVirtualTensor(graph, 3, (const vx_size[]){0, 0, 0}, 0, 0);
    return type == VX_TYPE_SCALAR ? vxCreateVirtualScalar(graph, 0) : NULL;
}

TEST(virtual_outputs_become_like_the_input)
{
    for (size_t k = 0; k < ARRAY_COUNT(kinds); k++) {
        vx_graph graph = vxCreateGraph(test_context());
        void *middle = open_virtual(graph, kinds[k].type);
        if (!middle)
            continue;
        struct value *value = random_value(kinds[k], 1);
        vx_reference input = object_create(value), output = object_create(value);
        object_write(input, value);
        copy_through(graph, input, middle, output);
        assert_holds(output, value);
    }
}

TEST(object_arrays_are_copied_item_by_item)
{
    for (size_t k = 0; k < ARRAY_COUNT(kinds); k++) {
        vx_graph graph = vxCreateGraph(test_context());
        struct value *values[] = {random_value(kinds[k], 1), random_value(kinds[k], 2)};
        vx_reference exemplar = object_create(values[0]), open = open_virtual(graph, kinds[k].type);
        vx_object_array input = vxCreateObjectArray(test_context(), exemplar, 2);
        vx_object_array output = vxCreateObjectArray(test_context(), exemplar, 2);
        for (int i = 0; i < 2; i++)
            object_write(vxGetObjectArrayItem(input, i), values[i]);
        copy_through(graph, input, vxCreateVirtualObjectArray(graph, open ? open : exemplar, 2),
                     output);
        for (int i = 0; i < 2; i++)
            assert_holds(vxGetObjectArrayItem(output, i), values[i]);
    }
}

TEST(levels_keep_their_valid_regions)
{
    struct value *value = random_value(kinds[1], 1);
    vx_pyramid input = (vx_pyramid)object_create(value), output = (vx_pyramid)object_create(value);
    vx_rectangle_t given = {1, 0, 3, 2};
    assert_ok(vxSetImageValidRectangle(vxGetPyramidLevel(input, 1), &given));
    assert_ok(vxuCopy(test_context(), (vx_reference)input, (vx_reference)output));
    assert_valid_region(vxGetPyramidLevel(output, 1), given);
}

TEST(doubles_are_copied_whole)
{
    double given[2][3] = {{0.1, -2, 1e300}, {4, 5e-310, 6}}, found[2][3];
    vx_image input = vxCreateImage(test_context(), 3, 2, RVX_DF_IMAGE_F64),
             output = vxCreateImage(test_context(), 3, 2, RVX_DF_IMAGE_F64);
    vx_graph graph = vxCreateGraph(test_context());
    copy_whole_image(input, given, sizeof(double), VX_WRITE_ONLY);
    copy_through(graph, input, open_virtual(graph, VX_TYPE_IMAGE), output);
    copy_whole_image(output, found, sizeof(double), VX_READ_ONLY);
    assert_memory_equal(found, given, sizeof given);
}
