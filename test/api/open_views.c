/* Views of virtual objects whose size or format verification infers: section 2.8.2 of OpenVX. */
#include "api/graph_kit.h"
#include "api/objects.h"

#define BAD          VX_ERROR_INVALID_PARAMETERS
#define SIZES(...)   ((const vx_size[]){__VA_ARGS__})
#define REF(object)  ((vx_reference)(object))
#define ROI(of, ...) vxCreateImageFromROI(of, &(vx_rectangle_t){__VA_ARGS__})

static uint8_t sample_at(int plane, int x, int y)
{
    return (uint8_t)(90 * plane + 7 * x + 41 * y);
}

/* U8, or a format with a plane of bytes for each channel. */
static vx_image pattern(vx_df_image format, int width, int height)
{
    vx_image image = test_image(format, width, height);
    for (int plane = 0; plane < (format == VX_DF_IMAGE_U8 ? 1 : 3); plane++) {
        uint8_t samples[KIT_HEIGHT][KIT_WIDTH];
        for (int y = 0; y < KIT_HEIGHT; y++) {
            for (int x = 0; x < KIT_WIDTH; x++)
                samples[y][x] = sample_at(plane, x, y);
        }
        assert_ok(copy_patch(image, (vx_rectangle_t){0, 0, width, height}, plane, 1, KIT_WIDTH,
                             samples, VX_WRITE_ONLY));
    }
    return image;
}

/* The image is the inverse of a pattern's plane, from (left, top) on. */
static void assert_inverse(vx_image image, int plane, int left, int top)
{
    vx_rectangle_t whole = {0};
    uint8_t samples[KIT_HEIGHT][KIT_WIDTH];
    assert_ok(vxQueryImage(image, VX_IMAGE_WIDTH, &whole.end_x, sizeof whole.end_x));
    assert_ok(vxQueryImage(image, VX_IMAGE_HEIGHT, &whole.end_y, sizeof whole.end_y));
    assert_ok(copy_patch(image, whole, 0, 1, KIT_WIDTH, samples, VX_READ_ONLY));
    for (int y = 0; y < (int)whole.end_y; y++) {
        for (int x = 0; x < (int)whole.end_x; x++)
            assert_int_equal(samples[y][x], 255 - sample_at(plane, left + x, top + y));
    }
}

static void assert_shape(vx_image image, int width, int height, vx_df_image format)
{
    assert_attribute(vxQueryImage, image, VX_IMAGE_WIDTH, vx_uint32, width);
    assert_attribute(vxQueryImage, image, VX_IMAGE_HEIGHT, vx_uint32, height);
    assert_attribute(vxQueryImage, image, VX_IMAGE_FORMAT, vx_df_image, format);
}

static vx_image formatless(vx_graph graph)
{
    return vxCreateVirtualImage(graph, KIT_WIDTH, KIT_HEIGHT, VX_DF_IMAGE_VIRT);
}

static vx_node copy(vx_graph graph, void *from, void *to)
{
    return vxCopyNode(graph, from, to);
}

static vx_image inverse_of(vx_graph graph, vx_image view, int width, int height)
{
    vx_image image = u8_image(width, height);
    vxNotNode(graph, view, image);
    return image;
}

static void set_flag(vx_enum attribute, vx_bool value)
{
    assert_ok(vxSetContextAttribute(test_context(), attribute, &value, sizeof value));
}

/* Images */

TEST(an_roi_takes_the_format_of_its_parent_fused_or_not)
{
    for (int fuse = 0; fuse < 2; fuse++) {
        set_flag(RVX_CONTEXT_FUSION, fuse);
        vx_graph graph = kit_graph();
        vx_image parent = formatless(graph), roi = ROI(parent, 3, 1, 23, 9);
        vx_image result = inverse_of(graph, roi, 20, 8); /* the reader comes first */
        copy(graph, pattern(VX_DF_IMAGE_U8, KIT_WIDTH, KIT_HEIGHT), parent);
        assert_shape(roi, 20, 8, VX_DF_IMAGE_VIRT);
        assert_ok(vxProcessGraph(graph));
        assert_shape(roi, 20, 8, VX_DF_IMAGE_U8);
        assert_inverse(result, 0, 3, 1);
    }
}

