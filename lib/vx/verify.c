#include "vx/verify.h"

#include "vx/cut.h"
#include "vx/device_node.h"
#include "vx/feedback.h"
#include "vx/graph.h"
#include "vx/host_node.h"
#include "vx/order.h"

static vx_status check_argument(vx_node node, int param)
{
    const struct object *object = node_object(node, param, 0);
    if (!object && node->kernel->params[param].is_optional)
        return VX_SUCCESS;
    if (!object)
        return node_reject(node, param, VX_ERROR_NOT_SUFFICIENT, "is missing");
    if (object->is_virtual && object->scope != node->graph->scope)
        return node_reject(node, param, VX_ERROR_INVALID_SCOPE,
                           "is a virtual object of another graph");
    if (!node_writes(node, param))
        return VX_SUCCESS;
    if (object->is_read_only)
        return node_reject(node, param, VX_ERROR_INVALID_PARAMETERS,
                           "is a %s, which cannot be written",
                           object->meta.type == VX_TYPE_IMAGE ? "uniform image" : "pattern");
    if (object->root && object_has_open_root(object))
        return node_reject(node, param, VX_ERROR_INVALID_GRAPH,
                           "is a view, and cannot be written unless its parent has a declared %s",
                           meta_lacks(&object->root->declared));
    if (!node->args[param].is_replicated && node_replicas(node) > 1)
        return node_reject(node, param, VX_ERROR_MULTIPLE_WRITERS,
                           "would be written by every replica; replicate it too");
    return VX_SUCCESS;
}

static void check_arguments(vx_graph graph)
{
    VEC_EACH(each, graph->nodes) {
        vx_node node = *each;
        node->status = VX_SUCCESS;
        node->failed_param = -1;
        vx_status status = node_check_replicas(node);
        for (int i = 0; i < node->kernel->param_count && status == VX_SUCCESS; i++)
            status = check_argument(node, i);
    }
}

/* `status` if it is a fault already; otherwise that of the first node that has one. */
static vx_status first_fault(vx_graph graph, vx_status status)
{
    for (int i = 0; i < graph->nodes.count && status == VX_SUCCESS; i++)
        status = graph->nodes.at[i]->status;
    return status;
}

static bool is_settled(struct supply *supply)
{
    while (supply->settled < supply->writers.count &&
           supply->writers.at[supply->settled]->is_settled)
        supply->settled++;
    return supply->settled == supply->writers.count;
}

static bool has_settled_inputs(vx_node node)
{
    for (int i = 0; i < node->kernel->param_count; i++) {
        struct supply *supply = node->args[i].supply;
        if (supply && node_object(node, i, 0)->is_virtual && !is_settled(supply))
            return false;
    }
    return true;
}

vx_status node_infer(vx_node node)
{
    vx_status status = node->kernel->user ? host_node_check(node) : VX_SUCCESS;
    return status == VX_SUCCESS && !kernel_is_host(node->kernel) ? device_node_check(node) : status;
}

/* Goes on after a fault, but not to nodes whose inputs the fault has left unknown. */
static vx_status infer_outputs(vx_graph graph, vx_status status)
{
    VEC_EACH(node, graph->order)
        (*node)->is_settled = false;
    VEC_EACH(each, graph->order) {
        vx_node node = *each;
        if (node->status != VX_SUCCESS || !has_settled_inputs(node))
            continue;
        vx_status found = node_infer(node);
        node->is_settled = found == VX_SUCCESS;
        if (status == VX_SUCCESS)
            status = found;
    }
    return status;
}

/* A view of a delay's item stays with the item, so what it overlaps changes as the delay ages. */
static bool depends_on_ageing(const use_list *uses)
{
    VEC_EACH(use, *uses) {
        if (use->top->meta.type == VX_TYPE_DELAY && use->root != use->object)
            return true;
    }
    return false;
}

/* Orders the nodes and cuts them into segments, with inference in between if it is asked for. */
static vx_status arrange(vx_graph graph, bool infer)
{
    use_list uses = {0};
    check_arguments(graph);
    vx_status status = first_fault(graph, VX_SUCCESS);

    bool has_memory = uses_collect(&uses, graph) && graph_order(graph, &uses) &&
                      graph_find_feedback(graph, &uses);
    status = first_fault(graph, status);
    if (has_memory && infer)
        status = infer_outputs(graph, status);
    if (has_memory && status == VX_SUCCESS)
        has_memory = graph_cut(graph, &uses);
    if (!has_memory)
        status = reference_fail(graph, VX_ERROR_NO_MEMORY, "out of memory");

    graph->is_arranged = status == VX_SUCCESS && !depends_on_ageing(&uses);
    uses_free(&uses);
    return status;
}

vx_status graph_check(vx_graph graph)
{
    graph_invalidate(graph);
    long long runs = 0;
    VEC_EACH(node, graph->nodes) {
        host_node_stop(*node);
        runs += node_replicas(*node);
    }
    if (runs > RVX_MAX_GRAPH_NODES)
        return graph_refuse_nodes(graph, runs);
    if (graph->has_lost_node)
        return reference_fail(graph, VX_ERROR_INVALID_NODE,
                              "one of the graph's nodes could not be created");
    if (graph->nodes.count == 0)
        return reference_fail(graph, VX_ERROR_INVALID_GRAPH, "the graph has no nodes");
    vx_status status = queues_attach(graph);
    return status == VX_SUCCESS ? arrange(graph, true) : status;
}

static vx_status verify(vx_graph graph)
{
    vx_status status = graph_check(graph);
    for (int i = 0; i < graph->segments.count && status == VX_SUCCESS; i++) {
        struct segment *segment = &graph->segments.at[i];
        status = segment_is_host(segment) ? host_node_start(segment->nodes[0])
                                          : segment_compile(segment);
    }
    if (status == VX_SUCCESS) {
        graph->was_verified = true;
        graph->state = VX_GRAPH_STATE_VERIFIED;
    }
    return status;
}

vx_status graph_prepare(vx_graph graph)
{
    if (!vxIsGraphVerified(graph))
        return verify(graph);
    vx_status status = graph->is_arranged ? VX_SUCCESS : arrange(graph, false);
    if (status != VX_SUCCESS)
        graph_invalidate(graph);
    return status;
}

static vx_status with_claim(vx_graph graph, vx_status (*work)(vx_graph))
{
    vx_status status = graph_claim(graph);
    if (status != VX_SUCCESS)
        return status;
    status = work(graph);
    graph_settle_given_valid(graph, false);
    graph_unclaim(graph);
    return status;
}

vx_status vxVerifyGraph(vx_graph graph)
{
    if (reference_is(graph, VX_TYPE_GRAPH))
        graph_poll(graph); /* or a run that has ended would set the state afterwards */
    return with_claim(graph, verify);
}

vx_status rvxCheckGraph(vx_graph graph)
{
    return with_claim(graph, graph_check);
}
