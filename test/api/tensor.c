#include <string.h>

#include "api/graph_kit.h"
#include "api/objects.h"

#define SIZES(...) ((const vx_size[]){__VA_ARGS__})
#define WRAP       VX_CONVERT_POLICY_WRAP

/* Most tensors here are {4,3,2} bytes. */
enum {
    COUNT = 24
};
static const vx_size dims[] = {4, 3, 2}, packed[] = {1, 4, 12};

static vx_status copy_all(vx_tensor tensor, uint8_t *bytes, vx_enum usage)
{
    return vxCopyTensorPatch(tensor, 3, SIZES(0, 0, 0), dims, packed, bytes, usage, HOST);
}

static vx_tensor zeros(void)
{
    return vxCreateTensor(test_context(), 3, dims, VX_TYPE_UINT8, 0);
}

/* Each element is its own index. */
static vx_tensor counting(void)
{
    uint8_t bytes[COUNT];
    for (int i = 0; i < COUNT; i++)
        bytes[i] = i;
    vx_tensor tensor = zeros();
    assert_ok(copy_all(tensor, bytes, VX_WRITE_ONLY));
    return tensor;
}

static vx_tensor slice(vx_tensor tensor, vx_size z)
{
    return vxCreateTensorFromView(tensor, 3, SIZES(0, 0, z), SIZES(4, 3, z + 1));
}

static int element(vx_tensor tensor, int index)
{
    uint8_t bytes[COUNT];
    assert_ok(copy_all(tensor, bytes, VX_READ_ONLY));
    return bytes[index];
}

TEST(an_impossible_tensor_is_refused)
{
    vx_context context = test_context();
    assert_not_created(vxCreateTensor(context, 7, SIZES(1, 1, 1, 1, 1, 1, 1), VX_TYPE_UINT8, 0),
                       VX_ERROR_INVALID_DIMENSION, "tensor dimension count is 7, expected 1 to 6");
    assert_not_created(vxCreateTensor(context, 2, SIZES(4, 0), VX_TYPE_UINT8, 0),
                       VX_ERROR_INVALID_DIMENSION, "tensor extent is 0");
    assert_not_created(
        vxCreateTensor(context, 4, SIZES(65536, 65536, 65536, 65536), VX_TYPE_INT64, 0),
        VX_ERROR_INVALID_DIMENSION, "is too large");
    assert_not_created(vxCreateTensor(context, 3, dims, VX_TYPE_FLOAT64, 0), VX_ERROR_INVALID_TYPE,
                       "tensor type is FLOAT64");
    assert_not_created(vxCreateTensor(context, 3, dims, VX_TYPE_INT8, 9), VX_ERROR_INVALID_VALUE,
                       "fixed point position is 9, expected 0 to 8");
}

TEST(a_patch_takes_any_strides_that_keep_elements_apart)
{
    vx_tensor tensor = counting();
    const vx_size start[] = {1, 1, 0}, end[] = {3, 3, 2};
    uint8_t bytes[16] = {0};
    assert_ok(vxCopyTensorPatch(tensor, 3, start, end, SIZES(2, 4, 8), bytes, VX_READ_ONLY, HOST));
    assert_memory_equal(bytes, ((uint8_t[]){5, 0, 6, 0, 9, 0, 10, 0, 17, 0, 18, 0, 21, 0, 22, 0}),
                        16);

    assert_refused(
        vxCopyTensorPatch(tensor, 3, start, end, SIZES(1, 2, 3), bytes, VX_READ_ONLY, HOST),
        VX_ERROR_INVALID_PARAMETERS, "a stride of 3 bytes does not suit dimension 2");
    assert_refused(
        vxCopyTensorPatch(tensor, 3, start, SIZES(3, 4, 2), packed, bytes, VX_READ_ONLY, HOST),
        VX_ERROR_INVALID_PARAMETERS,
        "range 1 to 4 of dimension 1 is empty, or not inside the {4,3,2} tensor");
}

