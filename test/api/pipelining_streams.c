/* Graphs that run by themselves, and kernels that pipe up. */
#include <pthread.h>
#include <unistd.h>

#include "api/queue_kit.h"

static vx_uint64 count_runs(vx_graph graph)
{
    vx_perf_t perf;
    assert_ok(vxQueryGraph(graph, VX_GRAPH_PERFORMANCE, &perf, sizeof perf));
    return perf.num;
}

/* The gated kernel adds 1 to its own last result, which it leaves in slot -1. */
static vx_graph counting_graph(vx_delay *counts)
{
    vx_graph graph = kit_graph();
    *counts = vxCreateDelay(test_context(), (vx_reference)kit_image(0), 2);
    vx_node node = KIT_NODE(graph, gated_kernel(), vxGetReferenceFromDelay(*counts, -1),
                            vxGetReferenceFromDelay(*counts, 0));
    assert_ok(vxRegisterAutoAging(graph, *counts));
    assert_ok(vxRegisterEvent((vx_reference)node, VX_EVENT_NODE_ERROR, 0, 0));
    assert_ok(vxEnableGraphStreaming(graph, node));
    assert_ok(vxVerifyGraph(graph));
    return graph;
}

TEST(a_stream_runs_until_it_is_stopped_and_may_start_again)
{
    vx_delay counts;
    vx_graph graph = counting_graph(&counts);
    for (int round = 1; round <= 2; round++) {
        assert_ok(vxStartGraphStreaming(graph));
        gate_open(4);
        for (int i = 0; i < 5; i++)
            gate_await_arrival();
        assert_int_equal(graph_state(graph), VX_GRAPH_STATE_RUNNING);
        assert_status(vxProcessGraph(graph), VX_ERROR_GRAPH_SCHEDULED);
        assert_status(vxScheduleGraph(graph), VX_ERROR_GRAPH_SCHEDULED);
        assert_refused(vxStartGraphStreaming(graph), VX_ERROR_GRAPH_SCHEDULED, "is streaming");

        set_timeout(graph, 1);
        assert_status(vxStopGraphStreaming(graph), VX_ERROR_TIMEOUT);
        set_timeout(graph, VX_TIMEOUT_WAIT_FOREVER);
        gate_open(1);
        assert_ok(vxStopGraphStreaming(graph));
        assert_int_equal(kit_value((vx_image)vxGetReferenceFromDelay(counts, -1)), 5 * round);
        assert_int_equal(count_runs(graph), 5 * round);
        assert_int_equal(graph_state(graph), VX_GRAPH_STATE_COMPLETED);
    }
}

TEST(a_fault_halts_a_stream_and_stopping_returns_it)
{
    vx_delay counts;
    vx_graph graph = counting_graph(&counts);
    gate_open(2 * POISON);
    assert_ok(vxStartGraphStreaming(graph));
    vx_event_t event;
    assert_ok(vxWaitEvent(test_context(), &event, vx_false_e));
    assert_status(event.event_info.node_error.status, VX_ERROR_INVALID_VALUE);
    assert_int_equal(graph_state(graph), VX_GRAPH_STATE_ABANDONED);
    assert_status(vxWaitGraph(graph), VX_ERROR_INVALID_VALUE);
    assert_status(vxStopGraphStreaming(graph), VX_ERROR_INVALID_VALUE);
    assert_int_equal(count_runs(graph), POISON + 1);
    assert_refused(vxStopGraphStreaming(graph), VX_FAILURE, "the graph is not streaming");
}

TEST(a_stream_with_queues_runs_when_they_have_references)
{
    struct line line = line_create();
    vxNotNode(line.graph, line.in[0], line.out[0]);
    assert_ok(vxEnableGraphStreaming(line.graph, NULL));
    line_open(&line, MANUAL);
    line_send(&line, 0);
    assert_ok(vxStartGraphStreaming(line.graph));
    line_receive(&line, 0, VX_SUCCESS);
    line_send(&line, 1);
    line_receive(&line, 1, VX_SUCCESS);
    assert_int_equal(kit_value(line.out[1]), 235);
    assert_ok(vxStopGraphStreaming(line.graph));
    assert_int_equal(count_runs(line.graph), 2);
}

