#include "vx/node.h"

#include <strings.h>

#include "vx/context.h"
#include "vx/graph.h"
#include "vx/host_node.h"
#include "vx/network.h"

static void node_destroy(vx_reference reference)
{
    vx_node node = (vx_node)reference;
    network_node_free(node);
    reference_drop(node->kernel);
}

static vx_node node_create(vx_kernel kernel)
{
    size_t size = sizeof(struct _vx_node) + kernel->param_count * sizeof(struct node_arg);
    vx_node node = reference_create(kernel->reference.context, VX_TYPE_NODE, size, node_destroy);
    if (!node)
        return NULL;
    node->serial = node->reference.serial;
    node->kernel = reference_hold(kernel);
    node->border.mode = VX_BORDER_UNDEFINED;
    node->failed_param = node->launch = -1;
    return node;
}

vx_node vxCreateGenericNode(vx_graph graph, vx_kernel kernel)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return NULL;
    vx_context context = graph->reference.context;
    if (!reference_is(kernel, VX_TYPE_KERNEL) || kernel->reference.context != context ||
        !kernel->is_final)
        return graph_lose_node(
            graph, reference_error(context, VX_ERROR_INVALID_REFERENCE,
                                   "a node needs a finalized kernel of its graph's context"));

    vx_node node = node_create(kernel);
    if (!node)
        return reference_error(context, VX_ERROR_NO_MEMORY, "out of memory");
    vx_status status = graph_add_node(graph, node);
    if (status == VX_SUCCESS)
        return reference_hand_out(node);
    reference_drop(node);
    return reference_logged_error(context, status);
}

void node_detach(vx_node node)
{
    host_node_stop(node);
    for (int i = 0; i < node->kernel->param_count; i++)
        node_bind(node, i, NULL);
    node->kernel->node_count--;
    node->graph = NULL;
    reference_drop(node);
}

vx_status vxReleaseNode(vx_node *node)
{
    return reference_release(node, VX_TYPE_NODE);
}

vx_status vxRemoveNode(vx_node *node)
{
    if (!node || !reference_is(*node, VX_TYPE_NODE))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = (*node)->graph ? graph_remove_node((*node)->graph, *node) : VX_SUCCESS;
    return status == VX_SUCCESS ? vxReleaseNode(node) : status;
}

void perf_record(vx_perf_t *perf, uint64_t began, uint64_t duration)
{
    /* Even work that was optimised away counts as a run. */
    perf->tmp = duration > 0 ? duration : 1;
    perf->beg = began;
    perf->end = began + perf->tmp;
    perf->sum += perf->tmp;
    perf->num++;
    perf->avg = perf->sum / perf->num;
    if (perf->num == 1 || perf->tmp < perf->min)
        perf->min = perf->tmp;
    if (perf->tmp > perf->max)
        perf->max = perf->tmp;
}

static vx_status query_replicate_flags(vx_node node, void *ptr, vx_size size)
{
    if (!ptr || size != node->kernel->param_count * sizeof(vx_bool))
        return VX_ERROR_INVALID_PARAMETERS;
    for (int i = 0; i < node->kernel->param_count; i++)
        ((vx_bool *)ptr)[i] = node->args[i].is_replicated;
    return VX_SUCCESS;
}

/* The specification names the built-in kernels that do. */
static bool resets_valid_region(vx_node node)
{
    vx_enum id = node->kernel->id;
    if (node->kernel->user)
        return !host_node_has_valid_rule(node);
    return id == VX_KERNEL_WARP_AFFINE || id == VX_KERNEL_WARP_PERSPECTIVE || id == VX_KERNEL_REMAP;
}