TEST(a_view_of_a_view_maps_its_parents_elements)
{
    vx_tensor tensor = counting();
    vx_tensor view = vxCreateTensorFromView(slice(tensor, 1), 2, SIZES(1, 1), SIZES(3, 3));
    vx_map_id id;
    vx_size strides[2];
    uint8_t *mapped;
    assert_ok(vxMapTensorPatch(view, 2, NULL, NULL, &id, strides, (void **)&mapped,
                               VX_READ_AND_WRITE, HOST));
    assert_int_equal(mapped[0], 17);
    mapped[strides[0] + strides[1]] = 99;
    assert_ok(vxUnmapTensorPatch(view, id));
    assert_int_equal(element(tensor, 22), 99);
}

TEST(writers_of_views_clash_only_where_they_overlap)
{
    vx_tensor input = slice(counting(), 1), output = zeros(), sum = zeros();
    vx_graph graph = kit_graph();
    vxTensorAddNode(graph, output, output, WRAP, sum);
    vxTensorAddNode(graph, input, input, WRAP, slice(output, 0));
    vxTensorTransposeNode(graph, input, slice(output, 1), 0, 0);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(element(sum, 11), 4 * 23);
    assert_int_equal(element(sum, 12), 2 * 12);

    vxTensorAddNode(graph, input, input, WRAP, slice(output, 1));
    assert_status(vxVerifyGraph(graph), VX_ERROR_MULTIPLE_WRITERS);
}

/* Element-wise work runs on to the end of its last row, which here is the rest of the parent. */
TEST(a_long_view_is_written_to_its_end_and_no_further)
{
    static uint8_t bytes[9000];
    const vx_size length = 5000;
    vx_tensor input = vxCreateTensor(test_context(), 1, &length, VX_TYPE_UINT8, 0);
    vx_tensor parent = vxCreateTensor(test_context(), 1, SIZES(sizeof bytes), VX_TYPE_UINT8, 0);
    memset(bytes, 7, sizeof bytes);
    assert_ok(vxCopyTensorPatch(parent, 1, NULL, NULL, packed, bytes, VX_WRITE_ONLY, HOST));
    assert_ok(vxuTensorAdd(test_context(), input, input, WRAP,
                           vxCreateTensorFromView(parent, 1, SIZES(0), &length)));
    assert_ok(vxCopyTensorPatch(parent, 1, NULL, NULL, packed, bytes, VX_READ_ONLY, HOST));
    for (size_t i = 0; i < sizeof bytes; i++)
        assert_int_equal(bytes[i], i < length ? 0 : 7);
}

TEST(a_graph_follows_swapped_handles)
{
    uint8_t first[2][3][5] = {[1][2][3] = 10}, second[2][3][5] = {[1][2][3] = 20};
    uint8_t result[2][3][5] = {[0][0][4] = 77};
    const vx_size *strides = SIZES(1, 5, 15);
    vx_tensor input =
        vxCreateTensorFromHandle(test_context(), 3, dims, VX_TYPE_UINT8, 0, strides, first, HOST);
    vx_tensor output =
        vxCreateTensorFromHandle(test_context(), 3, dims, VX_TYPE_UINT8, 0, strides, result, HOST);
    vx_graph graph = kit_graph();
    vxTensorAddNode(graph, slice(input, 1), slice(input, 1), WRAP, slice(output, 0));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(result[0][2][3], 20);

    void *previous;
    assert_ok(vxSwapTensorHandle(input, second, &previous));
    assert_ptr_equal(previous, first);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(result[0][2][3], 40);
    assert_int_equal(result[0][0][4], 77);

    assert_ok(vxSwapTensorHandle(input, NULL, NULL));
    assert_refused(vxProcessGraph(graph), VX_ERROR_NO_MEMORY, "the tensor has no memory");
}

TEST(an_ordinary_tensor_swaps_out_a_copy_of_its_elements)
{
    vx_tensor tensor = counting();
    uint8_t mine[COUNT] = {[5] = 50}, *previous;
    assert_ok(vxSwapTensorHandle(tensor, mine, (void **)&previous));
    assert_int_equal(previous[23], 23);
    assert_int_equal(element(tensor, 5), 50);
}

