/* What verification infers and refuses, and its words for each fault. None of it needs a device. */
#include "api/graph_kit.h"

static void assert_check_logs(vx_graph graph, vx_status status, const char *message)
{
    assert_status(rvxCheckGraph(graph), status);
    assert_string_equal(log_text(), scratch_printf("%s\n", message));
    assert_false(vxIsGraphVerified(graph));
}

static vx_image grey(const char *name)
{
    return kit_named(name, VX_DF_IMAGE_U8);
}

TEST(an_empty_graph_is_refused)
{
    assert_check_logs(kit_graph(), VX_ERROR_INVALID_GRAPH, "the graph has no nodes");
}

TEST(a_wrong_format_is_named_with_what_would_work)
{
    vx_graph graph = kit_graph();
    vxEqualizeHistNode(graph, kit_named("frame", VX_DF_IMAGE_RGB), grey("out"));
    assert_check_logs(
        graph, VX_ERROR_INVALID_FORMAT,
        "equalize_histogram: input 'frame' is RGB2, expected U008; extract a channel first");
}

TEST(a_wrong_size_names_the_parameter_at_fault)
{
    vx_graph graph = kit_graph();
    vx_node node = vxBox3x3Node(graph, grey("in"), kit_roi(grey("out"), 0, 8));
    assert_check_logs(graph, VX_ERROR_INVALID_DIMENSION,
                      "box_3x3: output is 8x12, expected 40x12 like input");

    vx_int32 parameter;
    assert_ok(vxQueryNode(node, RVX_NODE_FAILED_PARAMETER, &parameter, sizeof parameter));
    assert_int_equal(parameter, 1);
}

TEST(a_wrong_choice_lists_the_right_ones)
{
    vx_graph graph = kit_graph();
    vxAddNode(graph, grey("a"), grey("b"), VX_NORM_L1, grey("sum"));
    assert_check_logs(graph, VX_ERROR_INVALID_VALUE,
                      "add: policy is NORM_L1, expected WRAP or SATURATE");
}

TEST(a_required_parameter_must_be_set)
{
    vx_graph graph = kit_graph();
    vxBox3x3Node(graph, NULL, grey("out"));
    assert_check_logs(graph, VX_ERROR_NOT_SUFFICIENT, "box_3x3: input is missing");
}

TEST(a_virtual_input_must_be_written)
{
    vx_graph graph = kit_graph();
    vxBox3x3Node(graph, kit_virtual(graph), grey("out"));
    assert_check_logs(graph, VX_ERROR_INVALID_GRAPH,
                      "box_3x3: input is virtual, but no node writes it");
}

TEST(a_virtual_object_stays_in_its_graph)
{
    vx_graph graph = kit_graph();
    vxBox3x3Node(graph, grey("in"), kit_virtual(kit_graph()));
    assert_check_logs(graph, VX_ERROR_INVALID_SCOPE,
                      "box_3x3: output is a virtual object of another graph");
}

TEST(a_new_graph_does_not_inherit_the_virtual_objects_of_a_released_one)
{
    /* Enough of them for the allocator to use an address again. */
    for (int i = 0; i < 20; i++) {
        vx_graph graph = kit_graph();
        vx_image orphan = kit_virtual(graph), in = kit_image(0);
        assert_ok(vxReleaseGraph(&graph));
        graph = kit_graph();
        vxNotNode(graph, in, orphan);
        assert_status(vxVerifyGraph(graph), VX_ERROR_INVALID_SCOPE);
    }
}

TEST(a_copy_of_a_graph_can_use_virtual_objects_of_its_own)
{
    vx_graph copy = rvxCopyGraph(kit_graph());
    vx_image inverse = kit_virtual(copy), out = kit_image(0);
    vxNotNode(copy, kit_image(200), inverse);
    vxAddNode(copy, inverse, inverse, VX_CONVERT_POLICY_WRAP, out);
    assert_ok(vxProcessGraph(copy));
    assert_int_equal(kit_value(out), 110);
}

TEST(a_uniform_image_cannot_be_written)
{
    vx_graph graph = kit_graph();
    vxBox3x3Node(graph, grey("in"),
                 vxCreateUniformImage(test_context(), KIT_WIDTH, KIT_HEIGHT, VX_DF_IMAGE_U8,
                                      &(vx_pixel_value_t){.U8 = 1}));
    assert_check_logs(graph, VX_ERROR_INVALID_PARAMETERS,
                      "box_3x3: output is a uniform image, which cannot be written");
}

TEST(the_second_writer_is_at_fault)
{
    vx_graph graph = kit_graph();
    vx_image out = grey("out");
    vxNotNode(graph, grey("a"), out);
    vxBox3x3Node(graph, grey("b"), out);
    assert_check_logs(
        graph, VX_ERROR_MULTIPLE_WRITERS,
        "box_3x3: output 'out' is also written by not; an object can have only one writer");
}

