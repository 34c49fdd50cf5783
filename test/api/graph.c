/* Running graphs: order, aliasing, what may change between frames, callbacks and threads. */
#include <pthread.h>
#include <sched.h>
#include <string.h>

#include "api/graph_kit.h"

static vx_node add_node(vx_graph graph, vx_image a, vx_image b, vx_image sum)
{
    return vxAddNode(graph, a, b, VX_CONVERT_POLICY_WRAP, sum);
}

TEST(nodes_run_in_dependency_order_and_see_each_new_frame)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(0), inverse = kit_virtual(graph), out = kit_image(0);
    add_node(graph, inverse, inverse, out);
    vxNotNode(graph, in, inverse);
    for (int value = 200; value < 203; value++) {
        assert_ok(kit_fill(in, value));
        assert_ok(vxProcessGraph(graph));
        assert_int_equal(kit_value(out), 2 * (255 - value));
    }
    assert_int_equal(kit_launches(graph), 1);
}

TEST(a_parent_is_read_after_its_regions_are_written)
{
    vx_graph graph = kit_graph();
    vx_image canvas = kit_image(7), out = kit_image(0), tile = kit_roi(kit_image(100), 0, 13);
    vxNotNode(graph, canvas, out);
    vxNotNode(graph, tile, kit_roi(canvas, 3, 16));
    add_node(graph, tile, tile, kit_roi(canvas, 16, 29));

    for (int ground = 7; ground < 9; ground++) {
        assert_ok(kit_fill(canvas, ground));
        assert_ok(vxProcessGraph(graph));
        assert_int_equal(kit_value(kit_roi(out, 0, 3)), 255 - ground);
        assert_int_equal(kit_value(kit_roi(out, 3, 16)), 100);
        assert_int_equal(kit_value(kit_roi(out, 16, 29)), 55);
        assert_int_equal(kit_value(kit_roi(out, 29, KIT_WIDTH)), 255 - ground);
    }
}

TEST(a_region_is_read_after_its_parent_is_written)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(10), out = kit_roi(kit_image(0), 0, 9);
    vx_image middle = vxCreateVirtualImage(graph, KIT_WIDTH, KIT_HEIGHT, VX_DF_IMAGE_U8);
    assert_ok(kit_fill(kit_roi(in, 5, 14), 20));
    vxNotNode(graph, kit_roi(middle, 5, 14), out);
    add_node(graph, in, in, middle);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(out), 255 - 40);
}

TEST(writing_a_region_resets_the_valid_region_of_its_parent)
{
    vx_image in = kit_image(0), parent = kit_image(0);
    assert_ok(vxuBox3x3(test_context(), in, kit_roi(parent, 0, KIT_WIDTH)));
    assert_valid_region(parent, (vx_rectangle_t){1, 1, KIT_WIDTH - 1, KIT_HEIGHT - 1});
    assert_ok(vxuBox3x3(test_context(), kit_roi(in, 0, 8), kit_roi(parent, 0, 8)));
    assert_valid_region(parent, (vx_rectangle_t){0, 0, KIT_WIDTH, KIT_HEIGHT});
}

TEST(one_half_of_an_image_may_be_computed_from_the_other)
{
    vx_graph graph = kit_graph();
    vx_image image = kit_image(1), left = kit_roi(image, 0, 19), right = kit_roi(image, 19, 38);
    vxNotNode(graph, left, right);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(left), 1);
    assert_int_equal(kit_value(right), 254);
    assert_int_equal(kit_value(kit_roi(image, 38, KIT_WIDTH)), 1);
}

TEST(images_from_handles_are_read_and_written_on_every_run)
{
    static vx_uint8 memory[2][KIT_WIDTH * KIT_HEIGHT];
    vx_imagepatch_addressing_t layout = {
        .dim_x = KIT_WIDTH, .dim_y = KIT_HEIGHT, .stride_x = 1, .stride_y = KIT_WIDTH};
    vx_image images[2];
    for (int i = 0; i < 2; i++)
        images[i] = vxCreateImageFromHandle(test_context(), VX_DF_IMAGE_U8, &layout,
                                            (void *[]){memory[i]}, VX_MEMORY_TYPE_HOST);
    vx_graph graph = kit_graph();
    add_node(graph, images[0], images[0], images[1]);
    for (int value = 1; value < 3; value++) {
        memset(memory[0], value, sizeof memory[0]);
        assert_ok(vxProcessGraph(graph));
        assert_int_equal(memory[1][sizeof memory[1] - 1], 2 * value);
    }
}