TEST(a_dequeue_does_not_wait_for_a_stream_that_has_failed)
{
    struct line line = line_create();
    KIT_NODE(line.graph, gated_kernel(), line.in[0], line.out[0]);
    assert_ok(vxEnableGraphStreaming(line.graph, NULL));
    line_open(&line, MANUAL);
    assert_ok(kit_fill(line.in[0], POISON));
    line_send(&line, 0);
    line_send(&line, 1);
    gate_open(2);
    assert_ok(vxStartGraphStreaming(line.graph));
    line_receive(&line, 0, VX_ERROR_GRAPH_ABANDONED);
    assert_refused(
        vxGraphParameterDequeueDoneRef(line.graph, OUT, &(vx_reference){0}, 1, &(vx_uint32){0}),
        VX_FAILURE, "a fault has halted the stream");
    assert_status(vxStopGraphStreaming(line.graph), VX_ERROR_INVALID_VALUE);
    assert_ok(vxStartGraphStreaming(line.graph));
    line_receive(&line, 1, VX_SUCCESS);
}

TEST(a_graph_can_be_verified_after_a_frame_that_could_not_be_arranged)
{
    struct line line = line_create();
    vx_image between = line.in[1];
    vxNotNode(line.graph, line.in[0], between);
    vxNotNode(line.graph, between, line.out[0]);
    assert_ok(vxEnableGraphStreaming(line.graph, NULL));
    line_open(&line, MANUAL);
    line_send(&line, 1);
    assert_ok(vxStartGraphStreaming(line.graph));
    line_receive(&line, 1, VX_ERROR_GRAPH_ABANDONED);
    assert_status(vxStopGraphStreaming(line.graph), VX_ERROR_INVALID_GRAPH);

    assert_ok(vxVerifyGraph(line.graph));
    assert_ok(vxStartGraphStreaming(line.graph));
    line_send(&line, 2);
    line_receive(&line, 2, VX_SUCCESS);
    assert_int_equal(kit_value(line.out[2]), 30);
}

static void *dequeue_output(void *graph)
{
    vx_status status =
        vxGraphParameterDequeueDoneRef(graph, OUT, &(vx_reference){0}, 1, &(vx_uint32){0});
    return status == VX_FAILURE ? graph : NULL;
}

TEST(of_two_threads_that_wait_for_a_failing_stream_neither_waits_in_vain)
{
    struct line line = line_create();
    KIT_NODE(line.graph, gated_kernel(), line.in[0], line.out[0]);
    assert_ok(vxEnableGraphStreaming(line.graph, NULL));
    line_open(&line, MANUAL);
    set_timeout(line.graph, 10000);
    assert_ok(kit_fill(line.in[0], POISON));
    line_send(&line, 0);
    assert_ok(vxStartGraphStreaming(line.graph));
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, dequeue_output, line.graph), 0);
    usleep(20000); /* so that both are likely to be waiting */
    gate_open(1);
    int refusals = 0;
    for (int i = 0; i < 2; i++) {
        void *was_refused;
        pthread_join(threads[i], &was_refused);
        refusals += was_refused != NULL;
    }
    assert_int_equal(refusals, 1);
}

static vx_status negate_at_once(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    (void)count;
    return vxuNot(vxGetContext((vx_reference)node), (vx_image)parameters[0],
                  (vx_image)parameters[1]);
}

TEST(a_graph_or_its_context_may_end_while_it_streams)
{
    vx_kernel nesting = kit_finish_kernel(vxAddUserKernel(test_context(), "test.nesting",
                                                          VX_KERNEL_BASE(VX_ID_USER, 1),
                                                          negate_at_once, 2, NULL, NULL, NULL),
                                          VX_TYPE_IMAGE);
    for (int i = 0; i < 3; i++) {
        vx_graph graph = kit_graph();
        vx_image between = kit_image(0);
        KIT_NODE(graph, nesting, kit_image(1), between);
        vxNotNode(graph, between, kit_image(0));
        assert_ok(vxEnableGraphStreaming(graph, NULL));
        assert_ok(vxVerifyGraph(graph));
        assert_ok(vxStartGraphStreaming(graph));
        assert_ok(vxWaitGraph(graph));
        if (i == 0)
            assert_ok(vxReleaseGraph(&graph));
    }
}

