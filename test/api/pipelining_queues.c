/* Frames that go through queues: their order, their faults, and who may do what meanwhile. */
#include <pthread.h>

#include "api/queue_kit.h"

static struct line negating_line(vx_enum mode)
{
    struct line line = line_create();
    vxNotNode(line.graph, line.in[0], line.out[0]);
    line_open(&line, mode);
    return line;
}

/* Its outputs are 255 - (input + 1), and the device's part comes last. */
static struct line gated_line(void)
{
    struct line line = line_create();
    vx_image between = kit_virtual(line.graph);
    KIT_NODE(line.graph, gated_kernel(), line.in[0], between);
    vxNotNode(line.graph, between, line.out[0]);
    line_open(&line, AUTO);
    return line;
}

TEST(each_frame_comes_back_in_order_with_its_own_result)
{
    enum {
        FRAMES = 40
    };
    struct line line = negating_line(AUTO);
    for (int frame = 0; frame < FRAMES + POOL; frame++) {
        int i = frame % POOL;
        if (frame >= POOL) {
            line_receive(&line, i, VX_SUCCESS);
            assert_int_equal(kit_value(line.out[i]), 255 - (frame - POOL));
        }
        if (frame < FRAMES) {
            assert_ok(kit_fill(line.in[i], frame));
            line_send(&line, i);
        }
    }
    assert_ok(vxWaitGraph(line.graph));
    assert_int_equal(graph_state(line.graph), VX_GRAPH_STATE_COMPLETED);
    vx_perf_t perf;
    assert_ok(vxQueryGraph(line.graph, VX_GRAPH_PERFORMANCE, &perf, sizeof perf));
    assert_int_equal(perf.num, FRAMES);
}

TEST(a_frame_waits_for_a_reference_in_every_queue)
{
    struct line line = negating_line(AUTO);
    assert_ok(vxGraphParameterEnqueueReadyRef(line.graph, IN, (vx_reference *)line.in, POOL));
    assert_ok(vxWaitGraph(line.graph));
    assert_int_equal(count_done(line.graph, IN), 0);
    assert_ok(enqueue(line.graph, OUT, line.out[2]));
    assert_ok(vxWaitGraph(line.graph));
    assert_int_equal(count_done(line.graph, IN), 1);
    assert_int_equal(count_done(line.graph, OUT), 1);
}

TEST(a_manual_graph_runs_a_batch_when_it_is_scheduled)
{
    struct line line = line_create();
    vxNotNode(line.graph, line.in[0], line.out[0]);
    assert_ok(line_configure(&line, MANUAL));
    assert_refused(vxScheduleGraph(line.graph), VX_ERROR_NOT_SUFFICIENT,
                   "graph parameter 0 has no reference to run with");
    line_send(&line, 1);
    line_send(&line, 0);
    assert_ok(enqueue(line.graph, IN, line.in[2]));
    assert_ok(vxWaitGraph(line.graph));
    assert_int_equal(count_done(line.graph, OUT), 0);

    assert_ok(vxScheduleGraph(line.graph));
    assert_ok(vxWaitGraph(line.graph));
    vx_reference done[POOL];
    vx_uint32 count;
    assert_ok(vxGraphParameterDequeueDoneRef(line.graph, OUT, done, POOL, &count));
    assert_int_equal(count, 2);
    assert_int_equal(kit_value((vx_image)done[0]), 235);
    assert_int_equal(kit_value((vx_image)done[1]), 245);
}

TEST(a_failed_frame_comes_back_alone_and_later_ones_run)
{
    struct line line = gated_line();
    assert_ok(kit_fill(line.in[1], POISON));
    for (int i = 0; i < POOL; i++)
        line_send(&line, i);
    gate_open(POOL);
    assert_status(vxWaitGraph(line.graph), VX_ERROR_INVALID_VALUE);
    assert_contains(log_text(), "gated: the kernel failed");
    assert_int_equal(graph_state(line.graph), VX_GRAPH_STATE_ABANDONED);
    assert_ok(vxWaitGraph(line.graph));

    for (int i = 0; i < POOL; i++) {
        vx_reference done[POOL];
        vx_uint32 count;
        assert_status(vxGraphParameterDequeueDoneRef(line.graph, OUT, done, POOL, &count),
                      i == 1 ? VX_ERROR_GRAPH_ABANDONED : VX_SUCCESS);
        assert_int_equal(count, 1);
        assert_ptr_equal(done[0], line.out[i]);
    }
    assert_int_equal(kit_value(line.out[2]), 224);
}