TEST(a_handle_keeps_what_a_run_does_not_replace)
{
    static vx_uint8 memory[KIT_HEIGHT][KIT_WIDTH + 1];
    vx_imagepatch_addressing_t layout = {
        .dim_x = KIT_WIDTH, .dim_y = KIT_HEIGHT, .stride_x = 1, .stride_y = sizeof *memory};
    vx_image image = vxCreateImageFromHandle(test_context(), VX_DF_IMAGE_U8, &layout,
                                             (void *[]){memory}, VX_MEMORY_TYPE_HOST);
    vx_image copy = kit_image(0);
    vx_graph graph = kit_graph();
    vxNotNode(graph, kit_roi(kit_image(1), 0, 8), kit_roi(image, 8, 16));
    vxNotNode(graph, image, copy);
    for (int value = 1; value < 3; value++) {
        memset(memory, value, sizeof memory);
        assert_ok(vxProcessGraph(graph));
        for (int x = 0; x <= KIT_WIDTH; x++)
            assert_int_equal(memory[KIT_HEIGHT - 1][x], x / 8 == 1 ? 254 : value);
        assert_int_equal(kit_value(kit_roi(copy, 8, 16)), 1);
        assert_int_equal(kit_value(kit_roi(copy, 16, KIT_WIDTH)), 255 - value);
    }
}

TEST(a_baked_scalar_may_change_between_frames)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(200), out = kit_image(0);
    vx_scalar policy =
        vxCreateScalar(test_context(), VX_TYPE_ENUM, &(vx_enum){VX_CONVERT_POLICY_WRAP});
    KIT_NODE(graph, vxGetKernelByEnum(test_context(), VX_KERNEL_ADD), in, in, policy, out);

    const struct {
        vx_enum policy;
        vx_status status;
        int value;
    } frames[] = {
        {VX_CONVERT_POLICY_WRAP, VX_SUCCESS, 144},
        {VX_CONVERT_POLICY_SATURATE, VX_SUCCESS, 255},
        {VX_NORM_L1, VX_ERROR_INVALID_VALUE, 255},
        {VX_CONVERT_POLICY_WRAP, VX_SUCCESS, 144},
    };
    for (size_t i = 0; i < ARRAY_COUNT(frames); i++) {
        vx_enum value = frames[i].policy;
        assert_ok(vxCopyScalar(policy, &value, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
        assert_status(vxProcessGraph(graph), frames[i].status);
        assert_int_equal(kit_value(out), frames[i].value);
    }
}

TEST(valid_regions_and_borders_may_change_between_frames)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(90), out = kit_image(0);
    vx_node node = vxBox3x3Node(graph, in, out);
    assert_ok(vxProcessGraph(graph));
    assert_valid_region(out, (vx_rectangle_t){1, 1, KIT_WIDTH - 1, KIT_HEIGHT - 1});

    assert_ok(vxSetImageValidRectangle(in, &(vx_rectangle_t){4, 3, 20, 9}));
    assert_ok(vxProcessGraph(graph));
    assert_valid_region(out, (vx_rectangle_t){5, 4, 19, 8});

    vx_border_t black = {.mode = VX_BORDER_CONSTANT};
    assert_ok(vxSetNodeAttribute(node, VX_NODE_BORDER, &black, sizeof black));
    assert_ok(vxProcessGraph(graph));
    assert_valid_region(out, (vx_rectangle_t){4, 3, 20, 9});
    assert_int_equal(kit_value(vxCreateImageFromROI(out, &(vx_rectangle_t){0, 0, 1, 1})), 40);
}

/* Runs that find everything as the last one left it are not lowered again. */
static void settle(vx_graph graph)
{
    for (int i = 0; i < 3; i++)
        assert_ok(vxProcessGraph(graph));
}

