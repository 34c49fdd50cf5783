/*
 * A graph parameter names one argument of one node, but its queue stands for the object there. So
 * every argument that has that object, or one of its items, follows the queue from frame to frame.
 */
#include "vx/graph.h"
#include "vx/parameter.h"

static struct object *model_extent(const struct queue *queue)
{
    return queue_extent(queue, queue->model.object);
}

static void follow(vx_node node, int param, struct queue *queue)
{
    struct node_arg *arg = &node->args[param];
    arg->queue = queue;
    arg->queue_item = arg->object == model_extent(queue) ? -1 : arg->object->index;
}

static bool is_replicated_anywhere(vx_graph graph, const struct object *object)
{
    VEC_EACH(node, graph->nodes) {
        for (int i = 0; i < (*node)->kernel->param_count; i++) {
            if ((*node)->args[i].object == object && (*node)->args[i].container)
                return true;
        }
    }
    return false;
}

/* A node that was made without the argument gets the first of the list. */
static vx_status attach_parameter(vx_graph graph, struct queue *queue)
{
    vx_node node = graph->parameters.at[queue->index]->node;
    int param = graph->parameters.at[queue->index]->index;
    struct node_arg *arg = &node->args[param];
    if (node->graph != graph)
        return reference_fail(graph, VX_ERROR_INVALID_GRAPH,
                              "the node of graph parameter %u was removed", queue->index);
    if (!arg->object && queue->list.count > 0) {
        vx_status status = node_check_value(node, param, &queue->list.at[0].object->reference);
        if (status != VX_SUCCESS)
            return status;
        node_bind(node, param, queue->list.at[0].object);
    }
    const char *flaw = !arg->object              ? "is missing"
                       : arg->object->is_virtual ? "is virtual"
                       : arg->place.delay        ? "is in a delay"
                       : arg->queue              ? "has another queue"
                                                 : NULL;
    if (flaw)
        return node_reject(node, param, VX_ERROR_INVALID_PARAMETERS,
                           "%s, so graph parameter %u cannot have a queue", flaw, queue->index);

    queue->is_replicated = is_replicated_anywhere(graph, arg->object);
    queue->direction = node->kernel->params[param].direction;
    queue_set_model(queue, arg->object);
    follow(node, param, queue);
    return VX_SUCCESS;
}

static void attach_argument(vx_graph graph, vx_node node, int param)
{
    const struct node_arg *arg = &node->args[param];
    VEC_EACH(queue, graph->pipeline.queues) {
        const struct object *extent = model_extent(queue);
        if (!arg->queue && (arg->object == extent || arg->object->container == extent))
            follow(node, param, queue);
        if (arg->queue == queue && node_writes(node, param) && queue->direction != VX_OUTPUT)
            queue->direction = node->kernel->params[param].direction;
    }
}

/* A view would stay with the first object, and give that one's pixels in every frame. */
static vx_status check_apart(vx_graph graph, vx_node node, int param)
{
    VEC_EACH(queue, graph->pipeline.queues) {
        if (!node->args[param].queue &&
            object_overlaps(node_extent(node, param), model_extent(queue)))
            return node_reject(node, param, VX_ERROR_INVALID_GRAPH,
                               "shares memory with graph parameter %u, but cannot follow its queue",
                               queue->index);
    }
    return VX_SUCCESS;
}

static vx_status attach_anew(vx_graph graph)
{
    VEC_EACH(node, graph->nodes) {
        for (int i = 0; i < (*node)->kernel->param_count; i++)
            (*node)->args[i].queue = NULL;
    }
    VEC_EACH(queue, graph->pipeline.queues) {
        vx_status status = attach_parameter(graph, queue);
        if (status != VX_SUCCESS)
            return status;
    }
    VEC_EACH(node, graph->nodes) {
        for (int i = 0; i < (*node)->kernel->param_count; i++) {
            if ((*node)->args[i].object)
                attach_argument(graph, *node, i);
        }
    }
    struct diag diag = {0};
    VEC_EACH(queue, graph->pipeline.queues)
        queue_check_list(queue, &diag);
    return reference_report(graph, &diag);
}

vx_status queues_attach(vx_graph graph)
{
    /* Once frames may have run, two arguments can have one object by chance. */
    vx_status status = graph->was_verified ? VX_SUCCESS : attach_anew(graph);
    VEC_EACH(node, graph->nodes) {
        for (int i = 0; i < (*node)->kernel->param_count && status == VX_SUCCESS; i++) {
            if ((*node)->args[i].object)
                status = check_apart(graph, *node, i);
        }
    }
    return status;
}

/* With no `frame`, to the models. */
static void bind(vx_graph graph, const uint64_t *frame)
{
    VEC_EACH(node, graph->nodes) {
        for (int i = 0; i < (*node)->kernel->param_count; i++) {
            const struct node_arg *arg = &(*node)->args[i];
            if (!arg->queue)
                continue;
            struct object *extent =
                frame ? queue_extent_in(graph, arg->queue, *frame) : model_extent(arg->queue);
            struct object *object = arg->queue_item < 0 ? extent : extent->items[arg->queue_item];
            if (object != arg->object) {
                node_bind(*node, i, object);
                graph->is_arranged = false;
            }
        }
    }
}

void queues_bind(vx_graph graph, uint64_t frame)
{
    bind(graph, &frame);
}

void queues_bind_models(vx_graph graph)
{
    bind(graph, NULL);
}
