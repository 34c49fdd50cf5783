/* The events of contexts and graphs. */
#include "api/queue_kit.h"

/* What each is registered with. */
enum {
    FIRST_DONE = 1,
    FIRST_FAILED,
    LAST_DONE,
    LAST_FAILED,
    CONSUMED,
    COMPLETED
};

static vx_event_t next_event(vx_enum type, vx_uint32 app_value)
{
    vx_event_t event;
    assert_ok(vxWaitEvent(test_context(), &event, vx_false_e));
    assert_int_equal(event.app_value, app_value);
    assert_int_equal(event.type, type);
    return event;
}

static void assert_no_event(void)
{
    assert_status(vxWaitEvent(test_context(), &(vx_event_t){0}, vx_true_e), VX_FAILURE);
}

static void watch_node(vx_node node, vx_uint32 done, vx_uint32 failed)
{
    assert_ok(vxRegisterEvent((vx_reference)node, VX_EVENT_NODE_COMPLETED, 0, done));
    assert_ok(vxRegisterEvent((vx_reference)node, VX_EVENT_NODE_ERROR, 0, failed));
}

TEST(a_frame_tells_of_its_nodes_then_its_parameters_then_its_end)
{
    struct line line = line_create();
    vx_reference graph = (vx_reference)line.graph;
    vx_image between = kit_virtual(line.graph);
    vx_node last = vxNotNode(line.graph, between, line.out[0]);
    vx_node first = KIT_NODE(line.graph, gated_kernel(), line.in[0], between);
    assert_ok(line_configure(&line, AUTO));
    assert_ok(vxRegisterEvent(graph, VX_EVENT_GRAPH_COMPLETED, 0, COMPLETED));
    assert_ok(vxRegisterEvent(graph, VX_EVENT_GRAPH_PARAMETER_CONSUMED, OUT, CONSUMED));
    watch_node(last, LAST_DONE, LAST_FAILED);
    watch_node(first, FIRST_DONE, FIRST_FAILED);
    assert_ok(vxVerifyGraph(line.graph));
    assert_ok(kit_fill(line.in[1], POISON));
    gate_open(2);
    line_send(&line, 0);
    line_send(&line, 1);

    vx_event_t began = next_event(VX_EVENT_NODE_COMPLETED, FIRST_DONE);
    assert_ptr_equal(began.event_info.node_completed.node, first);
    next_event(VX_EVENT_NODE_COMPLETED, LAST_DONE);
    vx_event_info_t info = next_event(VX_EVENT_GRAPH_PARAMETER_CONSUMED, CONSUMED).event_info;
    assert_ptr_equal(info.graph_parameter_consumed.graph, graph);
    assert_int_equal(info.graph_parameter_consumed.graph_parameter_index, OUT);
    assert_true(count_done(line.graph, OUT) >= 1);
    next_event(VX_EVENT_GRAPH_COMPLETED, COMPLETED);

    info = next_event(VX_EVENT_NODE_ERROR, FIRST_FAILED).event_info;
    assert_ptr_equal(info.node_error.node, first);
    assert_status(info.node_error.status, VX_ERROR_INVALID_VALUE);
    next_event(VX_EVENT_GRAPH_PARAMETER_CONSUMED, CONSUMED);
    assert_true(next_event(VX_EVENT_GRAPH_COMPLETED, COMPLETED).timestamp >= began.timestamp);
    assert_int_equal(graph_state(line.graph), VX_GRAPH_STATE_ABANDONED);
    assert_no_event();
}

TEST(a_graph_without_queues_has_events_however_it_is_run)
{
    vx_graph graph = kit_graph();
    watch_node(vxNotNode(graph, kit_image(0), kit_image(0)), LAST_DONE, LAST_FAILED);
    assert_ok(vxProcessGraph(graph));
    next_event(VX_EVENT_NODE_COMPLETED, LAST_DONE);

    assert_ok(vxScheduleGraph(graph));
    next_event(VX_EVENT_NODE_COMPLETED, LAST_DONE);
    assert_ok(vxWaitGraph(graph));

    assert_ok(rvxSubmitRun(graph));
    assert_no_event();
    assert_ok(rvxFinishRun(graph));
    next_event(VX_EVENT_NODE_COMPLETED, LAST_DONE);

    assert_ok(vxDisableEvents(test_context()));
    assert_ok(vxProcessGraph(graph));
    assert_no_event();
}