TEST(a_frame_that_cannot_be_arranged_fails_and_the_next_runs)
{
    struct line line = line_create();
    vx_image between = line.in[1];
    vxNotNode(line.graph, line.in[0], between);
    vxNotNode(line.graph, between, line.out[0]);
    line_open(&line, AUTO);
    line_send(&line, 1);
    line_receive(&line, 1, VX_ERROR_GRAPH_ABANDONED);
    assert_contains(log_text(), "depends on this node's own output");
    line_send(&line, 2);
    line_receive(&line, 2, VX_SUCCESS);
    assert_int_equal(kit_value(line.out[2]), 30);
}

TEST(a_kernel_that_blocks_holds_back_no_earlier_frame)
{
    struct line line = gated_line();
    line_send(&line, 0);
    line_send(&line, 1);
    gate_open(1);
    gate_await_arrival();
    gate_await_arrival();
    line_receive(&line, 0, VX_SUCCESS);
    assert_int_equal(kit_value(line.out[0]), 244);
    assert_int_equal(graph_state(line.graph), VX_GRAPH_STATE_RUNNING);
}

TEST(a_timeout_ends_the_wait_and_not_the_frame)
{
    struct line line = gated_line();
    line_send(&line, 0);
    set_timeout(line.graph, 1);
    vx_reference done;
    vx_uint32 count = 9;
    assert_status(vxGraphParameterDequeueDoneRef(line.graph, OUT, &done, 1, &count),
                  VX_ERROR_TIMEOUT);
    assert_int_equal(count, 0);
    assert_status(vxWaitGraph(line.graph), VX_ERROR_TIMEOUT);
    set_timeout(line.graph, VX_TIMEOUT_WAIT_FOREVER);
    gate_open(1);
    line_receive(&line, 0, VX_SUCCESS);
}

TEST(a_graph_without_queues_times_out_too)
{
    vx_graph graph = kit_graph();
    vx_image out = kit_image(0);
    KIT_NODE(graph, gated_kernel(), kit_image(4), out);
    set_timeout(graph, 1);
    assert_status(vxProcessGraph(graph), VX_ERROR_TIMEOUT);
    assert_status(vxWaitGraph(graph), VX_ERROR_TIMEOUT);
    assert_status(vxProcessGraph(graph), VX_ERROR_GRAPH_SCHEDULED);
    gate_open(2);
    set_timeout(graph, VX_TIMEOUT_WAIT_FOREVER - 1);
    assert_ok(vxWaitGraph(graph));
    assert_int_equal(kit_value(out), 5);
    assert_ok(vxProcessGraph(graph));

    graph = kit_graph();
    vxNotNode(graph, kit_image(4), out);
    assert_ok(vxScheduleGraph(graph));
    set_timeout(graph, VX_TIMEOUT_WAIT_FOREVER - 1);
    assert_ok(vxWaitGraph(graph));
    assert_int_equal(kit_value(out), 251);
}

TEST(a_graph_can_be_edited_only_between_frames)
{
    struct line line = line_create();
    vx_image between = kit_virtual(line.graph);
    vx_node gated = KIT_NODE(line.graph, gated_kernel(), line.in[0], between);
    vx_node masking = vxXorNode(line.graph, between, kit_image(0), line.out[0]);
    line_open(&line, AUTO);
    vx_reference mask = (vx_reference)kit_image(128);
    line_send(&line, 1);
    assert_refused(vxSetParameterByIndex(masking, 1, mask), VX_ERROR_GRAPH_SCHEDULED,
                   "wait for it first");
    assert_status(vxVerifyGraph(line.graph), VX_ERROR_GRAPH_SCHEDULED);
    vx_border_t border = {.mode = VX_BORDER_REPLICATE};
    assert_status(vxSetNodeAttribute(masking, VX_NODE_BORDER, &border, sizeof border),
                  VX_ERROR_GRAPH_SCHEDULED);
    assert_status(vxAssignNodeCallback(masking, NULL), VX_ERROR_GRAPH_SCHEDULED);
    vx_int32 launch;
    assert_status(vxQueryNode(masking, RVX_NODE_LAUNCH, &launch, sizeof launch),
                  VX_ERROR_GRAPH_SCHEDULED);
    assert_status(vxQueryGraph(line.graph, RVX_GRAPH_LAUNCHES, &launch, sizeof launch),
                  VX_ERROR_GRAPH_SCHEDULED);
    gate_open(2);
    line_receive(&line, 1, VX_SUCCESS);

    assert_refused(vxSetParameterByIndex(gated, 0, mask), VX_ERROR_NOT_SUPPORTED,
                   "follows the queue of graph parameter 0");
    assert_ok(vxSetParameterByIndex(masking, 1, mask));
    assert_ok(vxVerifyGraph(line.graph));
    line_send(&line, 2);
    line_receive(&line, 2, VX_SUCCESS);
    assert_int_equal(kit_value(line.out[2]), 31 + 128);
}