TEST(a_channel_follows_its_parent_at_every_verification)
{
    vx_graph graph = kit_graph();
    vx_image parent = kit_virtual(graph), v = vxCreateImageFromChannel(parent, VX_CHANNEL_V);
    vx_node writer = copy(graph, pattern(VX_DF_IMAGE_IYUV, 16, 8), parent);
    vx_image result = u8_image(8, 4);
    vx_node reader = vxNotNode(graph, v, result);
    assert_shape(v, 0, 0, VX_DF_IMAGE_VIRT);
    assert_ok(vxProcessGraph(graph));
    assert_shape(v, 8, 4, VX_DF_IMAGE_U8);
    assert_inverse(result, 2, 0, 0);

    result = u8_image(30, 10);
    assert_ok(vxSetParameterByIndex(writer, 0, REF(pattern(VX_DF_IMAGE_YUV4, 30, 10))));
    assert_ok(vxSetParameterByIndex(reader, 1, REF(result)));
    assert_ok(vxProcessGraph(graph));
    assert_shape(v, 30, 10, VX_DF_IMAGE_U8);
    assert_inverse(result, 2, 0, 0);
}

TEST(a_channel_has_at_once_what_its_parent_declares)
{
    vx_graph graph = kit_graph();
    vx_image sizeless = vxCreateVirtualImage(graph, 16, 0, VX_DF_IMAGE_IYUV);
    assert_shape(vxCreateImageFromChannel(sizeless, VX_CHANNEL_U), 8, 0, VX_DF_IMAGE_U8);
    assert_shape(vxCreateImageFromChannel(formatless(graph), VX_CHANNEL_Y), KIT_WIDTH, KIT_HEIGHT,
                 VX_DF_IMAGE_VIRT);
    assert_shape(vxCreateImageFromChannel(formatless(graph), VX_CHANNEL_U), 0, 0, VX_DF_IMAGE_VIRT);
}

TEST(views_of_views_outlive_those_between_and_work_in_a_copy_of_the_graph)
{
    vx_graph graph = kit_graph();
    vx_image parent = formatless(graph);
    vx_image outer = ROI(parent, 2, 2, 38, 12), inner = ROI(outer, 4, 2, 20, 8);
    vx_image luma = vxCreateImageFromChannel(inner, VX_CHANNEL_Y);
    vx_image u = inverse_of(graph, vxCreateImageFromChannel(inner, VX_CHANNEL_U), 8, 3);
    vx_image y = inverse_of(graph, ROI(luma, 1, 3, 6, 5), 5, 2);
    copy(graph, pattern(VX_DF_IMAGE_IYUV, KIT_WIDTH, KIT_HEIGHT), parent);
    assert_ok(vxReleaseImage(&outer));
    assert_ok(vxReleaseImage(&inner));
    assert_ok(vxReleaseImage(&luma));
    assert_ok(vxProcessGraph(rvxCopyGraph(graph)));
    assert_inverse(u, 1, 3, 2);
    assert_inverse(y, 0, 7, 7);
}

TEST(a_view_may_be_added_after_verification)
{
    vx_graph graph = kit_graph();
    vx_image parent = formatless(graph);
    copy(graph, pattern(VX_DF_IMAGE_U8, KIT_WIDTH, KIT_HEIGHT), parent);
    assert_ok(vxProcessGraph(graph));
    vx_image result = inverse_of(graph, ROI(parent, 5, 2, 9, 4), 4, 2);
    assert_ok(vxProcessGraph(graph));
    assert_inverse(result, 0, 5, 2);
}

TEST(a_level_of_a_formatless_pyramid_has_rois)
{
    vx_graph graph = kit_graph();
    vx_pyramid pyramid = vxCreateVirtualPyramid(graph, 2, VX_SCALE_PYRAMID_HALF, KIT_WIDTH,
                                                KIT_HEIGHT, VX_DF_IMAGE_VIRT);
    vx_image result = inverse_of(graph, ROI(vxGetPyramidLevel(pyramid, 1), 4, 2, 12, 4), 8, 2);
    vxGaussianPyramidNode(graph, kit_image(100), pyramid);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(result), 155);
}

