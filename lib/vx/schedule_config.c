/* vxSetGraphScheduleConfig(), as both versions of the extension have it. */
#include "vx/graph.h"
#include "vx/parameter.h"

typedef vx_graph_parameter_queue_params_t request;

struct place {
    vx_node node;
    int param;
};

static vx_reference first_of(const request *list)
{
    return list->refs_list ? list->refs_list[0] : NULL;
}

/* The first argument that is this object. Its node is NULL if there is none. */
static struct place find_argument(vx_graph graph, vx_reference object)
{
    VEC_EACH(node, graph->nodes) {
        for (int i = 0; object && i < (*node)->kernel->param_count; i++) {
            if ((vx_reference)(*node)->args[i].object == object)
                return (struct place){*node, i};
        }
    }
    return (struct place){0};
}

static bool parameter_has(vx_graph graph, vx_uint32 index, vx_reference object)
{
    if (index >= (vx_uint32)graph->parameters.count)
        return false;
    vx_parameter parameter = graph->parameters.at[index];
    return object && (vx_reference)parameter->node->args[parameter->index].object == object;
}

/* Version 2: the lists make the graph's parameters. */

static vx_status check_definitions(vx_graph graph, const request lists[], vx_uint32 count,
                                   struct diag *diag)
{
    for (vx_uint32 i = 0; i < count; i++) {
        vx_uint32 index = lists[i].graph_parameter_index;
        if (index >= count)
            return diag_error(diag, VX_ERROR_INVALID_PARAMETERS,
                              "list %u is for graph parameter %u, expected 0 to %u", i, index,
                              count - 1);
        if (!find_argument(graph, first_of(&lists[i])).node)
            return diag_error(diag, VX_ERROR_INVALID_PARAMETERS,
                              "list %u must begin with an argument of one of the graph's nodes", i);
        for (vx_uint32 j = 0; j < i; j++) {
            if (lists[j].graph_parameter_index == index ||
                first_of(&lists[j]) == first_of(&lists[i]))
                return diag_error(diag, VX_ERROR_INVALID_PARAMETERS,
                                  "lists %u and %u have the same index or first reference", j, i);
        }
    }
    return VX_SUCCESS;
}

/* Parameters that were added stay, unless they are too few, or the lists clearly name others. */
static bool defines_parameters(vx_graph graph, const request lists[], vx_uint32 count)
{
    bool names_others = false;
    for (vx_uint32 i = 0; i < count; i++) {
        if (lists[i].graph_parameter_index >= (vx_uint32)graph->parameters.count)
            return true;
        names_others |= !parameter_has(graph, lists[i].graph_parameter_index, first_of(&lists[i]));
    }
    struct diag diag = {0};
    bool is_clear = names_others && check_definitions(graph, lists, count, &diag) == VX_SUCCESS;
    diag_free(&diag);
    return is_clear;
}

static vx_status define_parameters(vx_graph graph)
{
    graph_drop_parameters(graph);
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < graph->pipeline.queues.count && status == VX_SUCCESS; i++) {
        struct object *first = queue_find(graph, i)->list.at[0].object;
        struct place place = find_argument(graph, &first->reference);
        vx_parameter parameter = vxGetParameterByIndex(place.node, place.param);
        status = vxAddParameterToGraph(graph, parameter);
        vxReleaseParameter(&parameter);
    }
    return status;
}

/* Queues */

/* Khronos's suite repeats an index where it means the list's own position. */
static vx_uint32 index_meant(vx_graph graph, const request lists[], vx_uint32 position)
{
    vx_uint32 index = lists[position].graph_parameter_index;
    for (vx_uint32 i = 0; i < position; i++) {
        if (lists[i].graph_parameter_index == index &&
            parameter_has(graph, position, first_of(&lists[position])))
            return position;
    }
    return index;
}

static vx_status add_queue(vx_graph graph, vx_uint32 index, const request *list, struct diag *diag)
{
    if (queue_find(graph, index))
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS, "graph parameter %u has two lists",
                          index);
    if (!VEC_PUSH(graph->pipeline.queues, (struct queue){.index = index}))
        return diag_no_memory(diag);
    if (!list->refs_list)
        return VX_SUCCESS;
    return queue_list(graph, queue_find(graph, index), list->refs_list, list->refs_list_size, diag);
}

/* A graph whose lists are refused is left with no queues. */
static vx_status configure(vx_graph graph, vx_enum mode, const request lists[], vx_uint32 count,
                           struct diag *diag)
{
    queues_free(graph);
    bool defines = defines_parameters(graph, lists, count);
    vx_status status = defines ? check_definitions(graph, lists, count, diag) : VX_SUCCESS;
    for (vx_uint32 i = 0; i < count && status == VX_SUCCESS; i++)
        status = add_queue(graph, index_meant(graph, lists, i), &lists[i], diag);
    if (status == VX_SUCCESS && defines)
        status = define_parameters(graph);
    if (status != VX_SUCCESS)
        queues_free(graph);
    graph->pipeline.mode = status == VX_SUCCESS ? mode : VX_GRAPH_SCHEDULE_MODE_NORMAL;
    return status;
}

/* Version 1 lets a program leave lists out, and give them in a second call, after verification. */
static vx_status complete(vx_graph graph, vx_enum mode, const request lists[], vx_uint32 count,
                          struct diag *diag)
{
    bool has_added = false;
    for (vx_uint32 i = 0; i < count && mode == graph->pipeline.mode; i++) {
        struct queue *queue = queue_find(graph, index_meant(graph, lists, i));
        if (!queue || queue->list.count > 0 || !lists[i].refs_list)
            continue;
        if (queue_list(graph, queue, lists[i].refs_list, lists[i].refs_list_size, diag))
            return diag->status;
        has_added = true;
    }
    return has_added ? VX_SUCCESS
                     : diag_error(diag, VX_FAILURE,
                                  "the schedule must be configured before the graph is verified");
}

static vx_status check_request(vx_enum mode, const request lists[], vx_uint32 count,
                               struct diag *diag)
{
    if (mode < VX_GRAPH_SCHEDULE_MODE_NORMAL || mode > VX_GRAPH_SCHEDULE_MODE_QUEUE_MANUAL)
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS, "unknown schedule mode %#x",
                          (unsigned)mode);
    if (mode == VX_GRAPH_SCHEDULE_MODE_NORMAL && (count > 0 || lists))
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS, "mode NORMAL takes no lists");
    if (count > 0 && !lists)
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS, "the array of lists is NULL");
    for (vx_uint32 i = 0; i < count; i++) {
        if (lists[i].refs_list_size == 0)
            return diag_error(diag, VX_ERROR_INVALID_PARAMETERS, "list %u is empty", i);
    }
    return VX_SUCCESS;
}

vx_status vxSetGraphScheduleConfig(vx_graph graph, vx_enum mode, vx_uint32 count,
                                   const vx_graph_parameter_queue_params_t lists[])
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = graph_begin_edit(graph);
    if (status != VX_SUCCESS)
        return status;
    struct diag diag = {0};
    status = check_request(mode, lists, count, &diag);
    if (status == VX_SUCCESS)
        status = (graph->was_verified ? complete : configure)(graph, mode, lists, count, &diag);
    graph_end_edit(graph);

    /* The specification has one status for whatever is wrong with a list. */
    if (status != VX_SUCCESS && status != VX_FAILURE && status != VX_ERROR_NO_MEMORY)
        status = diag.status = VX_ERROR_INVALID_PARAMETERS;
    reference_report(graph, &diag);
    return status;
}
