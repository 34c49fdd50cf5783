/* Queues of each kind of object, and queues beside views, handles and layers. */
#include <VX/vx_khr_nn.h>
#include <VX/vx_khr_user_data_object.h>
#include <string.h>

#include "api/queue_kit.h"

typedef vx_graph_parameter_queue_params_t list;

static void open_queues(vx_graph graph, void *in, void *out)
{
    assert_ok(vxSetGraphScheduleConfig(graph, AUTO, 2, (list[]){{IN, POOL, in}, {OUT, POOL, out}}));
    assert_ok(vxVerifyGraph(graph));
}

/* A frame for each object of the pools, all under way at once. */
static void run_pool(vx_graph graph, void *in, void *out)
{
    assert_ok(vxGraphParameterEnqueueReadyRef(graph, IN, in, POOL));
    assert_ok(vxGraphParameterEnqueueReadyRef(graph, OUT, out, POOL));
    assert_ok(vxWaitGraph(graph));
    for (int port = IN; port <= OUT; port++) {
        vx_reference done[POOL];
        vx_uint32 count;
        assert_ok(vxGraphParameterDequeueDoneRef(graph, port, done, POOL, &count));
        assert_int_equal(count, POOL);
    }
}

static vx_image item(vx_object_array array, vx_uint32 index)
{
    return (vx_image)vxGetObjectArrayItem(array, index);
}

/* The two slices of a new tensor, of `value` and one more. */
static vx_object_array slices(int value)
{
    vx_tensor tensor =
        vxCreateTensor(test_context(), 3, (vx_size[]){KIT_WIDTH, KIT_HEIGHT, 2}, VX_TYPE_UINT8, 0);
    vx_object_array array =
        vxCreateImageObjectArrayFromTensor(tensor, &(vx_rectangle_t){0, 0, KIT_WIDTH, KIT_HEIGHT},
                                           2, KIT_WIDTH * KIT_HEIGHT, VX_DF_IMAGE_U8);
    for (int i = 0; i < 2; i++)
        assert_ok(kit_fill(item(array, i), value + i));
    return array;
}

TEST(each_slice_of_a_tensor_follows_the_queue_of_its_array)
{
    struct line line = line_create();
    vx_object_array in[POOL] = {slices(10), slices(20), slices(30)};
    vxCopyNode(line.graph, (vx_reference)in[0],
               (vx_reference)vxCreateObjectArray(test_context(), (vx_reference)line.in[0], 2));
    vxNotNode(line.graph, item(in[0], 1), line.out[0]);
    open_queues(line.graph, in, line.out);
    run_pool(line.graph, in, line.out);
    for (int i = 0; i < POOL; i++)
        assert_int_equal(kit_value(line.out[i]), 255 - (10 * (i + 1) + 1));

    assert_ok(enqueue(line.graph, IN, in[0]));
    assert_refused(kit_fill(item(in[0], 1), 0), VX_FAILURE, "this image is enqueued");
}

TEST(a_list_cannot_mix_rgba_and_rgbx)
{
    struct line line = {.graph = kit_graph()};
    for (int i = 0; i < POOL; i++) {
        line.in[i] = kit_named("", i < 2 ? VX_DF_IMAGE_RGBA : VX_DF_IMAGE_RGBX);
        line.out[i] = kit_named("", VX_DF_IMAGE_RGBX);
    }
    vxCopyNode(line.graph, (vx_reference)line.in[0], (vx_reference)line.out[0]);
    assert_ok(line_configure(&line, AUTO));
    assert_refused(vxVerifyGraph(line.graph), VX_ERROR_INVALID_FORMAT,
                   "graph parameter 0: reference 2 has the other code of RGBA and RGBX");
}

TEST(open_views_show_each_frame)
{
    struct line line = line_create();
    vx_image whole = vxCreateVirtualImage(line.graph, KIT_WIDTH, KIT_HEIGHT, VX_DF_IMAGE_VIRT);
    vx_image between = kit_virtual(line.graph);
    for (int i = 0; i < POOL; i++)
        line.out[i] = u8_image(8, KIT_HEIGHT);
    vxNotNode(line.graph, line.in[0], whole);
    KIT_NODE(line.graph, kit_increment_kernel(), kit_roi(whole, 3, 11), between);
    vxNotNode(line.graph, between, line.out[0]);
    line_open(&line, AUTO);
    run_pool(line.graph, line.in, line.out);
    for (int i = 0; i < POOL; i++)
        assert_int_equal(kit_value(line.out[i]), 10 * (i + 1) - 1);
}

