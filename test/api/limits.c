/* Each limit, from both sides. Objects take no memory until they are used, and none here is. */
#include "api/objects.h"

#define assert_created(call) assert_ok(vxGetStatus((vx_reference)(call)))
#define assert_too_large(call, message) \
    assert_not_created(call, VX_ERROR_INVALID_DIMENSION, message)

static vx_object_array array_of(void *exemplar, vx_size count)
{
    return vxCreateObjectArray(test_context(), exemplar, count);
}

static vx_tensor tensor_of(vx_enum type, vx_size columns, vx_size rows)
{
    return vxCreateTensor(test_context(), 2, (vx_size[]){columns, rows}, type, 0);
}

TEST(images_and_remaps_have_limited_sides_and_pixels)
{
    vx_context context = test_context();
    assert_created(vxCreateImage(context, RVX_MAX_SIDE, 4096, RVX_DF_IMAGE_F32X3));
    assert_created(u8_image(4096, RVX_MAX_SIDE));
    assert_too_large(u8_image(RVX_MAX_SIDE + 1, 1), "image width is 262145, expected 1 to 262144");
    assert_too_large(u8_image(1, RVX_MAX_SIDE + 1), "image height is 262145, expected 1 to 262144");
    assert_too_large(u8_image(32768, 32769),
                     "image is 32768x32769, expected at most 1073741824 pixels");
    assert_too_large(u8_image(65536, 65536), "image is 65536x65536, expected at most");

    assert_created(vxCreateRemap(context, RVX_MAX_SIDE, 4096, 4096, RVX_MAX_SIDE));
    assert_too_large(vxCreateRemap(context, 1, RVX_MAX_SIDE + 1, 1, 1), "source height is 262145");
    assert_too_large(vxCreateRemap(context, 1, 1, 4097, RVX_MAX_SIDE), "remap is 4097x262144");
}

TEST(plain_data_has_limited_bytes)
{
    vx_context context = test_context();
    assert_created(tensor_of(VX_TYPE_UINT8, RVX_MAX_DATA_BYTES, 1));
    assert_too_large(tensor_of(VX_TYPE_UINT8, 1, RVX_MAX_DATA_BYTES + 1),
                     "tensor extent is 2146435073, expected 1 to 2146435072");
    assert_created(tensor_of(VX_TYPE_FLOAT32, 1 << 18, 2047));
    assert_too_large(
        tensor_of(VX_TYPE_FLOAT32, 1 << 18, 2048),
        "a {262144,2048} tensor of FLOAT32 is too large, expected at most 2146435072 bytes");

    assert_created(vxCreateArray(context, VX_TYPE_RECTANGLE, RVX_MAX_DATA_BYTES / 16));
    assert_too_large(vxCreateArray(context, VX_TYPE_RECTANGLE, RVX_MAX_DATA_BYTES / 16 + 1),
                     "array capacity is 134152193, expected 1 to 134152192");
    assert_too_large(vxCreateArray(context, VX_TYPE_RECTANGLE, (SIZE_MAX >> 4) + 2), "capacity");

    assert_created(vxCreateMatrix(context, VX_TYPE_INT32, RVX_MAX_SIDE, 2047));
    assert_too_large(vxCreateMatrix(context, VX_TYPE_INT32, RVX_MAX_SIDE, 2048),
                     "matrix size in bytes is 2147483648, expected 1 to 2146435072");

    vx_enum largest = vxRegisterUserStruct(context, RVX_MAX_DATA_BYTES);
    assert_created(vxCreateArray(context, largest, 1));
    assert_too_large(vxCreateArray(context, largest, 2), "array capacity is 2, expected 1 to 1");
    assert_int_equal(vxRegisterUserStruct(context, RVX_MAX_DATA_BYTES + 1), VX_TYPE_INVALID);
    assert_contains(log_text(), "struct size is 2146435073, expected 1 to 2146435072");
}

TEST(tables_have_limited_entries)
{
    vx_context context = test_context();
    assert_created(vxCreateLUT(context, VX_TYPE_INT16, RVX_MAX_LUT_ENTRIES));
    assert_too_large(vxCreateLUT(context, VX_TYPE_INT16, RVX_MAX_LUT_ENTRIES + 1),
                     "lut count is 1073217537, expected 1 to 1073217536");
    assert_created(vxCreateDistribution(context, RVX_MAX_DISTRIBUTION_BINS, 0, UINT32_MAX));
    assert_too_large(vxCreateDistribution(context, RVX_MAX_DISTRIBUTION_BINS + 1, 0, UINT32_MAX),
                     "bin count is 1048577, expected 1 to 1048576");
}

