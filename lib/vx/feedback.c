#include "vx/feedback.h"

static bool writes_delay(vx_node node, const struct object *delay)
{
    for (int i = 0; i < node->kernel->param_count; i++) {
        if (node_writes(node, i) && node->args[i].place.delay == delay)
            return true;
    }
    return false;
}

/* `feeds` has, by the index of each node, the latest delay that it was found to lead to. */
static void mark_loops(vx_graph graph, const struct object *delay, const struct object **feeds)
{
    for (int turn = graph->order.count; turn-- > 0;) {
        vx_node node = graph->order.at[turn];
        if (feeds[node->index] != delay && !writes_delay(node, delay))
            continue;
        feeds[node->index] = delay;
        VEC_EACH(source, node->sources)
            feeds[source->node->index] = delay;
        for (int i = 0; i < node->kernel->param_count; i++)
            node->args[i].is_feedback |=
                !node_writes(node, i) && node->args[i].place.delay == delay;
    }
}

bool graph_find_feedback(vx_graph graph)
{
    const struct object **feeds = calloc(graph->nodes.count + 1, sizeof *feeds);
    if (!feeds)
        return false;
    VEC_EACH(node, graph->nodes) {
        for (int i = 0; i < (*node)->kernel->param_count; i++)
            (*node)->args[i].is_feedback = false;
    }
    VEC_EACH(each, graph->order) {
        vx_node node = *each;
        for (int i = 0; i < node->kernel->param_count; i++) {
            const struct object *delay = node->args[i].place.delay;
            if (delay && node_writes(node, i) && feeds[node->index] != delay)
                mark_loops(graph, delay, feeds);
        }
    }
    free(feeds);
    return true;
}
