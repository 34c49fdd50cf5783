#include "vx/feedback.h"

/* A walk against the flow of data, from the nodes that write one delay. */
struct walk {
    const use_list *uses;
    const struct object *delay;
    const struct object **feeds; /* by the index of each node, the latest delay that it leads to */
    vx_node *pending;
    int pending_count;
};

static void reach(struct walk *walk, vx_node node)
{
    if (walk->feeds[node->index] == walk->delay)
        return;
    walk->feeds[node->index] = walk->delay;
    walk->pending[walk->pending_count++] = node;
}

static void reach_writers(struct walk *walk, const struct object *delay)
{
    const struct use *end = walk->uses->at + walk->uses->count;
    for (const struct use *use = uses_from(walk->uses, delay); use < end && use->top == delay;
         use++) {
        if (use->is_write)
            reach(walk, use->node);
    }
}

static void mark_loops(struct walk *walk)
{
    reach_writers(walk, walk->delay);
    while (walk->pending_count > 0) {
        vx_node node = walk->pending[--walk->pending_count];
        VEC_EACH(source, node->sources)
            reach(walk, source->node);
        for (int i = 0; i < node->kernel->param_count; i++) {
            const struct object *read = node_writes(node, i) ? NULL : node->args[i].place.delay;
            if (read == walk->delay)
                node->args[i].is_feedback = true;
            else if (read)
                reach_writers(walk, read);
        }
    }
}

bool graph_find_feedback(vx_graph graph, const use_list *uses)
{
    struct walk walk = {
        .uses = uses,
        .feeds = calloc(graph->nodes.count + 1, sizeof *walk.feeds),
        .pending = calloc(graph->nodes.count + 1, sizeof *walk.pending),
    };
    bool has_memory = walk.feeds && walk.pending;
    VEC_EACH(use, *uses)
        use->node->args[use->param].is_feedback = false;
    VEC_EACH(use, *uses) {
        if (has_memory && use->top != walk.delay && use->top->meta.type == VX_TYPE_DELAY) {
            walk.delay = use->top;
            mark_loops(&walk);
        }
    }
    free(walk.feeds);
    free(walk.pending);
    return has_memory;
}