TEST(a_reference_goes_to_many_inputs_or_to_one_output)
{
    struct line first = negating_line(MANUAL), second = line_create();
    second.in[1] = first.in[0];
    second.in[2] = first.out[0];
    vxNotNode(second.graph, second.in[0], second.out[0]);
    line_open(&second, AUTO);

    line_send(&first, 0);
    assert_refused(enqueue(first.graph, OUT, first.out[0]), VX_FAILURE, "is enqueued already");
    assert_refused(enqueue(second.graph, IN, first.out[0]), VX_FAILURE, "is enqueued already");
    line_send(&second, 1);
    assert_int_equal(enqueue_count(first.in[0]), 2);
    assert_int_equal(enqueue_count(first.out[0]), 1);
    assert_ok(vxScheduleGraph(first.graph));
    line_receive(&second, 1, VX_SUCCESS);
    line_receive(&first, 0, VX_SUCCESS);
    assert_int_equal(enqueue_count(first.in[0]), 0);

    line_send(&second, 2);
    line_receive(&second, 2, VX_SUCCESS);
    assert_int_equal(kit_value(second.out[2]), 10);
}

TEST(the_program_cannot_race_with_a_frame)
{
    struct line line = negating_line(MANUAL);
    vx_image part = kit_roi(line.in[0], 0, 8);
    line_send(&line, 0);
    assert_int_equal(kit_value(line.in[0]), 10);
    assert_refused(kit_fill(part, 1), VX_FAILURE, "this image is enqueued; dequeue it first");
    assert_int_equal(kit_value(line.out[0]), -1);
    assert_ok(vxReleaseGraph(&line.graph));
    assert_int_equal(enqueue_count(line.out[0]), 0);
    assert_ok(kit_fill(part, 1));
}

TEST(a_refused_call_enqueues_nothing)
{
    struct line line = line_create();
    vxNotNode(line.graph, line.in[0], line.out[0]);
    assert_ok(line_configure(&line, AUTO));
    assert_refused(enqueue(line.graph, IN, line.in[0]), VX_ERROR_GRAPH_NOT_VERIFIED,
                   "must be verified");
    assert_ok(vxVerifyGraph(line.graph));

    vx_reference refs[] = {(vx_reference)line.in[0], (vx_reference)kit_image(0)};
    assert_refused(vxGraphParameterEnqueueReadyRef(line.graph, IN, refs, 2),
                   VX_ERROR_INVALID_PARAMETERS,
                   "graph parameter 0: reference 1 is not in its list");
    assert_int_equal(enqueue_count(line.in[0]), 0);
    assert_refused(enqueue(line.graph, IN, NULL), VX_ERROR_INVALID_REFERENCE, "is no data object");
    assert_refused(enqueue(line.graph, 2, line.in[0]), VX_ERROR_INVALID_PARAMETERS,
                   "graph parameter 2 has no queue");
    assert_status(enqueue(NULL, IN, line.in[0]), VX_ERROR_INVALID_REFERENCE);
    assert_refused(vxGraphParameterDequeueDoneRef(line.graph, IN, refs, 0, &(vx_uint32){0}),
                   VX_ERROR_INVALID_PARAMETERS, "nowhere to put");
    assert_refused(vxProcessGraph(line.graph), VX_ERROR_NOT_SUPPORTED, "a graph with queues");
    assert_refused(rvxSubmitRun(line.graph), VX_ERROR_NOT_SUPPORTED, "a graph with queues");
    assert_refused(vxScheduleGraph(line.graph), VX_ERROR_NOT_SUPPORTED, "schedules itself");
}

TEST(a_graph_or_its_context_may_end_with_frames_queued)
{
    struct line line = negating_line(AUTO);
    for (int i = 0; i < POOL; i++)
        line_send(&line, i);
    assert_ok(vxReleaseGraph(&line.graph));
    for (int i = 0; i < POOL; i++) {
        int value = kit_value(line.out[i]);
        assert_true(value == 0 || value == 255 - 10 * (i + 1));
    }
    line = negating_line(AUTO);
    for (int i = 0; i < POOL; i++) {
        line_send(&line, i);
        assert_ok(vxReleaseImage(&line.in[i]));
    }
}

