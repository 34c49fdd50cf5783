/* User kernels that are whole OpenCL kernels. */
#include <string.h>

#include "api/device_kit.h"

static void run_between_built_in_nodes(void)
{
    codes[0] = (struct code){.kernel = add_step};
    vx_graph graph = kit_graph();
    vx_image input = kit_image(0), before = between(graph), after = between(graph),
             output = kit_image(0);
    const uint8_t *in = scramble(input, 0, 1);
    vxNotNode(graph, input, before);
    ADD_NODE(graph, 0, "io", before, after);
    vxNotNode(graph, after, output);
    assert_ok(vxProcessGraph(graph));

    const uint8_t *out = pixels_of(output, 1);
    for (int i = 0; i < PIXELS; i++)
        assert_int_equal(out[i], (uint8_t)(in[i] - 1));
    assert_int_equal(kit_launches(graph), 3);
}

TEST(a_whole_kernel_is_one_launch_among_the_others)
{
    under_both_schedules(run_between_built_in_nodes);
}

TEST(pixels_that_a_whole_kernel_leaves_out_of_a_virtual_image_are_zero)
{
    codes[0] = (struct code){.kernel = add_step};
    codes[1] = (struct code){.kernel = {ADD_SOURCE(STEP), "add", "-DSTEP=1", {8, 1}, {8, 1}}};
    vx_graph graph = kit_graph();
    vx_image images[] = {kit_image(100), between(graph), between(graph), between(graph),
                         kit_image(0)};
    vxNotNode(graph, images[0], images[1]);
    ADD_NODE(graph, 0, "io", images[1], images[2]);
    ADD_NODE(graph, 1, "io", images[2], images[3]);
    vxNotNode(graph, images[3], images[4]);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(kit_roi(images[4], 8, KIT_WIDTH)), 255);
}

TEST(elements_that_a_whole_kernel_leaves_out_of_a_view_keep_their_values)
{
    static const char source[] = "kernel void k(PLANE_ARG(out)) { SCALAR(int, out) = 9; }";
    codes[0] = (struct code){.kernel = {source, "k", NULL, {1}, {1}}};
    vx_size zero[] = {0, 0}, start[] = {1, 0}, dims[] = {3, 2}, strides[] = {4, 12};
    int32_t all[] = {1, 2, 3, 4, 5, 6};
    vx_enum host = VX_MEMORY_TYPE_HOST;
    vx_tensor tensor = vxCreateTensor(test_context(), 2, dims, VX_TYPE_INT32, 0);
    assert_ok(vxCopyTensorPatch(tensor, 2, zero, dims, strides, all, VX_WRITE_ONLY, host));
    vx_graph graph = kit_graph();
    ADD_NODE(graph, 0, "o", vxCreateTensorFromView(tensor, 2, start, dims));
    assert_ok(vxProcessGraph(graph));
    assert_ok(vxCopyTensorPatch(tensor, 2, zero, dims, strides, all, VX_READ_ONLY, host));
    assert_memory_equal(all, ((int32_t[]){1, 9, 3, 4, 5, 6}), sizeof all);
}

TEST(new_source_or_options_take_effect_and_the_strings_are_copied)
{
    char source[] = ADD_SOURCE(STEP * 1), options[] = "-DSTEP=1";
    codes[0] = (struct code){.kernel = add_step};
    codes[0].kernel.source = source;
    codes[0].kernel.options = options;
    vx_graph graph = kit_graph();
    vx_image output = kit_image(0);
    ADD_NODE(graph, 0, "io", kit_roi(kit_image(10), 3, 30), kit_roi(output, 5, 32));

    char *factor = strchr(source, '*') + 2, *step = strchr(options, '1');
    static const char changes[][2] = {{'1', '1'}, {'1', '2'}, {'3', '2'}};
    for (size_t i = 0; i < ARRAY_COUNT(changes); i++) {
        *factor = changes[i][0];
        *step = changes[i][1];
        assert_ok(vxVerifyGraph(graph));
        *factor = *step = '?';
        assert_ok(vxProcessGraph(graph));
        assert_int_equal(kit_value(kit_roi(output, 5, 32)),
                         10 + (changes[i][0] - '0') * (changes[i][1] - '0'));
    }
    assert_int_equal(kit_value(kit_roi(output, 0, 5)), 0);
    assert_int_equal(kit_value(kit_roi(output, 32, KIT_WIDTH)), 0);
}