TEST(a_pyramid_is_limited_by_its_largest_level_and_by_their_sum)
{
    vx_context context = test_context();
    assert_created(vxCreatePyramid(context, 16, 2, 1, 1, VX_DF_IMAGE_U8));
    assert_too_large(vxCreatePyramid(context, 17, 2, 1, 1, VX_DF_IMAGE_U8),
                     "pyramid level 16 is 65536x65536, expected at most 262144 a side and");
    assert_too_large(vxCreatePyramid(context, 256, 3e38f, 9, 9, VX_DF_IMAGE_U8), "level 255");
    assert_too_large(vxCreatePyramid(context, 257, 1, 1, 1, VX_DF_IMAGE_U8),
                     "level count is 257, expected 1 to 256");
    assert_created(vxCreatePyramid(context, 64, 1, 32768, 32768, VX_DF_IMAGE_U8));
    assert_too_large(vxCreatePyramid(context, 65, 1, 32768, 32768, VX_DF_IMAGE_U8),
                     "pyramid holds 69793218560 bytes in all, expected at most 68719476736");
}

TEST(sizes_multiply_through_containers)
{
    vx_context context = test_context();
    vx_image gib = u8_image(32768, 32768);
    assert_created(array_of(gib, 64));
    assert_too_large(array_of(gib, 65), "holds 69793218560 bytes in all");
    assert_too_large(array_of(tensor_of(VX_TYPE_INT16, 1 << 29, 1), 65), "holds 69793218560 bytes");
    assert_created(vxCreateDelay(context, (vx_reference)array_of(gib, 8), 8));
    assert_too_large(vxCreateDelay(context, (vx_reference)array_of(gib, 13), 5),
                     "delay holds 69793218560 bytes in all");

    vx_pyramid pyramid = vxCreatePyramid(context, 16, VX_SCALE_PYRAMID_HALF, 1, 1, VX_DF_IMAGE_U8);
    vx_reference pyramids = (vx_reference)array_of(pyramid, 64);
    assert_created(vxCreateDelay(context, pyramids, 64));
    assert_too_large(vxCreateDelay(context, pyramids, 65),
                     "delay holds 66560 objects in all, expected at most 65536");
    assert_too_large(array_of(pyramid, RVX_MAX_CONTAINER_ITEMS + 1),
                     "count is 65537, expected 1 to 65536");
    assert_too_large(vxCreateDelay(context, pyramids, (SIZE_MAX >> 10) + 2), "delay count is");
}

static void replicate_not(vx_graph graph, vx_object_array from, vx_object_array to)
{
    vx_node node = vxNotNode(graph, (vx_image)vxGetObjectArrayItem(from, 0),
                             (vx_image)vxGetObjectArrayItem(to, 0));
    assert_ok(vxReplicateNode(graph, node, (vx_bool[]){true, true}, 2));
}

TEST(inferred_objects_have_the_same_limits)
{
    vx_graph graph = vxCreateGraph(test_context());
    vx_tensor open = vxCreateVirtualTensor(graph, 2, (vx_size[]){0, 0}, VX_TYPE_UINT8, 0);
    vxTensorAddNode(graph, tensor_of(VX_TYPE_UINT8, 65536, 1), tensor_of(VX_TYPE_UINT8, 1, 65536),
                    VX_CONVERT_POLICY_WRAP, open);
    assert_refused(rvxCheckGraph(graph), VX_ERROR_INVALID_DIMENSION,
                   "a {65536,65536} tensor of UINT8 is too large");

    graph = vxCreateGraph(test_context());
    vx_reference image = (vx_reference)vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
    vx_object_array images = vxCreateVirtualObjectArray(graph, image, 65);
    vxNotNode(graph, u8_image(32768, 32768), (vx_image)vxGetObjectArrayItem(images, 0));
    assert_refused(rvxCheckGraph(graph), VX_ERROR_INVALID_DIMENSION, "holds 69793218560 bytes");
}

TEST(a_graph_has_limited_nodes)
{
    vx_graph graph = vxCreateGraph(test_context());
    vx_kernel kernel = vxGetKernelByEnum(test_context(), VX_KERNEL_NOT);
    for (int i = 0; i < RVX_MAX_GRAPH_NODES; i++)
        assert_created(vxCreateGenericNode(graph, kernel));
    assert_not_created(vxCreateGenericNode(graph, kernel), VX_ERROR_NO_RESOURCES,
                       "the graph would have 65537 nodes, expected at most 65536");
}

TEST(replicas_count_as_nodes)
{
    vx_graph graph = vxCreateGraph(test_context());
    vx_object_array inputs = array_of(u8_image(1, 1), 4096);
    for (int i = 0; i < 16; i++)
        replicate_not(graph, inputs, array_of(u8_image(1, 1), 4096));
    assert_ok(rvxCheckGraph(graph));
    vxNotNode(graph, u8_image(1, 1), u8_image(1, 1));
    assert_refused(rvxCheckGraph(graph), VX_ERROR_NO_RESOURCES, "would have 65537 nodes");
}