static vx_status query(vx_node node, vx_enum attribute, void *ptr, vx_size size)
{
    switch (attribute) {
    case VX_NODE_STATUS:
        return ATTRIBUTE_GET(ptr, size, vx_status, node->status);
    case VX_NODE_PERFORMANCE:
        return attribute_get(ptr, size, &node->perf, sizeof node->perf);
    case VX_NODE_BORDER:
        return attribute_get(ptr, size, &node->border, sizeof node->border);
    case VX_NODE_LOCAL_DATA_SIZE:
        return ATTRIBUTE_GET(ptr, size, vx_size, host_node_local_data(node).size);
    case VX_NODE_LOCAL_DATA_PTR:
        return ATTRIBUTE_GET(ptr, size, void *, host_node_local_data(node).pointer);
    case VX_NODE_PARAMETERS:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, node->kernel->param_count);
    case VX_NODE_IS_REPLICATED:
        return ATTRIBUTE_GET(ptr, size, vx_bool, node->is_replicated);
    case VX_NODE_REPLICATE_FLAGS:
        return query_replicate_flags(node, ptr, size);
    case VX_NODE_VALID_RECT_RESET:
        return ATTRIBUTE_GET(ptr, size, vx_bool, resets_valid_region(node));
    case VX_NODE_STATE:
        return ATTRIBUTE_GET(ptr, size, vx_enum,
                             host_node_is_piping_up(node) ? VX_NODE_STATE_PIPEUP
                                                          : VX_NODE_STATE_STEADY);
    case RVX_NODE_FAILED_PARAMETER:
        return ATTRIBUTE_GET(ptr, size, vx_int32, node->failed_param);
    case RVX_NODE_LAUNCH:
        if (graph_check_no_frames(node->graph) != VX_SUCCESS)
            return VX_ERROR_GRAPH_SCHEDULED;
        return ATTRIBUTE_GET(ptr, size, vx_int32, graph_launch_of(node));
    case RVX_NODE_TURN:
        if (!vxIsGraphVerified(node->graph))
            return VX_ERROR_INVALID_GRAPH;
        return ATTRIBUTE_GET(ptr, size, vx_uint32, node->turn);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

vx_status vxQueryNode(vx_node node, vx_enum attribute, void *ptr, vx_size size)
{
    if (!reference_is(node, VX_TYPE_NODE))
        return VX_ERROR_INVALID_REFERENCE;
    return attribute_report(node, attribute, query(node, attribute, ptr, size));
}

vx_status vxSetNodeAttribute(vx_node node, vx_enum attribute, const void *ptr, vx_size size)
{
    if (!reference_is(node, VX_TYPE_NODE))
        return VX_ERROR_INVALID_REFERENCE;
    if (graph_check_no_frames(node->graph) != VX_SUCCESS)
        return VX_ERROR_GRAPH_SCHEDULED;
    struct local_data *local = host_node_settable_data(node);
    vx_status status = VX_ERROR_NOT_SUPPORTED;
    if (attribute == VX_NODE_BORDER)
        status = attribute_set_border(node, &node->border, ptr, size);
    else if (attribute == VX_NODE_LOCAL_DATA_SIZE && local)
        status = attribute_set(&local->size, sizeof local->size, ptr, size);
    else if (attribute == VX_NODE_LOCAL_DATA_PTR && local)
        status = attribute_set(&local->pointer, sizeof local->pointer, ptr, size);
    return attribute_report(node, attribute, status);
}

vx_status vxAssignNodeCallback(vx_node node, vx_nodecomplete_f callback)
{
    if (!reference_is(node, VX_TYPE_NODE))
        return VX_ERROR_INVALID_REFERENCE;
    if (graph_check_no_frames(node->graph) != VX_SUCCESS)
        return VX_ERROR_GRAPH_SCHEDULED;
    if (callback && node->callback)
        return node_reject(node, -1, VX_ERROR_NOT_SUPPORTED,
                           "the node already has a callback; assign NULL first");
    node->callback = callback;
    if (node->graph)
        node->graph->is_arranged = false;
    return VX_SUCCESS;
}

vx_nodecomplete_f vxRetrieveNodeCallback(vx_node node)
{
    return reference_is(node, VX_TYPE_NODE) ? node->callback : NULL;
}

static void flag_replicated(vx_node node, const vx_bool *flags)
{
    node->is_replicated = flags != NULL;
    for (int i = 0; i < node->kernel->param_count; i++) {
        node->args[i].is_replicated = flags && flags[i];
        node_bind(node, i, node_object(node, i, 0));
    }
}

vx_status vxReplicateNode(vx_graph graph, vx_node node, vx_bool replicate[], vx_uint32 count)
{
    if (!reference_is(graph, VX_TYPE_GRAPH) || !reference_is(node, VX_TYPE_NODE))
        return VX_ERROR_INVALID_REFERENCE;
    if (node->graph != graph)
        return node_reject(node, -1, VX_FAILURE, "the node belongs to another graph");
    if (!replicate || count != (vx_uint32)node->kernel->param_count)
        return node_reject(node, -1, VX_ERROR_INVALID_PARAMETERS,
                           "replication needs a flag for each of %d parameters",
                           node->kernel->param_count);

    vx_status status = graph_begin_edit(graph);
    if (status != VX_SUCCESS)
        return status;
    flag_replicated(node, replicate);
    status = node_check_replicas(node);
    if (status != VX_SUCCESS)
        flag_replicated(node, NULL);
    graph_invalidate(graph);
    graph_end_edit(graph);
    return status;
}

/* Where a kernel runs follows from its kind, so "any" is the only target. */
static vx_status check_target(vx_enum kind, const char *name)
{
    bool is_any =
        kind == VX_TARGET_ANY || (kind == VX_TARGET_STRING && name && !strcasecmp(name, "any"));
    return is_any ? VX_SUCCESS : VX_ERROR_NOT_SUPPORTED;
}

vx_status vxSetNodeTarget(vx_node node, vx_enum target_enum, const char *target_string)
{
    if (!reference_is(node, VX_TYPE_NODE))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = check_target(target_enum, target_string);
    if (status != VX_SUCCESS || !node->graph)
        return status;
    status = graph_begin_edit(node->graph);
    if (status == VX_SUCCESS) {
        graph_invalidate(node->graph);
        graph_end_edit(node->graph);
    }
    return status;
}

vx_status vxSetImmediateModeTarget(vx_context context, vx_enum target_enum,
                                   const char *target_string)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    return check_target(target_enum, target_string);
}