TEST(an_item_of_an_object_array_may_swap_its_handle)
{
    uint8_t given[COUNT] = {[5] = 7}, found[COUNT] = {0};
    vx_object_array arrays[2];
    for (int i = 0; i < 2; i++) {
        arrays[i] = vxCreateObjectArray(test_context(), (vx_reference)zeros(), 2);
        assert_ok(vxSwapTensorHandle((vx_tensor)vxGetObjectArrayItem(arrays[i], 1),
                                     i == 0 ? given : found, NULL));
    }
    vx_graph graph = kit_graph();
    vxCopyNode(graph, (vx_reference)arrays[0], (vx_reference)arrays[1]);
    assert_ok(vxScheduleGraph(graph));
    assert_ok(vxWaitGraph(graph));
    assert_memory_equal(found, given, sizeof found);
}

TEST(an_open_virtual_tensor_is_inferred)
{
    vx_graph graph = kit_graph();
    vx_tensor open = vxCreateVirtualTensor(graph, 0, NULL, VX_TYPE_INVALID, 0);
    vxTensorTransposeNode(graph, vxCreateTensor(test_context(), 3, dims, VX_TYPE_INT16, 8), open, 0,
                          2);
    assert_ok(rvxCheckGraph(graph));

    vx_size found[6];
    assert_ok(vxQueryTensor(open, VX_TENSOR_DIMS, found, sizeof found));
    assert_memory_equal(found, SIZES(2, 3, 4), 3 * sizeof *found);
    assert_attribute(vxQueryTensor, open, VX_TENSOR_NUMBER_OF_DIMS, vx_size, 3);
    assert_attribute(vxQueryTensor, open, VX_TENSOR_DATA_TYPE, vx_enum, VX_TYPE_INT16);
    assert_attribute(vxQueryTensor, open, VX_TENSOR_FIXED_POINT_POSITION, vx_int8, 8);
    assert_status(copy_all(open, (uint8_t[2 * COUNT]){0}, VX_READ_ONLY), VX_ERROR_OPTIMIZED_AWAY);
    assert_not_created(slice(open, 0), VX_ERROR_INVALID_PARAMETERS, "needs a declared shape");
}

TEST(tensors_that_do_not_go_together_are_refused)
{
    vx_context context = test_context();
    vx_tensor other = vxCreateTensor(context, 2, SIZES(4, 2), VX_TYPE_UINT8, 0);
    vx_tensor fixed = vxCreateTensor(context, 3, dims, VX_TYPE_UINT8, 4);
    assert_refused(vxuTensorAdd(context, zeros(), other, WRAP, zeros()), VX_ERROR_INVALID_DIMENSION,
                   "input2 is {4,2}, expected {4,3,2} like input1, or 1 where they differ");
    assert_refused(vxuTensorAdd(context, zeros(), zeros(), WRAP, other), VX_ERROR_INVALID_DIMENSION,
                   "output is {4,2}, expected {4,3,2}");
    assert_refused(vxuTensorAdd(context, zeros(), fixed, WRAP, zeros()), VX_ERROR_INVALID_TYPE,
                   "input2 has fixed point position 4, expected 0 like input1");
    assert_refused(vxuTensorTranspose(context, zeros(), zeros(), 0, 3), VX_ERROR_INVALID_VALUE,
                   "dimension2 is 3, expected 0 to 2");
    vx_tensor_matrix_multiply_params_t plain = {0};
    assert_refused(vxuTensorMatrixMultiply(context, other, other, NULL, &plain, zeros()),
                   VX_ERROR_INVALID_DIMENSION, "input2 is {4,2}, expected {4,4}");
}

static vx_object_array middle_columns(vx_tensor tensor, vx_size count, vx_df_image format)
{
    return vxCreateImageObjectArrayFromTensor(tensor, &(vx_rectangle_t){1, 0, 3, 3}, count, 12,
                                              format);
}

