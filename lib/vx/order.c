#include "vx/order.h"

#include "vx/box_tree.h"
#include "vx/graph.h"

/* Links */

static bool is_later(const struct use *a, const struct use *b)
{
    return a->node != b->node ? a->node->index > b->node->index : a->param > b->param;
}

static void reject_second_writer(const struct use *a, const struct use *b)
{
    const struct use *second = is_later(a, b) ? a : b, *first = second == a ? b : a;
    if (second->node->status == VX_SUCCESS)
        node_reject(second->node, second->param, VX_ERROR_MULTIPLE_WRITERS,
                    "%s by %s; an object can have only one writer",
                    a->object == b->object ? "is also written" : "overlaps an object written",
                    first->node->kernel->short_name);
}

/* At least one of the two writes. */
static bool link_pair(const void *first, const void *second)
{
    const struct use *a = first, *b = second;
    if (a == b || !object_overlaps(a->object, b->object))
        return true;
    if (a->is_write && b->is_write) {
        reject_second_writer(a, b);
        return true;
    }
    const struct use *writer = a->is_write ? a : b, *reader = a->is_write ? b : a;
    struct supply *supply = reader->node->args[reader->param].supply;
    return VEC_PUSH(supply->writers, writer->node);
}

static bool link_to_containers(const use_list *uses, const struct use *use)
{
    const struct use *end = uses->at + uses->count;
    for (const struct object *root = use->root->container; root; root = root->container) {
        const struct use *other = uses_find(uses, use, root);
        for (; other && other < end && other->root == root; other++) {
            if (other->shares_supply || (!use->is_write && !other->is_write))
                break;
            if (!link_pair(use, other))
                return false;
        }
    }
    return true;
}

/* Links the uses of one root. An image may have thousands of ROIs, each with a writer. */
static bool link_root(const use_list *uses, int first, int end, struct box_entry *writers)
{
    int count = 0;
    for (int i = first; i < end && uses->at[i].is_write; i++)
        writers[count++] =
            (struct box_entry){.box = object_bounds(uses->at[i].object), .item = &uses->at[i]};
    box_tree_build(writers, count);

    bool has_memory = true;
    for (int i = first; i < end && has_memory; i++) {
        const struct use *use = &uses->at[i];
        if (use->shares_supply)
            continue;
        struct box box = object_bounds(use->object);
        /* A writer searches only for faults, and its node needs no second one. */
        if (!use->is_write || use->node->status == VX_SUCCESS)
            has_memory = box_tree_search(writers, count, &box, link_pair, use);
        has_memory = has_memory && link_to_containers(uses, use);
    }
    return has_memory;
}

static bool link_uses(const use_list *uses)
{
    struct box_entry *writers = calloc(uses->count + 1, sizeof *writers);
    bool has_memory = writers != NULL;
    for (int first = 0, end = 0; first < uses->count && has_memory; first = end) {
        while (end < uses->count && uses->at[end].root == uses->at[first].root)
            end++;
        has_memory = link_root(uses, first, end, writers);
    }
    free(writers);
    return has_memory;
}

/* Links are found in the order of addresses, which must not show in the result. */
static int compare_nodes(const void *first, const void *second)
{
    return (*(const vx_node *)first)->index - (*(const vx_node *)second)->index;
}

static void check_virtual_inputs(vx_node node)
{
    for (int i = 0; i < node->kernel->param_count && node->status == VX_SUCCESS; i++) {
        const struct supply *supply = node->args[i].supply;
        if (supply && supply->writers.count == 0 && node_object(node, i, 0)->is_virtual)
            node_reject(node, i, VX_ERROR_INVALID_GRAPH, "is virtual, but no node writes it");
    }
}

static bool link_nodes(vx_graph graph, const use_list *uses)
{
    if (!link_uses(uses))
        return false;
    VEC_EACH(use, *uses) {
        if (use->supply.writers.count > 1)
            qsort(use->supply.writers.at, use->supply.writers.count, sizeof(vx_node),
                  compare_nodes);
    }
    VEC_EACH(node, graph->nodes)
        check_virtual_inputs(*node);
    return true;
}

/* A depth-first search, with its stack in the visits: a chain of nodes may be very long. */

struct visit {
    enum {
        UNSEEN,
        OPEN,
        DONE
    } progress;
    vx_node reader; /* the node to go back to */
};

static void reject_cycle(vx_node node, int param)
{
    if (node->status == VX_SUCCESS)
        node_reject(node, param, VX_ERROR_INVALID_GRAPH,
                    "depends on this node's own output; a cycle needs a delay");
}

static vx_node first_unplaced(struct supply *supply, const struct visit *visits)
{
    for (; supply && supply->placed < supply->writers.count; supply->placed++) {
        vx_node writer = supply->writers.at[supply->placed];
        if (visits[writer->index].progress != DONE)
            return writer;
    }
    return NULL;
}

/* The oldest node that writes an input and has no place yet, or NULL. */
static vx_node next_source(vx_node node, const struct visit *visits, int *param)
{
    vx_node oldest = NULL;
    for (int i = 0; i < node->kernel->param_count; i++) {
        vx_node writer = first_unplaced(node->args[i].supply, visits);
        if (writer && (!oldest || writer->index < oldest->index)) {
            oldest = writer;
            *param = i;
        }
    }
    return oldest;
}

static bool place_after_sources(vx_graph graph, struct visit *visits, vx_node node)
{
    while (node) {
        struct visit *visit = &visits[node->index];
        visit->progress = OPEN;
        int param = 0;
        vx_node source = next_source(node, visits, &param);
        if (!source) {
            if (!VEC_PUSH(graph->order, node))
                return false;
            visit->progress = DONE;
            node = visit->reader;
        } else if (visits[source->index].progress == OPEN) {
            reject_cycle(node, param);
            node->args[param].supply->placed++;
        } else {
            visits[source->index].reader = node;
            node = source;
        }
    }
    return true;
}

bool graph_order(vx_graph graph, const use_list *uses)
{
    struct visit *visits = calloc(graph->nodes.count, sizeof *visits);
    bool ok = visits && link_nodes(graph, uses);
    graph->order.count = 0;
    for (int i = 0; ok && i < graph->nodes.count; i++) {
        if (visits[i].progress == UNSEEN)
            ok = place_after_sources(graph, visits, graph->nodes.at[i]);
    }
    free(visits);
    return ok;
}