TEST(regions_may_have_a_writer_each_unless_they_overlap)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_roi(grey("in"), 0, 10), out = grey("out");
    vxNotNode(graph, in, kit_roi(out, 0, 10));
    vxBox3x3Node(graph, in, kit_roi(out, 19, 29));
    vx_node third = vxBox3x3Node(graph, in, kit_roi(out, 29, 39));
    assert_ok(rvxCheckGraph(graph));

    assert_ok(vxSetParameterByIndex(third, 1, (vx_reference)kit_roi(out, 9, 19)));
    assert_check_logs(
        graph, VX_ERROR_MULTIPLE_WRITERS,
        "box_3x3: output overlaps an object written by not; an object can have only one writer");
}

static vx_image tile(vx_image image, vx_uint32 x, vx_uint32 y)
{
    return vxCreateImageFromROI(image, &(vx_rectangle_t){x, y, x + 4, y + 4});
}

/* A node that reads a tile and writes its source is a cycle only if the two are linked. */
TEST(each_of_many_regions_is_linked_to_just_what_overlaps_it)
{
    enum {
        ACROSS = 9,
        TILES = ACROSS * ACROSS
    };
    vx_image mosaic = vxCreateImage(test_context(), 8 * ACROSS, 8 * ACROSS, VX_DF_IMAGE_IYUV);
    vx_image chroma = vxCreateImageFromChannel(mosaic, VX_CHANNEL_U), sources[TILES];
    vx_graph graph = kit_graph();
    for (int i = 0; i < TILES; i++) {
        sources[i] = vxCreateImage(test_context(), 4, 4, VX_DF_IMAGE_U8);
        vxNotNode(graph, sources[i], tile(chroma, i % ACROSS * 4, i / ACROSS * 4));
    }
    /* In chroma this is (14,22)-(18,26), which is in columns 3 and 4 of rows 5 and 6. */
    vx_image part = vxCreateImageFromROI(mosaic, &(vx_rectangle_t){28, 44, 36, 52});
    for (int i = 0; i < TILES; i++) {
        int x = i % ACROSS, y = i / ACROSS;
        bool is_under = (x == 3 || x == 4) && (y == 5 || y == 6);
        vx_node reader = vxChannelExtractNode(graph, part, VX_CHANNEL_U, sources[i]);
        assert_status(rvxCheckGraph(graph), is_under ? VX_ERROR_INVALID_GRAPH : VX_SUCCESS);
        assert_ok(vxRemoveNode(&reader));

        vx_node writer = vxNotNode(graph, sources[0], tile(chroma, x * 4, y * 4));
        assert_status(rvxCheckGraph(graph), VX_ERROR_MULTIPLE_WRITERS);
        assert_ok(vxRemoveNode(&writer));
    }
}

TEST(a_level_and_its_pyramid_cannot_both_be_written)
{
    vx_graph graph = kit_graph();
    vx_pyramid pyramid =
        vxCreatePyramid(test_context(), 2, 0.5F, KIT_WIDTH, KIT_HEIGHT, VX_DF_IMAGE_U8);
    vxBox3x3Node(graph, grey("a"), vxGetPyramidLevel(pyramid, 0));
    vx_kernel kernel = vxAddUserKernel(test_context(), "test.pyramid", -1, kit_increment, 2,
                                       kit_like_input, NULL, NULL);
    KIT_NODE(graph, kit_finish_kernel(kernel, VX_TYPE_PYRAMID), grey("b"), pyramid);
    assert_status(rvxCheckGraph(graph), VX_ERROR_MULTIPLE_WRITERS);
}

TEST(a_cycle_is_one_fault)
{
    vx_graph graph = kit_graph();
    vx_image a = grey("a"), b = kit_virtual(graph), c = kit_virtual(graph);
    vxNotNode(graph, c, a);
    vxBox3x3Node(graph, a, b);
    vxNotNode(graph, b, c);
    assert_check_logs(
        graph, VX_ERROR_INVALID_GRAPH,
        "box_3x3: input 'a' depends on this node's own output; a cycle needs a delay");
}

TEST(a_node_cannot_read_a_region_that_it_writes)
{
    vx_graph graph = kit_graph();
    vx_image image = grey("image");
    vxBox3x3Node(graph, kit_roi(image, 0, 20), kit_roi(image, 19, 39));
    assert_check_logs(graph, VX_ERROR_INVALID_GRAPH,
                      "box_3x3: input depends on this node's own output; a cycle needs a delay");
}

TEST(every_fault_is_logged_but_not_what_follows_from_one)
{
    vx_graph graph = kit_graph();
    vx_image unknown = kit_virtual(graph);
    vxEqualizeHistNode(graph, kit_named("deep", VX_DF_IMAGE_S16), unknown);
    vxBox3x3Node(graph, unknown, grey("out"));
    vxBox3x3Node(graph, grey("in"), kit_named("colour", VX_DF_IMAGE_RGB));
    assert_check_logs(
        graph, VX_ERROR_INVALID_FORMAT,
        "equalize_histogram: input 'deep' is S016, expected U008; convert its depth first\n"
        "box_3x3: output 'colour' is RGB2, expected U008");
}