TEST(a_change_counts_after_any_number_of_like_frames)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(200), sum = kit_image(0), out = kit_image(0);
    vx_scalar policy =
        vxCreateScalar(test_context(), VX_TYPE_ENUM, &(vx_enum){VX_CONVERT_POLICY_WRAP});
    KIT_NODE(graph, vxGetKernelByEnum(test_context(), VX_KERNEL_ADD), in, in, policy, sum);
    vx_graph blur = kit_graph();
    vx_node box = vxBox3x3Node(blur, sum, out);
    settle(graph);
    assert_ok(vxCopyScalar(policy, &(vx_enum){VX_CONVERT_POLICY_SATURATE}, VX_WRITE_ONLY,
                           VX_MEMORY_TYPE_HOST));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(sum), 255);

    settle(blur);
    for (int i = 0; i < 2; i++) {
        assert_ok(vxSetImageValidRectangle(out, NULL));
        assert_ok(vxProcessGraph(blur));
        assert_valid_region(out, (vx_rectangle_t){1, 1, KIT_WIDTH - 1, KIT_HEIGHT - 1});
    }
    settle(blur);
    assert_ok(vxSetImageValidRectangle(sum, &(vx_rectangle_t){4, 3, 20, 9}));
    assert_ok(vxProcessGraph(blur));
    assert_valid_region(out, (vx_rectangle_t){5, 4, 19, 8});

    settle(blur);
    vx_border_t black = {.mode = VX_BORDER_CONSTANT};
    assert_ok(vxSetNodeAttribute(box, VX_NODE_BORDER, &black, sizeof black));
    assert_ok(vxProcessGraph(blur));
    assert_valid_region(out, (vx_rectangle_t){4, 3, 20, 9});

    settle(blur);
    vx_image view = kit_roi(out, 0, 8);
    assert_ok(vxProcessGraph(blur));
    assert_valid_region(view, (vx_rectangle_t){4, 3, 8, 9});
}

TEST(a_like_graph_parameter_needs_no_new_verification)
{
    vx_graph graph = kit_graph();
    vx_image out = kit_image(0), middle = kit_image(0);
    kit_expose(graph, vxNotNode(graph, kit_image(1), out), 0);
    add_node(graph, kit_image(2), kit_image(3), middle);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(out), 254);

    /* It does need a new order. */
    assert_ok(kit_fill(middle, 0));
    assert_ok(vxSetGraphParameterByIndex(graph, 0, (vx_reference)middle));
    assert_true(vxIsGraphVerified(graph));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(out), 250);

    assert_ok(vxSetGraphParameterByIndex(graph, 0, (vx_reference)out));
    assert_status(vxProcessGraph(graph), VX_ERROR_INVALID_GRAPH);
    assert_false(vxIsGraphVerified(graph));
}

TEST(nodes_follow_a_delay_as_it_ages)
{
    vx_graph graph = kit_graph();
    vx_delay delay = vxCreateDelay(test_context(), (vx_reference)kit_image(0), 3);
    assert_ok(kit_fill((vx_image)vxGetReferenceFromDelay(delay, -1), 1));
    add_node(graph, (vx_image)vxGetReferenceFromDelay(delay, -1),
             (vx_image)vxGetReferenceFromDelay(delay, -2),
             (vx_image)vxGetReferenceFromDelay(delay, 0));
    assert_ok(vxRegisterAutoAging(graph, delay));
    assert_ok(vxRegisterAutoAging(graph, delay));

    const int fibonacci[] = {1, 2, 3, 5, 8, 13};
    for (size_t i = 0; i < ARRAY_COUNT(fibonacci); i++) {
        assert_ok(vxProcessGraph(graph));
        assert_int_equal(kit_value((vx_image)vxGetReferenceFromDelay(delay, -1)), fibonacci[i]);
    }
}