TEST(streaming_is_enabled_and_then_verified_and_then_started)
{
    vx_graph graph = kit_graph();
    vxNotNode(graph, kit_image(0), kit_image(0));
    vx_node stranger = vxNotNode(kit_graph(), kit_image(0), kit_image(0));
    assert_refused(vxStartGraphStreaming(graph), VX_ERROR_NOT_SUPPORTED,
                   "streaming is not enabled");
    assert_refused(vxEnableGraphStreaming(graph, stranger), VX_ERROR_INVALID_PARAMETERS,
                   "one of the graph's nodes");
    assert_ok(vxEnableGraphStreaming(graph, NULL));
    assert_refused(vxStartGraphStreaming(graph), VX_ERROR_GRAPH_NOT_VERIFIED, "must be verified");
    assert_ok(rvxSubmitRun(graph));
    assert_refused(vxStartGraphStreaming(graph), VX_ERROR_GRAPH_SCHEDULED, "wait for it first");
    assert_refused(vxEnableGraphStreaming(graph, NULL), VX_ERROR_NOT_SUPPORTED,
                   "before the graph is verified");
}

static struct {
    int count;
    vx_enum states[8];
    vx_reference outputs[8];
} calls;

static vx_status note_call(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    calls.outputs[calls.count] = parameters[1];
    vxQueryNode(node, VX_NODE_STATE, &calls.states[calls.count++], sizeof(vx_enum));
    return kit_increment(node, parameters, count);
}

static vx_graph piping_graph(vx_enum attribute, vx_image output)
{
    vx_kernel kernel = vxAddUserKernel(test_context(), "test.piping", VX_KERNEL_BASE(VX_ID_USER, 1),
                                       note_call, 2, kit_like_input, NULL, NULL);
    vx_uint32 depth = 0;
    assert_refused(vxSetKernelAttribute(kernel, attribute, &depth, sizeof depth),
                   VX_ERROR_INVALID_PARAMETERS, "from 1 to 64");
    assert_ok(vxQueryKernel(kernel, attribute, &depth, sizeof depth));
    assert_int_equal(depth, 1);
    assert_ok(vxSetKernelAttribute(kernel, attribute, &(vx_uint32){3}, sizeof depth));
    vx_graph graph = kit_graph();
    KIT_NODE(graph, kit_finish_kernel(kernel, VX_TYPE_IMAGE), kit_image(4), output);
    calls.count = 0;
    return graph;
}

static const vx_enum states_at_depth_3[] = {VX_NODE_STATE_PIPEUP, VX_NODE_STATE_PIPEUP,
                                            VX_NODE_STATE_STEADY, VX_NODE_STATE_STEADY};

TEST(a_source_is_primed_with_other_outputs_after_each_verification)
{
    vx_image output = kit_image(0);
    vx_graph graph = piping_graph(VX_KERNEL_PIPEUP_OUTPUT_DEPTH, output);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(calls.count, 3);
    assert_int_equal(kit_value(output), 5);
    assert_ptr_not_equal(calls.outputs[0], calls.outputs[1]);
    assert_ptr_not_equal(calls.outputs[1], output);
    assert_int_equal(kit_value((vx_image)calls.outputs[0]), 5);
    assert_ok(vxProcessGraph(graph));
    assert_memory_equal(calls.states, states_at_depth_3, sizeof states_at_depth_3);
    assert_ok(vxVerifyGraph(graph));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(calls.count, 7);
}

TEST(a_sink_pipes_up_over_its_first_runs)
{
    vx_graph graph = piping_graph(VX_KERNEL_PIPEUP_INPUT_DEPTH, kit_image(0));
    for (int i = 0; i < 4; i++)
        assert_ok(vxProcessGraph(graph));
    assert_int_equal(calls.count, 4);
    assert_memory_equal(calls.states, states_at_depth_3, sizeof states_at_depth_3);
}
