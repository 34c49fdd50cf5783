#include "vx/use.h"

#include "vx/graph.h"

static int compare_pointers(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static int compare_places(const struct use *use, const struct object *top,
                          const struct object *root)
{
    int order = compare_pointers(use->top, top);
    return order != 0 ? order : compare_pointers(use->root, root);
}

static int compare_uses(const void *first, const void *second)
{
    const struct use *a = first, *b = second;
    int order = compare_places(a, b->top, b->root);
    if (order == 0)
        order = b->is_write - a->is_write;
    if (order == 0 && !a->is_write && a->object != b->object)
        order = a->object->reference.serial < b->object->reference.serial ? -1 : 1;
    if (order == 0)
        order = a->node->index - b->node->index;
    return order != 0 ? order : a->param - b->param;
}

static bool add_use(use_list *uses, vx_node node, int param)
{
    struct object *object = node_extent(node, param);
    if (!object)
        return true;
    struct object *root = object_root(object), *top = root;
    while (top->container)
        top = top->container;
    return VEC_PUSH(
        *uses, (struct use){object, root, top, node, param, .is_write = node_writes(node, param)});
}

static void share_supplies(use_list *uses)
{
    struct use *first = NULL;
    VEC_EACH(use, *uses) {
        if (use->is_write)
            continue;
        use->shares_supply = first && first->object == use->object;
        if (!use->shares_supply)
            first = use;
        use->node->args[use->param].supply = &first->supply;
    }
}

bool uses_collect(use_list *uses, vx_graph graph)
{
    for (int i = 0; i < graph->nodes.count; i++) {
        vx_node node = graph->nodes.at[i];
        node->index = i;
        for (int param = 0; param < node->kernel->param_count; param++) {
            if (!add_use(uses, node, param))
                return false;
        }
    }
    if (uses->count > 0)
        qsort(uses->at, uses->count, sizeof *uses->at, compare_uses);
    share_supplies(uses);
    return true;
}

void uses_free(use_list *uses)
{
    VEC_EACH(use, *uses) {
        use->node->args[use->param].supply = NULL;
        VEC_FREE(use->supply.writers);
    }
    VEC_FREE(*uses);
}

static int count_before(const use_list *uses, const struct object *top, const struct object *root)
{
    int low = 0, high = uses->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (compare_places(&uses->at[middle], top, root) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct use *uses_find(const use_list *uses, const struct use *near, const struct object *root)
{
    int first = count_before(uses, near->top, root);
    return first < uses->count && uses->at[first].root == root ? &uses->at[first] : NULL;
}