TEST(images_of_a_tensor_are_written_before_it_is_read)
{
    uint8_t bytes[COUNT] = {0};
    vx_tensor middle =
        vxCreateTensorFromHandle(test_context(), 3, dims, VX_TYPE_UINT8, 0, packed, bytes, HOST);
    vx_tensor sum = zeros();
    vx_image from =
        (vx_image)vxGetObjectArrayItem(middle_columns(counting(), 2, VX_DF_IMAGE_U8), 0);
    vx_object_array images = middle_columns(middle, 2, VX_DF_IMAGE_U8);
    vx_graph graph = kit_graph();
    vxTensorAddNode(graph, middle, middle, WRAP, sum);
    vx_node node = vxNotNode(graph, from, (vx_image)vxGetObjectArrayItem(images, 0));
    assert_ok(vxReplicateNode(graph, node, (vx_bool[]){true, true}, 2));
    assert_ok(vxProcessGraph(graph));
    for (int i = 0; i < COUNT; i++) {
        uint8_t expected = i % 4 == 1 || i % 4 == 2 ? 255 - i : 0;
        assert_int_equal(bytes[i], expected);
        assert_int_equal(element(sum, i), (uint8_t)(2 * expected));
    }

    vx_rectangle_t corner = {1, 2, 2, 3};
    vx_image roi = vxCreateImageFromROI((vx_image)vxGetObjectArrayItem(images, 1), &corner);
    assert_ok(copy_patch(roi, (vx_rectangle_t){0, 0, 1, 1}, 0, 1, 1, &(uint8_t){5}, VX_WRITE_ONLY));
    assert_int_equal(bytes[22], 5);
}

TEST(images_must_fit_their_tensor)
{
    assert_not_created(middle_columns(zeros(), 3, VX_DF_IMAGE_U8), VX_ERROR_INVALID_PARAMETERS,
                       "3 images, 12 bytes apart, do not fall on the tensor's 2 slices");
    assert_not_created(middle_columns(zeros(), 2, VX_DF_IMAGE_S16), VX_ERROR_INVALID_FORMAT,
                       "S016 images cannot hold UINT8 elements");
}

static vx_status promise_q7_8(vx_node node, const vx_reference parameters[], vx_uint32 count,
                              vx_meta_format metas[])
{
    (void)node, (void)parameters, (void)count;
    assert_ok(vxSetMetaFormatAttribute(metas[1], VX_TENSOR_DIMS, dims, sizeof dims));
    assert_ok(
        vxSetMetaFormatAttribute(metas[1], VX_TENSOR_NUMBER_OF_DIMS, SIZES(3), sizeof(vx_size)));
    assert_ok(vxSetMetaFormatAttribute(metas[1], VX_TENSOR_DATA_TYPE, &(vx_enum){VX_TYPE_INT16},
                                       sizeof(vx_enum)));
    return vxSetMetaFormatAttribute(metas[1], VX_TENSOR_FIXED_POINT_POSITION, &(vx_int8){8}, 1);
}

TEST(a_meta_format_shapes_or_rejects_a_tensor)
{
    vx_enum id;
    assert_ok(vxAllocateUserKernelId(test_context(), &id));
    vx_kernel kernel = kit_finish_kernel(
        vxAddUserKernel(test_context(), "test.q", id, kit_increment, 2, promise_q7_8, NULL, NULL),
        VX_TYPE_TENSOR);
    vx_graph graph = kit_graph();
    vx_tensor open = vxCreateVirtualTensor(graph, 3, SIZES(0, 3, 0), VX_TYPE_INVALID, 0);
    KIT_NODE(graph, kernel, kit_image(0), open);
    assert_ok(vxVerifyGraph(graph));
    vx_size found[3];
    assert_ok(vxQueryTensor(open, VX_TENSOR_DIMS, found, sizeof found));
    assert_memory_equal(found, dims, sizeof dims);
    assert_attribute(vxQueryTensor, open, VX_TENSOR_FIXED_POINT_POSITION, vx_int8, 8);

    KIT_NODE(graph, kernel, kit_image(0),
             vxCreateTensor(test_context(), 3, SIZES(4, 3, 1), VX_TYPE_INT16, 8));
    assert_refused(vxVerifyGraph(graph), VX_ERROR_INVALID_DIMENSION,
                   "is {4,3,1}, expected {4,3,2}");
}