TEST(replicated_nodes_pass_each_item_through_a_virtual_array)
{
    vx_graph graph = kit_graph();
    vx_reference exemplar = (vx_reference)kit_image(0);
    vx_object_array in = vxCreateObjectArray(test_context(), exemplar, 3);
    vx_object_array out = vxCreateObjectArray(test_context(), exemplar, 3);
    vx_image middle =
        (vx_image)vxGetObjectArrayItem(vxCreateVirtualObjectArray(graph, exemplar, 3), 0);
    vx_node second = add_node(graph, middle, kit_image(5), (vx_image)vxGetObjectArrayItem(out, 0));
    vx_node first = vxNotNode(graph, (vx_image)vxGetObjectArrayItem(in, 0), middle);
    assert_ok(vxReplicateNode(graph, first, (vx_bool[]){1, 1}, 2));
    assert_ok(vxReplicateNode(graph, second, (vx_bool[]){1, 0, 0, 1}, 4));

    for (int i = 0; i < 3; i++)
        assert_ok(kit_fill((vx_image)vxGetObjectArrayItem(in, i), 100 + i));
    assert_ok(vxProcessGraph(graph));
    for (int i = 0; i < 3; i++)
        assert_int_equal(kit_value((vx_image)vxGetObjectArrayItem(out, i)), 160 - i);
}

TEST(fused_and_pruned_nodes_have_performance_counts)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(1), middle = kit_virtual(graph);
    vx_node nodes[] = {
        vxNotNode(graph, in, middle),
        add_node(graph, middle, middle, kit_image(0)),
        vxBox3x3Node(graph, in, kit_virtual(graph)),
    };
    assert_ok(vxProcessGraph(graph));
    assert_ok(vxProcessGraph(graph));

    const vx_int32 launches[] = {0, 0, -1};
    for (size_t i = 0; i < ARRAY_COUNT(nodes); i++) {
        vx_perf_t perf;
        vx_int32 launch;
        assert_ok(vxQueryNode(nodes[i], VX_NODE_PERFORMANCE, &perf, sizeof perf));
        assert_ok(vxQueryNode(nodes[i], RVX_NODE_LAUNCH, &launch, sizeof launch));
        assert_int_equal(perf.num, 2);
        assert_true(perf.min > 0 && perf.sum == perf.min + perf.max);
        assert_int_equal(launch, launches[i]);
    }
}

/* Such a thread polls for the end of a run. */
TEST(a_batch_thread_sees_each_run_whole)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(0), out = kit_image(0);
    vxNotNode(graph, in, out);
    const struct sched_param none = {0};
    bool is_batch = sched_setscheduler(0, SCHED_BATCH, &none) == 0; /* some sandboxes refuse */

    for (int value = 0; value < 50; value++) {
        assert_ok(kit_fill(in, value));
        assert_ok(vxProcessGraph(graph));
        assert_int_equal(kit_value(out), 255 - value);
    }
    if (is_batch)
        assert_int_equal(sched_setscheduler(0, SCHED_OTHER, &none), 0);
}

static vx_uint64 run_for_device_time(vx_graph graph)
{
    rvx_graph_times_t times;
    assert_ok(vxProcessGraph(graph));
    assert_ok(vxQueryGraph(graph, RVX_GRAPH_TIMES, &times, sizeof times));
    return times.device;
}