TEST(an_roi_takes_its_part_of_the_valid_region)
{
    vx_graph graph = kit_graph();
    vx_image parent = formatless(graph), roi = kit_roi(parent, 0, 8);
    assert_ok(vxSetImageValidRectangle(parent, NULL));
    assert_ok(vxSetImageValidRectangle(roi, NULL));
    vxBox3x3Node(graph, kit_image(100), parent);
    vx_image result = inverse_of(graph, roi, 8, KIT_HEIGHT);
    assert_ok(vxProcessGraph(graph));
    assert_valid_region(result, (vx_rectangle_t){1, 1, 8, KIT_HEIGHT - 1});
}

TEST(an_roi_takes_the_colour_space_of_its_parent_unless_it_is_given_one)
{
    vx_graph graph = kit_graph();
    vx_image input = kit_named("", VX_DF_IMAGE_NV12), parent = formatless(graph);
    vx_image plain = kit_roi(parent, 0, 8), given = kit_roi(parent, 0, 8);
    vx_enum spaces[] = {VX_COLOR_SPACE_BT601_525, VX_COLOR_SPACE_BT601_625};
    assert_ok(vxSetImageAttribute(input, VX_IMAGE_SPACE, &spaces[0], sizeof *spaces));
    assert_ok(vxSetImageAttribute(given, VX_IMAGE_SPACE, &spaces[1], sizeof *spaces));
    copy(graph, input, parent);
    assert_ok(rvxCheckGraph(graph));
    assert_attribute(vxQueryImage, plain, VX_IMAGE_SPACE, vx_enum, spaces[0]);
    assert_attribute(vxQueryImage, given, VX_IMAGE_SPACE, vx_enum, spaces[1]);
}

TEST(a_user_kernel_may_write_the_parent_and_read_the_view)
{
    vx_graph graph = kit_graph();
    vx_kernel increment = kit_increment_kernel();
    vx_image parent = formatless(graph), result = u8_image(8, KIT_HEIGHT);
    KIT_NODE(graph, increment, kit_roi(parent, 8, 16), result);
    KIT_NODE(graph, increment, kit_image(100), parent);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(result), 102);
}

TEST(a_view_that_does_not_fit_fails_verification_until_it_does)
{
    vx_graph graph = kit_graph();
    vx_image parent = formatless(graph), roi = kit_roi(parent, 1, 9);
    vx_node writer = copy(graph, kit_named("", VX_DF_IMAGE_NV12), parent);
    vx_image result = inverse_of(graph, roi, 8, KIT_HEIGHT);
    assert_ok(vxSetReferenceName(REF(roi), "odd"));
    for (int i = 0; i < 2; i++)
        assert_refused(vxVerifyGraph(graph), BAD,
                       "copy: view 'odd' does not fit its parent: ROI starts at (1,0); NV12 needs "
                       "multiples of (2,2)");
    set_flag(RVX_CONTEXT_KEEP_VIRTUALS, vx_true_e);
    assert_status(kit_fill(roi, 1), VX_FAILURE);

    assert_ok(vxSetParameterByIndex(writer, 0, REF(kit_image(5))));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(roi), 5);
    assert_int_equal(kit_value(result), 250);
}

TEST(a_channel_needs_a_plane_of_its_own_with_samples_in_it)
{
    vx_graph graph = kit_graph();
    vx_image parent = kit_virtual(graph);
    vxCreateImageFromChannel(parent, VX_CHANNEL_U);
    vx_node writer = copy(graph, kit_named("", VX_DF_IMAGE_NV12), parent);
    assert_refused(rvxCheckGraph(graph), BAD,
                   "a view does not fit its parent: NV12 has no plane that holds CHANNEL_U alone");
    assert_ok(vxSetParameterByIndex(writer, 0, REF(test_image(VX_DF_IMAGE_IYUV, 1, 2))));
    assert_refused(rvxCheckGraph(graph), VX_ERROR_INVALID_DIMENSION,
                   "a view does not fit its parent: image width is 0");
}