TEST(a_graph_has_a_queue_of_its_own_that_is_disabled_at_first)
{
    vx_graph graph = kit_graph();
    vx_event_t event;
    vxNotNode(graph, kit_image(0), kit_image(0));
    assert_ok(vxRegisterEvent((vx_reference)graph, VX_EVENT_GRAPH_COMPLETED, 0, 99));
    assert_ok(vxRegisterGraphEvent((vx_reference)graph, VX_EVENT_GRAPH_COMPLETED, 0, COMPLETED));
    assert_ok(vxProcessGraph(graph));
    assert_refused(vxSendUserGraphEvent(graph, 7, NULL), VX_FAILURE, "events are disabled");
    assert_status(vxWaitGraphEvent(graph, &event, vx_true_e), VX_FAILURE);
    next_event(VX_EVENT_GRAPH_COMPLETED, COMPLETED);

    assert_ok(vxDisableEvents(test_context()));
    assert_ok(vxEnableGraphEvents(graph));
    assert_ok(vxProcessGraph(graph));
    assert_ok(vxSendUserGraphEvent(graph, 7, &event));
    assert_ok(vxDisableGraphEvents(graph));
    assert_ok(vxWaitGraphEvent(graph, &event, vx_false_e));
    assert_int_equal(event.app_value, COMPLETED);
    assert_ok(vxWaitGraphEvent(graph, &event, vx_false_e));
    assert_int_equal(event.type, VX_EVENT_USER);
    assert_ptr_equal(event.event_info.user_event.user_event_parameter, &event);
    assert_no_event();
}

TEST(a_wait_for_an_event_times_out)
{
    vx_context context = test_context();
    vx_graph graph = kit_graph();
    vx_uint32 timeout;
    assert_ok(vxQueryContext(context, VX_CONTEXT_EVENT_TIMEOUT, &timeout, sizeof timeout));
    assert_int_equal(timeout, VX_TIMEOUT_WAIT_FOREVER);
    assert_ok(
        vxSetContextAttribute(context, VX_CONTEXT_EVENT_TIMEOUT, &(vx_uint32){1}, sizeof timeout));
    assert_status(vxWaitEvent(context, &(vx_event_t){0}, vx_false_e), VX_ERROR_TIMEOUT);
    assert_ok(vxSetGraphAttribute(graph, VX_GRAPH_EVENT_TIMEOUT, &(vx_uint32){0}, sizeof timeout));
    assert_status(vxWaitGraphEvent(graph, &(vx_event_t){0}, vx_false_e), VX_ERROR_TIMEOUT);
}

TEST(a_full_queue_says_that_it_has_lost_events)
{
    enum {
        ROOM = 65536
    };
    vx_context context = test_context();
    vx_graph graph = kit_graph();
    vxNotNode(graph, kit_image(0), kit_image(0));
    assert_ok(vxRegisterEvent((vx_reference)graph, VX_EVENT_GRAPH_COMPLETED, 0, COMPLETED));
    for (int i = 0; i < ROOM; i++)
        assert_ok(vxSendUserEvent(context, i, NULL));
    assert_refused(vxSendUserEvent(context, 0, NULL), VX_FAILURE, "the queue of events is full");
    assert_ok(vxProcessGraph(graph));
    assert_refused(vxWaitEvent(context, &(vx_event_t){0}, vx_false_e), VX_ERROR_NO_RESOURCES,
                   "1 event(s) were lost");
    for (int i = 0; i < ROOM; i++)
        next_event(VX_EVENT_USER, i);
    assert_no_event();
}

TEST(faulty_registrations_are_refused)
{
    vx_graph graph = kit_graph();
    vx_image image = kit_image(0);
    vx_reference node = (vx_reference)vxNotNode(graph, image, kit_image(0));
    assert_refused(vxRegisterEvent(node, VX_EVENT_GRAPH_COMPLETED, 0, 0), VX_ERROR_NOT_SUPPORTED,
                   "a node has no event of type");
    assert_refused(vxRegisterGraphEvent((vx_reference)graph, VX_EVENT_USER, 0, 0),
                   VX_ERROR_NOT_SUPPORTED, "a graph has no event of type");
    assert_refused(
        vxRegisterGraphEvent((vx_reference)graph, VX_EVENT_GRAPH_PARAMETER_CONSUMED, 0, 0),
        VX_ERROR_INVALID_PARAMETERS, "the graph has no parameter 0");
    assert_refused(vxRegisterGraphEvent((vx_reference)image, VX_EVENT_NODE_ERROR, 0, 0),
                   VX_ERROR_INVALID_REFERENCE, "this image has no events");
    assert_status(vxRegisterEvent(NULL, VX_EVENT_NODE_ERROR, 0, 0), VX_ERROR_INVALID_REFERENCE);
    assert_ok(vxVerifyGraph(graph));
    assert_refused(vxRegisterGraphEvent(node, VX_EVENT_NODE_ERROR, 0, 0), VX_ERROR_NOT_SUPPORTED,
                   "events must be registered before the graph is verified");
}