/* The mean has a sum to clear, timed or not. */
TEST(the_device_is_timed_only_on_request)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(0);
    vx_scalar mean = vxCreateScalar(test_context(), VX_TYPE_FLOAT32, &(vx_float32){0});
    vxMeanStdDevNode(graph, in, mean, NULL);
    for (int frame = 0; frame < 4; frame++) {
        bool is_timed = frame % 2;
        vx_float32 found;
        assert_ok(kit_fill(in, 10 + frame));
        assert_int_equal(run_for_device_time(graph) > 0, is_timed);
        assert_ok(vxCopyScalar(mean, &found, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
        assert_true(found == 10 + frame);
        assert_ok(vxDirective((vx_reference)test_context(), is_timed
                                                                ? VX_DIRECTIVE_DISABLE_PERFORMANCE
                                                                : VX_DIRECTIVE_ENABLE_PERFORMANCE));
    }
}

static struct {
    vx_graph graph;
    vx_image image;
    int value;
    vx_status rerun, edit;
} seen;

static vx_action look_and_abandon(vx_node node)
{
    seen.value = kit_value(seen.image);
    seen.rerun = vxProcessGraph(seen.graph);
    seen.edit = vxSetParameterByIndex(node, 0, (vx_reference)seen.image);
    return VX_ACTION_ABANDON;
}

TEST(a_callback_sees_its_node_done_and_can_stop_the_rest)
{
    vx_image out = kit_image(0);
    seen.graph = kit_graph();
    seen.image = kit_image(0);
    add_node(seen.graph, seen.image, seen.image, out);
    vx_node first = vxNotNode(seen.graph, kit_image(250), seen.image);
    assert_ok(vxVerifyGraph(seen.graph));

    assert_ok(vxAssignNodeCallback(first, look_and_abandon));
    assert_status(vxProcessGraph(seen.graph), VX_ERROR_GRAPH_ABANDONED);
    assert_int_equal(seen.value, 5);
    assert_status(seen.rerun, VX_ERROR_GRAPH_SCHEDULED);
    assert_status(seen.edit, VX_ERROR_GRAPH_SCHEDULED);
    assert_int_equal(kit_value(out), 0);

    assert_ok(vxAssignNodeCallback(first, NULL));
    assert_ok(vxProcessGraph(seen.graph));
    assert_int_equal(kit_value(out), 10);
}

TEST(scheduled_runs_take_turns_and_end_before_their_graph_does)
{
    vx_graph graph = kit_graph();
    vx_delay total = vxCreateDelay(test_context(), (vx_reference)kit_image(0), 2);
    add_node(graph, kit_image(1), (vx_image)vxGetReferenceFromDelay(total, -1),
             (vx_image)vxGetReferenceFromDelay(total, 0));
    assert_ok(vxRegisterAutoAging(graph, total));
    assert_status(vxWaitGraph(graph), VX_FAILURE);

    for (int i = 0; i < 5; i++)
        assert_ok(vxScheduleGraph(graph));
    assert_ok(vxWaitGraph(graph));
    assert_int_equal(kit_value((vx_image)vxGetReferenceFromDelay(total, -1)), 5);

    assert_ok(vxScheduleGraph(graph));
    assert_ok(vxReleaseGraph(&graph));
    assert_int_equal(kit_value((vx_image)vxGetReferenceFromDelay(total, -1)), 6);
}

struct worker {
    pthread_t thread;
    vx_context context;
    vx_image shared, own, out;
    int wrong_frames;
};

static void *add_frames(void *argument)
{
    struct worker *worker = argument;
    for (int value = 0; value < 50; value++) {
        kit_fill(worker->own, value);
        vxuAdd(worker->context, worker->shared, worker->own, VX_CONVERT_POLICY_WRAP, worker->out);
        worker->wrong_frames += kit_value(worker->out) != value + 100;
    }
    return NULL;
}

TEST(threads_may_share_a_context_and_an_input)
{
    vx_image shared = kit_image(100);
    struct worker workers[4];
    for (size_t i = 0; i < ARRAY_COUNT(workers); i++) {
        workers[i] = (struct worker){
            .context = test_context(), .shared = shared, .own = kit_image(0), .out = kit_image(0)};
    }
    vx_uint32 before, after;
    assert_ok(vxQueryContext(test_context(), VX_CONTEXT_REFERENCES, &before, sizeof before));

    for (size_t i = 0; i < ARRAY_COUNT(workers); i++)
        assert_int_equal(pthread_create(&workers[i].thread, NULL, add_frames, &workers[i]), 0);
    int wrong_frames = 0;
    for (size_t i = 0; i < ARRAY_COUNT(workers); i++) {
        pthread_join(workers[i].thread, NULL);
        wrong_frames += workers[i].wrong_frames;
    }
    assert_int_equal(wrong_frames, 0);
    assert_ok(vxQueryContext(test_context(), VX_CONTEXT_REFERENCES, &after, sizeof after));
    assert_int_equal(after, before);
}

TEST(a_removed_node_no_longer_runs)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(1), kept = kit_image(0), dropped = kit_image(0);
    vx_node node = vxNotNode(graph, in, dropped);
    vxNotNode(graph, in, kept);
    kit_expose(graph, node, 0);
    assert_ok(vxVerifyGraph(graph));

    assert_ok(vxRemoveNode(&node));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(kept), 254);
    assert_int_equal(kit_value(dropped), 0);
    assert_status(vxSetGraphParameterByIndex(graph, 0, (vx_reference)in), VX_ERROR_INVALID_NODE);
}