TEST(what_can_never_fit_is_refused_at_once)
{
    vx_graph graph = kit_graph();
    vx_image nv12 = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_NV12);
    vx_image luma = vxCreateImageFromChannel(kit_virtual(graph), VX_CHANNEL_Y);
    assert_not_created(kit_roi(formatless(graph), 8, KIT_WIDTH + 1), BAD, "not inside the 40x12");
    assert_not_created(vxCreateImageFromChannel(nv12, VX_CHANNEL_V), BAD, "NV12 has no plane");
    assert_not_created(vxCreateImageFromChannel(luma, VX_CHANNEL_Y), BAD, "has no channels");
    assert_not_created(vxCreateImageFromChannel(kit_virtual(graph), VX_CHANNEL_R), BAD,
                       "no format has a plane that holds CHANNEL_R alone");
}

TEST(a_dimensionless_image_has_no_rois_even_after_verification)
{
    vx_graph graph = kit_graph();
    vx_image parent = kit_virtual(graph);
    vx_image parents[] = {parent, vxCreateVirtualImage(graph, KIT_WIDTH, 0, VX_DF_IMAGE_U8),
                          vxCreateImageFromChannel(formatless(graph), VX_CHANNEL_U)};
    copy(graph, kit_image(0), parent);
    assert_ok(rvxCheckGraph(graph));
    for (size_t i = 0; i < ARRAY_COUNT(parents); i++)
        assert_not_created(kit_roi(parents[i], 0, 8), BAD, "needs a declared size to have an ROI");
}

TEST(a_view_cannot_settle_what_its_parent_leaves_open)
{
    vx_graph graph = kit_graph();
    vx_image parent = formatless(graph);
    vxNotNode(graph, u8_image(20, KIT_HEIGHT), kit_roi(parent, 0, 20));
    vxNotNode(graph, u8_image(20, KIT_HEIGHT), kit_roi(parent, 20, KIT_WIDTH));
    inverse_of(graph, parent, KIT_WIDTH, KIT_HEIGHT);
    assert_refused(rvxCheckGraph(graph), VX_ERROR_INVALID_GRAPH,
                   "not: output is a view, and cannot be written unless its parent has a declared "
                   "format");

    graph = kit_graph();
    parent = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_NV12);
    vxNotNode(graph, kit_image(0), vxCreateImageFromChannel(parent, VX_CHANNEL_Y));
    assert_refused(rvxCheckGraph(graph), VX_ERROR_INVALID_GRAPH, "its parent has a declared size");
}

TEST(a_view_needs_a_writer_for_its_parent)
{
    vx_graph graph = kit_graph();
    inverse_of(graph, kit_roi(formatless(graph), 0, 8), 8, KIT_HEIGHT);
    assert_refused(rvxCheckGraph(graph), VX_ERROR_INVALID_GRAPH, "but no node writes it");
}

TEST(a_view_that_does_not_fit_is_refused_after_a_scope_has_made_its_parent_real)
{
    vx_graph graph = kit_graph();
    vx_reference parent;
    rvx_scope scope = rvxCreateScope(test_context(), NULL);
    assert_ok(rvxAddStatement(scope, graph, "let v = copy(grid(8, 4, u8(x)))", NULL));
    assert_ok(rvxGetNamedObject(scope, graph, "v", (rvx_place_t){0}, vx_false_e, &parent));
    inverse_of(graph, vxCreateImageFromChannel((vx_image)parent, VX_CHANNEL_Y), 8, 4);
    assert_ok(rvxGetNamedObject(scope, graph, "v", (rvx_place_t){0}, vx_true_e, &parent));
    rvxReleaseScope(&scope);
    assert_refused(rvxCheckGraph(graph), BAD, "not: input has no size");
}

/* Tensors */

enum {
    COUNT = 4 * 3 * 2
};

static vx_tensor typeless(vx_graph graph)
{
    return vxCreateVirtualTensor(graph, 3, SIZES(4, 3, 2), VX_TYPE_INVALID, 0);
}

