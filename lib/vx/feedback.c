/*
 * Data flows between vertices: the nodes, by their index, and after them one for each supply and
 * one for each delay. An input is feedback if its node is in one cycle with its delay.
 */
#include "vx/feedback.h"

#include "vx/cycles.h"

struct flow {
    link_list links;
    int vertex_count;
    bool failed;
};

static void add_link(struct flow *flow, int from, int to)
{
    flow->failed |= !VEC_PUSH(flow->links, (struct link){from, to});
}

static bool reads_delay(const struct use *use)
{
    return !use->is_write && use->node->args[use->param].place.delay;
}

static bool begins_delay(const use_list *uses, const struct use *use)
{
    return use->top->meta.type == VX_TYPE_DELAY && (use == uses->at || use[-1].top != use->top);
}

/* In each of these, the vertex that a use needs is the latest. */

static void link_delays(struct flow *flow, const use_list *uses)
{
    VEC_EACH(use, *uses) {
        flow->vertex_count += begins_delay(uses, use);
        if (reads_delay(use))
            add_link(flow, flow->vertex_count - 1, use->node->index);
        else if (use->is_write && use->top->meta.type == VX_TYPE_DELAY)
            add_link(flow, use->node->index, flow->vertex_count - 1);
    }
}

static void link_supplies(struct flow *flow, const use_list *uses)
{
    VEC_EACH(use, *uses) {
        if (use->is_write)
            continue;
        flow->vertex_count += !use->shares_supply;
        VEC_EACH(writer, use->supply.writers)
            add_link(flow, (*writer)->index, flow->vertex_count - 1);
        add_link(flow, flow->vertex_count - 1, use->node->index);
    }
}

bool graph_find_feedback(vx_graph graph, const use_list *uses)
{
    struct flow flow = {.vertex_count = graph->nodes.count};
    link_delays(&flow, uses);
    link_supplies(&flow, uses);
    int *cycles = flow.failed ? NULL : label_cycles(&flow.links, flow.vertex_count);
    VEC_FREE(flow.links);
    if (!cycles)
        return false;

    int delay = graph->nodes.count - 1;
    VEC_EACH(use, *uses) {
        delay += begins_delay(uses, use);
        use->node->args[use->param].is_feedback =
            reads_delay(use) && cycles[use->node->index] == cycles[delay];
    }
    free(cycles);
    return true;
}