TEST(user_data_goes_through_with_its_valid_size)
{
    static const char letters[] = "abcdefg";
    vx_graph graph = kit_graph();
    vx_user_data_object in[POOL], out[POOL];
    for (vx_size i = 0; i < POOL; i++) {
        in[i] = vxCreateUserDataObject(test_context(), "tag", 5, letters + i);
        out[i] = vxCreateUserDataObject(test_context(), "tag", 5, NULL);
        assert_ok(
            vxSetUserDataObjectAttribute(in[i], VX_USER_DATA_OBJECT_VALID_SIZE, &i, sizeof i));
    }
    vx_reference between = (vx_reference)vxCreateVirtualUserDataObject(graph, NULL, 0);
    vxCopyNode(graph, (vx_reference)in[0], between);
    vxCopyNode(graph, between, (vx_reference)out[0]);
    open_queues(graph, in, out);
    run_pool(graph, in, out);
    for (vx_size i = 0; i < POOL; i++) {
        char bytes[5];
        vx_size valid;
        assert_ok(vxCopyUserDataObject(out[i], 0, 5, bytes, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
        assert_memory_equal(bytes, letters + i, 5);
        assert_ok(
            vxQueryUserDataObject(out[i], VX_USER_DATA_OBJECT_VALID_SIZE, &valid, sizeof valid));
        assert_int_equal(valid, i);
    }
}

static vx_tensor floats(vx_size rank, vx_size width, vx_size height)
{
    return vxCreateTensor(test_context(), rank, (vx_size[]){width, height}, VX_TYPE_FLOAT32, 0);
}

static void copy_floats(vx_tensor tensor, vx_size count, float *numbers, vx_enum usage)
{
    assert_ok(vxCopyTensorPatch(tensor, 1, (vx_size[]){0}, &count, (vx_size[]){sizeof(float)},
                                numbers, usage, VX_MEMORY_TYPE_HOST));
}

TEST(a_layer_takes_the_weights_of_each_frame)
{
    for (int are_views = 0; are_views < 2; are_views++) {
        vx_graph graph = kit_graph();
        vx_tensor input = floats(1, 2, 1), all = floats(2, 2, POOL), weights[POOL], out[POOL];
        copy_floats(input, 2, (float[]){10, 1}, VX_WRITE_ONLY);
        for (vx_size i = 0; i < POOL; i++) {
            weights[i] =
                are_views ? vxCreateTensorFromView(all, 2, (vx_size[]){0, i}, (vx_size[]){2, i + 1})
                          : floats(2, 2, 1);
            out[i] = floats(1, 1, 1);
        }
        vxFullyConnectedLayer(graph, input, weights[0], NULL, VX_CONVERT_POLICY_SATURATE,
                              VX_ROUND_POLICY_TO_ZERO, out[0]);
        open_queues(graph, weights, out);
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < POOL; i++)
                copy_floats(weights[i], 2, (float[]){i + 1, round}, VX_WRITE_ONLY);
            run_pool(graph, weights, out);
            for (int i = 0; i < POOL; i++) {
                float result;
                copy_floats(out[i], 1, &result, VX_READ_ONLY);
                assert_int_equal((int)result, 10 * (i + 1) + round);
            }
        }
    }
}

static vx_image image_over(void *pixels, vx_uint32 width, vx_uint32 height)
{
    vx_imagepatch_addressing_t layout = {
        .dim_x = width, .dim_y = height, .stride_x = 1, .stride_y = (vx_int32)width};
    return vxCreateImageFromHandle(test_context(), VX_DF_IMAGE_U8, &layout, &pixels,
                                   VX_MEMORY_TYPE_HOST);
}

TEST(an_enqueued_object_keeps_its_handle_and_attributes)
{
    static vx_uint8 pixels[KIT_WIDTH * KIT_HEIGHT];
    vx_graph graph = kit_graph();
    vx_image image = image_over(pixels, KIT_WIDTH, KIT_HEIGHT);
    vx_tensor tensor = floats(1, 2, 1);
    vxNotNode(graph, image, kit_image(0));
    vxCopyNode(graph, (vx_reference)floats(1, 2, 1), (vx_reference)tensor);
    list lists[] = {{IN, 1, (vx_reference *)&image}, {OUT, 1, (vx_reference *)&tensor}};
    assert_ok(vxSetGraphScheduleConfig(graph, MANUAL, 2, lists));
    assert_ok(enqueue(graph, IN, image));
    assert_ok(enqueue(graph, OUT, tensor));

    const vx_status busy = VX_ERROR_GRAPH_SCHEDULED;
    vx_enum space = VX_COLOR_SPACE_BT709;
    assert_refused(vxSwapImageHandle(image, NULL, NULL, 1), busy, "this image is enqueued");
    assert_refused(vxSwapTensorHandle(tensor, NULL, NULL), busy, "this tensor is enqueued");
    assert_refused(vxSetImageValidRectangle(image, NULL), busy, "is enqueued");
    assert_refused(vxSetImageAttribute(image, VX_IMAGE_SPACE, &space, sizeof space), busy,
                   "is enqueued");
}

/* Each graph copies a second input after the shared one, while others are copying that. */
TEST(graphs_may_share_an_input_from_a_handle)
{
    enum {
        SIDE = 2048,
        GRAPHS = 8,
        ROUNDS = 80,
    };
    static vx_uint8 pixels[SIDE * SIDE], zeros[SIDE * SIDE], found[SIDE * SIDE];
    vx_image shared = image_over(pixels, SIDE, SIDE), out[GRAPHS];
    vx_graph graphs[GRAPHS];
    for (int i = 0; i < GRAPHS; i++) {
        graphs[i] = kit_graph();
        out[i] = u8_image(SIDE, SIDE);
        vxOrNode(graphs[i], shared, image_over(zeros, SIDE, SIDE), out[i]);
        assert_ok(
            vxSetGraphScheduleConfig(graphs[i], AUTO, 1, &(list){IN, 1, (vx_reference *)&shared}));
        assert_ok(vxVerifyGraph(graphs[i]));
    }
    for (int round = 0; round < ROUNDS; round++) {
        memset(pixels, round, sizeof pixels);
        for (int i = 0; i < GRAPHS; i++)
            assert_ok(enqueue(graphs[i], IN, shared));
        for (int i = 0; i < GRAPHS; i++) {
            assert_ok(vxGraphParameterDequeueDoneRef(graphs[i], IN, &(vx_reference){0}, 1,
                                                     &(vx_uint32){0}));
        }
        for (int i = 0; i < GRAPHS; i++) {
            copy_whole_image(out[i], found, 1, VX_READ_ONLY);
            assert_int_equal(memcmp(found, pixels, sizeof found), 0);
        }
    }
}