/* Each byte is its own index. */
static vx_tensor counting(vx_enum type, vx_size size, vx_int8 fixed_point)
{
    uint8_t bytes[2 * COUNT];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)i;
    vx_tensor tensor = vxCreateTensor(test_context(), 3, SIZES(4, 3, 2), type, fixed_point);
    assert_ok(vxCopyTensorPatch(tensor, 3, SIZES(0, 0, 0), SIZES(4, 3, 2),
                                SIZES(size, 4 * size, 12 * size), bytes, VX_WRITE_ONLY, HOST));
    return tensor;
}

TEST(a_view_of_a_tensor_takes_its_type_at_every_verification)
{
    static const struct {
        vx_enum type;
        vx_size size;
        vx_int8 fixed_point;
        uint8_t bytes[8]; /* of elements 17, 18, 21 and 22 */
    } cases[] = {
        {VX_TYPE_UINT8, 1, 0, {17, 18, 21, 22}},
        {VX_TYPE_INT16, 2, 8, {34, 35, 36, 37, 42, 43, 44, 45}},
    };
    vx_graph graph = kit_graph();
    vx_tensor parent = typeless(graph);
    vx_tensor outer = vxCreateTensorFromView(parent, 3, SIZES(1, 0, 1), SIZES(4, 3, 2));
    vx_tensor view = vxCreateTensorFromView(outer, 2, SIZES(0, 1), SIZES(2, 3));
    vx_node reader = copy(graph, view, NULL), writer = copy(graph, NULL, parent);
    assert_attribute(vxQueryTensor, view, VX_TENSOR_DATA_TYPE, vx_enum, VX_TYPE_INVALID);

    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        vx_size size = cases[i].size;
        vx_tensor input = counting(cases[i].type, size, cases[i].fixed_point);
        vx_tensor result =
            vxCreateTensor(test_context(), 2, SIZES(2, 2), cases[i].type, cases[i].fixed_point);
        assert_ok(vxSetParameterByIndex(writer, 0, REF(input)));
        assert_ok(vxSetParameterByIndex(reader, 1, REF(result)));
        assert_ok(vxProcessGraph(graph));
        assert_attribute(vxQueryTensor, view, VX_TENSOR_DATA_TYPE, vx_enum, cases[i].type);

        uint8_t bytes[8] = {0};
        assert_ok(vxCopyTensorPatch(result, 2, SIZES(0, 0), SIZES(2, 2), SIZES(size, 2 * size),
                                    bytes, VX_READ_ONLY, HOST));
        assert_memory_equal(bytes, cases[i].bytes, sizeof bytes);
    }
}

TEST(a_view_of_a_typeless_tensor_is_no_output)
{
    vx_graph graph = kit_graph();
    copy(graph, counting(VX_TYPE_UINT8, 1, 0),
         vxCreateTensorFromView(typeless(graph), 3, SIZES(0, 0, 0), SIZES(4, 3, 2)));
    assert_refused(rvxCheckGraph(graph), VX_ERROR_INVALID_GRAPH,
                   "cannot be written unless its parent has a declared element type");
}

TEST(images_of_a_typeless_tensor_are_checked_against_the_type_that_it_gets)
{
    vx_graph graph = kit_graph();
    vx_tensor parent = typeless(graph);
    vx_rectangle_t rect = {1, 0, 4, 3};
    assert_not_created(vxCreateImageObjectArrayFromTensor(parent, &rect, 2, 12, VX_DF_IMAGE_U1),
                       VX_ERROR_INVALID_FORMAT, "U001 images cannot hold");
    vx_object_array slices =
        vxCreateImageObjectArrayFromTensor(parent, &rect, 2, 12, VX_DF_IMAGE_U8);
    vx_image result =
        inverse_of(graph, ROI((vx_image)vxGetObjectArrayItem(slices, 1), 1, 2, 2, 3), 1, 1);
    vx_node writer = copy(graph, counting(VX_TYPE_INT16, 2, 0), parent);
    assert_refused(vxVerifyGraph(graph), VX_ERROR_INVALID_FORMAT,
                   "a view does not fit its parent: U008 images cannot hold INT16 elements");

    assert_ok(vxSetParameterByIndex(writer, 0, REF(counting(VX_TYPE_UINT8, 1, 0))));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(result), 255 - 22);
}