TEST(a_level_of_an_open_pyramid_follows_the_size_of_the_input)
{
    vx_graph graph = kit_graph();
    vx_pyramid pyramid = vxCreateVirtualPyramid(graph, 2, 0.5F, 0, 0, VX_DF_IMAGE_VIRT);
    vx_node reader = vxNotNode(graph, vxGetPyramidLevel(pyramid, 1), NULL);
    vx_node writer = vxGaussianPyramidNode(graph, NULL, pyramid);

    for (vx_uint32 width = 20; width <= KIT_WIDTH; width += 20) {
        vx_image in = kit_roi(kit_image(width), 0, width);
        vx_image out = vxCreateImage(test_context(), width / 2, KIT_HEIGHT / 2, VX_DF_IMAGE_U8);
        assert_ok(vxSetParameterByIndex(writer, 0, (vx_reference)in));
        assert_ok(vxSetParameterByIndex(reader, 1, (vx_reference)out));
        assert_ok(vxProcessGraph(graph));
        assert_int_equal(kit_value(out), 255 - width);
    }
}

TEST(a_value_computed_on_the_device_is_baked_in_the_same_frame)
{
    vx_graph graph = kit_graph();
    vx_image in = kit_image(0), out = kit_image(0);
    vx_scalar mean = vxCreateVirtualScalar(graph, VX_TYPE_FLOAT32);
    vxMultiplyNode(graph, in, in, mean, VX_CONVERT_POLICY_WRAP, VX_ROUND_POLICY_TO_ZERO, out);
    vxMeanStdDevNode(graph, in, mean, NULL);
    for (int value = 2; value < 5; value++) {
        assert_ok(kit_fill(in, value));
        assert_ok(vxProcessGraph(graph));
        assert_int_equal(kit_value(out), value * value * value);
    }
}

TEST(a_copy_shares_virtual_objects_which_can_be_kept)
{
    vx_graph graph = kit_graph();
    vx_image inverse = kit_virtual(graph), out = kit_image(0);
    vx_node last = add_node(graph, inverse, inverse, out);
    vxNotNode(graph, kit_image(200), inverse);
    vx_uint32 turn = 0;
    assert_status(vxQueryNode(last, RVX_NODE_TURN, &turn, sizeof turn), VX_ERROR_INVALID_GRAPH);
    assert_ok(vxVerifyGraph(graph));
    assert_ok(vxQueryNode(last, RVX_NODE_TURN, &turn, sizeof turn));
    assert_int_equal(turn, 1);
    assert_int_equal(kit_value(inverse), -1);

    vx_bool keep = vx_true_e;
    assert_ok(vxSetContextAttribute(test_context(), RVX_CONTEXT_KEEP_VIRTUALS, &keep, sizeof keep));
    vx_graph copy = rvxCopyGraph(graph);
    assert_ok(vxReleaseGraph(&graph));
    assert_ok(vxProcessGraph(copy));
    assert_int_equal(kit_value(inverse), 55);
    assert_int_equal(kit_value(out), 110);
}

TEST(a_view_takes_its_part_of_the_region_that_its_parent_is_given)
{
    vx_graph graph = kit_graph();
    vx_image parent = kit_image(0), left = kit_roi(parent, 0, 8), out = u8_image(8, KIT_HEIGHT);
    vx_image right = kit_roi(parent, KIT_WIDTH - 8, KIT_WIDTH);
    vxBox3x3Node(graph, kit_image(0), parent);
    vxNotNode(graph, left, out);
    assert_ok(vxProcessGraph(graph));
    assert_valid_region(out, (vx_rectangle_t){1, 1, 8, KIT_HEIGHT - 1});
    assert_valid_region(right, (vx_rectangle_t){0, 1, 7, KIT_HEIGHT - 1});
}