TEST(a_whole_kernel_takes_planes_tensors_arrays_and_scalars)
{
    codes[0] = (struct code){
        .kernel = {
            "kernel void mix_all(PLANE_ARG(y), PLANE_ARG(uv), PLANE_ARG(bias), PLANE_ARG(sums),\n"
            "                    PLANE_ARG(list), PLANE_ARG(count)) {\n"
            "    for (int i = 0; i < 4; i++)\n"
            "        ARRAY_ITEMS(int, PLANE(list))[i] = ROW(int, PLANE(sums), 0)[i] +=\n"
            "            ROW(uchar, PLANE(y), 1)[i] + ROW(uchar, PLANE(uv), 1)[i] + SCALAR(char, bias);\n"
            "    SCALAR(int, count) = ARRAY_LENGTH(PLANE(list)) = 4;\n"
            "}\n",
            "mix_all",
            NULL,
            {1},
            {1}}};
    vx_context context = test_context();
    vx_graph graph = kit_graph();
    vx_image image = kit_named("", VX_DF_IMAGE_NV12);
    const uint8_t *luma = scramble(image, 0, 1), *chroma = scramble(image, 1, 2);
    vx_size zero[] = {0, 0}, start[] = {1, 0}, dims[] = {3, 2}, strides[] = {4, 12};
    vx_tensor tensor = vxCreateTensor(context, 2, dims, VX_TYPE_INT32, 0);
    vx_array list = vxCreateArray(context, VX_TYPE_INT32, 8);
    vx_scalar count = vxCreateScalar(context, VX_TYPE_INT32, &(int32_t){0});
    ADD_NODE(graph, 0, "iiiboo", image, NULL, vxCreateScalar(context, VX_TYPE_INT8, &(int8_t){-7}),
             vxCreateTensorFromView(tensor, 2, start, dims), list, count);
    assert_ok(vxProcessGraph(graph));
    assert_ok(vxProcessGraph(graph));

    int32_t sums[2][3], items[4], length;
    assert_ok(
        vxCopyTensorPatch(tensor, 2, zero, dims, strides, sums, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    assert_ok(
        vxCopyArrayRange(list, 0, 4, sizeof *items, items, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    assert_ok(vxCopyScalar(count, &length, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    for (int i = 0; i < 4; i++) {
        assert_int_equal(items[i], 2 * (luma[KIT_WIDTH + i] + chroma[KIT_WIDTH + i] - 7));
        assert_int_equal(sums[i / 2][1 + i % 2], items[i]);
        assert_int_equal(sums[i / 2][0], 0);
    }
    assert_int_equal(length, 4);
}

TEST(a_replicated_node_is_generated_and_launched_for_each_item)
{
    codes[0] = (struct code){.kernel = add_step};
    vx_graph graph = kit_graph();
    vx_reference model = (vx_reference)kit_image(0);
    vx_object_array inputs = vxCreateObjectArray(test_context(), model, 2),
                    outputs = vxCreateObjectArray(test_context(), model, 2);
    assert_ok(kit_fill((vx_image)vxGetObjectArrayItem(inputs, 1), 40));
    ADD_NODE(graph, 0, "io", vxGetObjectArrayItem(inputs, 0), vxGetObjectArrayItem(outputs, 0));
    assert_ok(vxReplicateNode(graph, codes[0].node, (vx_bool[]){true, true}, 2));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value((vx_image)vxGetObjectArrayItem(outputs, 0)), 1);
    assert_int_equal(kit_value((vx_image)vxGetObjectArrayItem(outputs, 1)), 41);
    assert_int_equal(kit_launches(graph), 2);
}

TEST(the_validator_infers_outputs_and_their_valid_regions_for_each_frame)
{
    vx_graph graph = kit_graph();
    vx_image input = kit_image(7), open = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT),
             output = kit_image(0);
    vx_kernel kernel =
        rvxAddDeviceKernel(test_context(), "test.shrink", VX_KERNEL_BASE(VX_ID_USER, 1), generate,
                           2, kit_like_input_less_a_column);
    codes[0] = (struct code){.kernel = add_step};
    codes[0].node = KIT_NODE(graph, kit_finish_kernel(kernel, VX_TYPE_IMAGE), input, open);
    vxNotNode(graph, open, output);

    for (vx_uint32 left = 0; left < 4; left += 3) {
        assert_ok(vxSetImageValidRectangle(input, &(vx_rectangle_t){left, 0, 20, 10}));
        assert_ok(vxProcessGraph(graph));
        assert_valid_region(output, (vx_rectangle_t){left + 1, 0, 20, 10});
        assert_int_equal(kit_value(output), 255 - 8);
    }
}

TEST(a_whole_kernel_reads_the_other_flat_objects_as_the_manual_says)
{
    codes[0] = (struct code){
        .kernel = {
            "kernel void k(PLANE_ARG(m), PLANE_ARG(c), PLANE_ARG(d), PLANE_ARG(t), PLANE_ARG(r),\n"
            "              PLANE_ARG(out)) {\n"
            "    global uchar *out = ROW(uchar, PLANE(out), 0);\n"
            "    out[0] = ROW(int, PLANE(m), 0)[5];\n"
            "    out[1] = ROW(short, PLANE(c), 0)[1];\n"
            "    out[2] = ROW(uint, PLANE(d), 0)[2];\n"
            "    out[3] = ROW(int, PLANE(t), 0)[1];\n"
            "    out[4] = ROW(float2, PLANE(r), 1)[0].y;\n"
            "}\n",
            "k",
            NULL,
            {1},
            {1}}};
    vx_context context = test_context();
    vx_enum write = VX_WRITE_ONLY, host = VX_MEMORY_TYPE_HOST;
    int32_t words[] = {10, 11, 12, 13, 14, 15};
    vx_matrix matrix = vxCreateMatrix(context, VX_TYPE_INT32, 3, 2);
    vx_convolution convolution = vxCreateConvolution(context, 3, 3);
    vx_distribution bins = vxCreateDistribution(context, 6, 0, 6);
    vx_threshold range =
        vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_RANGE, VX_DF_IMAGE_U8, VX_DF_IMAGE_U8);
    vx_remap remap = vxCreateRemap(context, 9, 9, 1, 2);
    assert_ok(vxCopyMatrix(matrix, words, write, host));
    assert_ok(vxCopyConvolutionCoefficients(convolution, (int16_t[9]){20, 21}, write, host));
    assert_ok(vxCopyDistribution(bins, words, write, host));
    assert_ok(vxCopyThresholdRange(range, &(vx_pixel_value_t){.U8 = 30},
                                   &(vx_pixel_value_t){.U8 = 31}, write, host));
    assert_ok(vxCopyRemapPatch(remap, &(vx_rectangle_t){0, 0, 1, 2}, 8, (float[]){1, 2, 3, 4},
                               VX_TYPE_COORDINATES2DF, write, host));

    vx_graph graph = kit_graph();
    vx_image output = kit_image(0);
    ADD_NODE(graph, 0, "iiiiio", matrix, convolution, bins, range, remap, output);
    assert_ok(vxProcessGraph(graph));
    assert_memory_equal(pixels_of(output, 1), ((uint8_t[]){15, 21, 12, 31, 4}), 5);
}

/* A copy of all that was counted would run far beyond both arrays. */
TEST(a_length_above_the_capacity_counts_as_the_capacity)
{
    codes[0] = (struct code){
        .kernel = {"kernel void count(PLANE_ARG(list)) { ARRAY_LENGTH(PLANE(list)) = 1 << 26; }",
                   "count", .work_items = {1}, .group_size = {1}}};
    vx_graph graph = kit_graph();
    vx_array list = vxCreateArray(test_context(), VX_TYPE_KEYPOINT, 10);
    vx_array copy = vxCreateArray(test_context(), VX_TYPE_KEYPOINT, 10);
    ADD_NODE(graph, 0, "o", list);
    vxCopyNode(graph, (vx_reference)list, (vx_reference)copy);
    assert_ok(vxProcessGraph(graph));
    vx_size length;
    assert_ok(vxQueryArray(copy, VX_ARRAY_NUMITEMS, &length, sizeof length));
    assert_int_equal(length, 10);
}