TEST(virtual_images_are_inferred_again_for_new_arguments)
{
    vx_graph graph = kit_graph();
    vx_image inferred = kit_virtual(graph);
    vx_node node = vxBox3x3Node(graph, grey("in"), inferred);
    for (vx_uint32 width = 8; width <= 9; width++) {
        assert_ok(vxSetParameterByIndex(node, 0, (vx_reference)kit_roi(grey("in"), 0, width)));
        assert_ok(rvxCheckGraph(graph));
        vx_uint32 actual;
        assert_ok(vxQueryImage(inferred, VX_IMAGE_WIDTH, &actual, sizeof actual));
        assert_int_equal(actual, width);
    }
}

TEST(valid_regions_shrink_along_a_long_chain_until_they_are_empty)
{
    vx_graph graph = kit_graph();
    vx_image out = grey("out"), next = out;
    for (int i = 0; i < 20000; i++) {
        vx_image previous = kit_virtual(graph);
        vxBox3x3Node(graph, previous, next);
        next = previous;
    }
    vx_image early = grey("early");
    vxBox3x3Node(graph, next, early);
    vxBox3x3Node(graph, grey("in"), next);
    assert_ok(rvxCheckGraph(graph));

    assert_valid_region(early, (vx_rectangle_t){2, 2, KIT_WIDTH - 2, KIT_HEIGHT - 2});
    vx_rectangle_t valid;
    assert_ok(vxGetValidRegionImage(out, &valid));
    assert_int_equal(valid.start_x, valid.end_x);
    assert_int_equal(valid.start_y, valid.end_y);
}

TEST(setting_a_parameter_checks_its_index_and_type)
{
    vx_node node = vxAddNode(kit_graph(), grey("a"), grey("b"), VX_CONVERT_POLICY_WRAP, grey("c"));
    vx_scalar real = vxCreateScalar(test_context(), VX_TYPE_FLOAT32, &(float){1});

    assert_status(vxSetParameterByIndex(node, 4, (vx_reference)real), VX_ERROR_INVALID_VALUE);
    assert_status(vxSetParameterByIndex(node, 3, (vx_reference)real), VX_ERROR_INVALID_TYPE);
    assert_status(vxSetParameterByIndex(node, 2, (vx_reference)real), VX_ERROR_INVALID_TYPE);
    assert_status(vxSetParameterByIndex(node, 2, NULL), VX_ERROR_INVALID_REFERENCE);
    assert_string_equal(log_text(), "add: there is no parameter 4; the last is 3\n"
                                    "add: out is of type scalar, expected image\n"
                                    "add: policy is FLOAT32, expected ENUM\n"
                                    "add: policy needs a data object\n");
}

TEST(replicated_parameters_are_first_items_of_equal_containers)
{
    vx_graph graph = kit_graph();
    vx_object_array two = vxCreateObjectArray(test_context(), (vx_reference)grey(""), 2);
    vx_object_array three = vxCreateObjectArray(test_context(), (vx_reference)grey(""), 3);
    vx_node node = vxBox3x3Node(graph, (vx_image)vxGetObjectArrayItem(two, 1),
                                (vx_image)vxGetObjectArrayItem(three, 0));
    vx_bool both[] = {vx_true_e, vx_true_e};
    assert_status(vxReplicateNode(graph, node, both, 2), VX_ERROR_NOT_COMPATIBLE);
    assert_ok(vxSetParameterByIndex(node, 0, vxGetObjectArrayItem(two, 0)));
    assert_status(vxReplicateNode(graph, node, both, 2), VX_FAILURE);
    assert_ok(vxReplicateNode(graph, node, (vx_bool[]){vx_true_e, vx_false_e}, 2));
    assert_check_logs(
        graph, VX_ERROR_MULTIPLE_WRITERS,
        "box_3x3: input is replicated, but is not item 0 of a pyramid or object array\n"
        "box_3x3: output is one of 3 items, expected 2\n"
        "box_3x3: output would be written by every replica; replicate it too");
}

TEST(a_node_that_could_not_be_created_is_not_forgotten)
{
    for (int is_generic = 0; is_generic < 2; is_generic++) {
        vx_graph graph = kit_graph();
        vxNotNode(graph, kit_image(0), kit_image(0));
        assert_ok(vxVerifyGraph(graph));
        if (is_generic)
            vxCreateGenericNode(graph, vxGetKernelByName(test_context(), "absent"));
        else
            vxNotNode(graph, vxCreateImage(test_context(), 0, 0, VX_DF_IMAGE_U8), kit_image(0));
        assert_refused(vxProcessGraph(graph), VX_ERROR_INVALID_NODE, "could not be created");
    }
}

TEST(choosing_a_target_asks_for_a_new_verification)
{
    vx_graph graph = kit_graph();
    vx_node node = vxNotNode(graph, kit_image(0), kit_image(0));
    assert_ok(vxVerifyGraph(graph));
    assert_ok(vxSetNodeTarget(node, VX_TARGET_ANY, NULL));
    assert_false(vxIsGraphVerified(graph));
}