TEST(a_delay_ages_once_in_each_frame)
{
    struct line line = line_create();
    vx_delay sums = vxCreateDelay(test_context(), (vx_reference)line.in[0], 2);
    vx_image sum = (vx_image)vxGetReferenceFromDelay(sums, 0);
    vxAddNode(line.graph, line.in[0], (vx_image)vxGetReferenceFromDelay(sums, -1),
              VX_CONVERT_POLICY_WRAP, sum);
    vxNotNode(line.graph, sum, line.out[0]);
    assert_ok(vxRegisterAutoAging(line.graph, sums));
    line_open(&line, AUTO);
    for (int i = 0; i < POOL; i++)
        line_send(&line, i);
    for (int i = 0; i < POOL; i++) {
        line_receive(&line, i, VX_SUCCESS);
        assert_int_equal(kit_value(line.out[i]), 255 - ((int[]){10, 30, 60})[i]);
    }
}

static struct {
    vx_graph graph;
    int values[POOL], calls;
    vx_status own_wait;
} seen;

static vx_action look_at_output(vx_node node)
{
    vx_parameter parameter = vxGetParameterByIndex(node, 1);
    vx_image output;
    vxQueryParameter(parameter, VX_PARAMETER_REF, &output, sizeof output);
    seen.values[seen.calls] = kit_value(output);
    vxReleaseImage(&output);
    vxReleaseParameter(&parameter);
    seen.own_wait = vxWaitGraph(seen.graph);
    return seen.calls++ == 1 ? VX_ACTION_ABANDON : VX_ACTION_CONTINUE;
}

TEST(a_callback_sees_its_frame_and_may_abandon_it)
{
    struct line line = line_create();
    seen.graph = line.graph;
    assert_ok(vxAssignNodeCallback(vxNotNode(line.graph, line.in[0], line.out[0]), look_at_output));
    line_open(&line, AUTO);
    for (int i = 0; i < POOL; i++)
        line_send(&line, i);
    for (int i = 0; i < POOL; i++) {
        line_receive(&line, i, i == 1 ? VX_ERROR_GRAPH_ABANDONED : VX_SUCCESS);
        assert_int_equal(seen.values[i], 255 - 10 * (i + 1));
    }
    assert_status(seen.own_wait, VX_ERROR_GRAPH_SCHEDULED);
}

TEST(images_from_handles_go_through_queues)
{
    static vx_uint8 memory[2][POOL][KIT_WIDTH * KIT_HEIGHT];
    vx_imagepatch_addressing_t layout = {
        .dim_x = KIT_WIDTH, .dim_y = KIT_HEIGHT, .stride_x = 1, .stride_y = KIT_WIDTH};
    struct line line = {.graph = kit_graph()};
    for (int i = 0; i < POOL; i++) {
        for (int port = IN; port <= OUT; port++)
            (port == IN ? line.in : line.out)[i] =
                vxCreateImageFromHandle(test_context(), VX_DF_IMAGE_U8, &layout,
                                        (void *[]){memory[port][i]}, VX_MEMORY_TYPE_HOST);
        memory[IN][i][77] = i + 1;
    }
    vxNotNode(line.graph, line.in[0], line.out[0]);
    line_open(&line, AUTO);
    for (int i = 0; i < POOL; i++)
        line_send(&line, i);
    for (int i = 0; i < POOL; i++) {
        line_receive(&line, i, VX_SUCCESS);
        assert_int_equal(memory[OUT][i][77], 254 - i);
    }
}

enum {
    MANY_FRAMES = 250
};

static void *produce(void *argument)
{
    const struct line *line = argument;
    for (int frame = 0; frame < MANY_FRAMES; frame++) {
        vx_reference image = (vx_reference)line->in[frame % POOL];
        if (frame >= POOL)
            vxGraphParameterDequeueDoneRef(line->graph, IN, &image, 1, &(vx_uint32){0});
        kit_fill((vx_image)image, frame);
        enqueue(line->graph, IN, image);
    }
    return NULL;
}

TEST(one_thread_may_feed_a_graph_while_another_empties_it)
{
    for (vx_uint32 depth = 1; depth <= 2; depth++) {
        struct line line = line_create();
        vxNotNode(line.graph, line.in[0], line.out[0]);
        assert_ok(vxSetGraphAttribute(line.graph, VX_GRAPH_PIPELINE_DEPTH, &depth, sizeof depth));
        line_open(&line, AUTO);
        assert_ok(vxGraphParameterEnqueueReadyRef(line.graph, OUT, (vx_reference *)line.out, POOL));
        pthread_t producer;
        assert_int_equal(pthread_create(&producer, NULL, produce, &line), 0);
        int wrong = 0;
        for (int frame = 0; frame < MANY_FRAMES; frame++) {
            vx_reference image;
            wrong += vxGraphParameterDequeueDoneRef(line.graph, OUT, &image, 1, &(vx_uint32){0}) ||
                     kit_value((vx_image)image) != 255 - frame || enqueue(line.graph, OUT, image);
        }
        pthread_join(producer, NULL);
        assert_int_equal(wrong, 0);
    }
}
