#include "vx/cut.h"

#include "vx/graph.h"

/* The host must see a baked value before it can lower the node that takes it. */
static bool bakes_result_of(vx_node node, int segment)
{
    for (int i = 0; i < node->kernel->param_count; i++) {
        if (!node->kernel->params[i].is_baked || !node->args[i].supply)
            continue;
        VEC_EACH(writer, node->args[i].supply->writers) {
            if ((*writer)->segment == segment)
                return true;
        }
    }
    return false;
}

static bool can_follow(vx_node previous, vx_node node)
{
    return !kernel_is_host(previous->kernel) && !kernel_is_host(node->kernel) &&
           !previous->callback && !bakes_result_of(node, previous->segment);
}

static bool cut_segments(vx_graph graph)
{
    int count = 0;
    VEC_EACH(node, graph->order) {
        if (count == 0 || !can_follow(node[-1], *node)) {
            if (count == graph->segments.count && !VEC_PUSH(graph->segments, (struct segment){0}))
                return false;
            struct segment *segment = &graph->segments.at[count++];
            if (kernel_is_host((*node)->kernel))
                segment_free(segment);
            segment->nodes = node;
            segment->node_count = 0;
        }
        graph->segments.at[count - 1].node_count++;
        (*node)->turn = (int)(node - graph->order.at);
        (*node)->segment = count - 1;
        (*node)->launch = -1;
    }
    while (graph->segments.count > count)
        segment_free(&graph->segments.at[--graph->segments.count]);
    return true;
}

/* Whether an object and all in it, as these uses have them, can be left to the compiler. */
static bool is_transient(const struct use *first, const struct use *end)
{
    bool is_written_whole = false, is_container_read = false;
    for (const struct use *use = first; use < end; use++) {
        vx_node node = use->node;
        if (!use->top->is_virtual || node->segment != first->node->segment ||
            node->args[use->param].is_graph_parameter ||
            node->kernel->params[use->param].direction == OP_BIDIRECTIONAL)
            return false;
        vx_enum type = use->object->meta.type;
        is_written_whole |= use->is_write && use->object == use->top;
        is_container_read |=
            !use->is_write && (type == VX_TYPE_PYRAMID || type == VX_TYPE_OBJECT_ARRAY);
    }
    /* Items that nothing writes must read as zeros. */
    return is_written_whole || !is_container_read;
}

static void mark_arguments(const struct use *first, const struct use *end)
{
    bool transient = is_transient(first, end);
    for (const struct use *use = first; use < end; use++) {
        struct node_arg *arg = &use->node->args[use->param];
        arg->is_transient = transient;
        arg->is_repeat = use > first && use[-1].object == use->object &&
                         use[-1].node->segment == use->node->segment;
    }
}

bool graph_cut(vx_graph graph, const use_list *uses)
{
    if (!cut_segments(graph))
        return false;
    for (int first = 0, end = 0; first < uses->count; first = end) {
        while (end < uses->count && uses->at[end].top == uses->at[first].top)
            end++;
        mark_arguments(uses->at + first, uses->at + end);
    }
    return true;
}
