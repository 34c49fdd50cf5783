/* Which objects a queue may be given. */
#include "base/names.h"
#include "vx/graph.h"
#include "vx/parameter.h"
#include "vx/rgbx.h"

struct queue *queue_find(vx_graph graph, vx_uint32 index)
{
    VEC_EACH(queue, graph->pipeline.queues) {
        if (queue->index == index)
            return queue;
    }
    return NULL;
}

vx_status queue_require(vx_graph graph, vx_uint32 index, struct diag *diag, struct queue **out)
{
    *out = queue_find(graph, index);
    if (*out)
        return VX_SUCCESS;
    return diag_error(diag, VX_ERROR_INVALID_PARAMETERS,
                      "graph parameter %u has no queue; vxSetGraphScheduleConfig gives it one",
                      index);
}

bool queue_has_listed(const struct queue *queue, const struct object *object)
{
    VEC_EACH(listing, queue->list) {
        if (listing->object == object)
            return true;
    }
    return false;
}

static struct listing hold(struct object *object)
{
    return (struct listing){reference_hold(object), reference_hold(object->container)};
}

static void drop(struct listing listing)
{
    reference_drop(listing.object);
    reference_drop(listing.container);
}

void queue_set_model(struct queue *queue, struct object *model)
{
    struct listing old = queue->model;
    queue->model = hold(model);
    drop(old);
}

void queues_free(vx_graph graph)
{
    VEC_EACH(queue, graph->pipeline.queues) {
        queue_drop_tickets(queue);
        drop(queue->model);
        VEC_EACH(listing, queue->list)
            drop(*listing);
        VEC_FREE(queue->list);
    }
    VEC_FREE(graph->pipeline.queues);
}

/* Checks. Each `fault` completes "reference N ...". */

static vx_status compare(const struct object *object, const struct object *model,
                         struct diag *fault)
{
    const struct meta *found = &object->meta, *expected = &model->meta;
    if (found->type != expected->type)
        return diag_error(fault, VX_ERROR_INVALID_TYPE, "is of type %s, expected %s",
                          name_of(found->type).text, name_of(expected->type).text);
    if (found->format != expected->format)
        return diag_error(fault, VX_ERROR_INVALID_FORMAT, "is %s, expected %s",
                          name_of(found->format).text, name_of(expected->format).text);
    if (found->width != expected->width || found->height != expected->height)
        return diag_error(fault, VX_ERROR_INVALID_DIMENSION, "is %ux%u, expected %ux%u",
                          found->width, found->height, expected->width, expected->height);
    if (found->count != expected->count)
        return diag_error(fault, VX_ERROR_INVALID_DIMENSION, "has %zu items, expected %zu",
                          found->count, expected->count);
    if (!meta_same_shape(found, expected))
        return diag_error(
            fault,
            found->type == VX_TYPE_TENSOR ? VX_ERROR_INVALID_DIMENSION : VX_ERROR_INVALID_TYPE,
            "has other attributes than the %s that the nodes have", name_of(found->type).text);
    if (!rgbx_are_alike(found, expected)) /* validators have seen only the model's */
        return diag_error(fault, VX_ERROR_INVALID_FORMAT,
                          "has the other code of RGBA and RGBX than the %s that the nodes have",
                          name_of(found->type).text);
    return object->items ? compare(object->items[0], model->items[0], fault) : VX_SUCCESS;
}

static vx_status check_fit(const struct queue *queue, struct object *object, struct diag *fault)
{
    if (queue->direction != VX_INPUT && object->is_read_only)
        return diag_error(fault, VX_ERROR_INVALID_PARAMETERS, "is read-only, but a node writes it");
    if (queue->is_replicated && (!object->container || object->index != 0))
        return diag_error(fault, VX_ERROR_INVALID_TYPE,
                          "is replicated, but is not item 0 of a pyramid or object array");
    return compare(queue_extent(queue, object), queue_extent(queue, queue->model.object), fault);
}

static vx_status check_kind(vx_graph graph, struct object *object, struct diag *fault)
{
    if (!object)
        return diag_error(fault, VX_ERROR_INVALID_REFERENCE, "is no data object");
    if (object->reference.context != graph->reference.context)
        return diag_error(fault, VX_ERROR_INVALID_SCOPE, "is from another context");
    if (object->is_virtual)
        return diag_error(fault, VX_ERROR_INVALID_SCOPE, "is virtual");
    if (object->meta.type == VX_TYPE_DELAY || delay_place_of(object).delay)
        return diag_error(fault, VX_ERROR_INVALID_TYPE, "is a delay, or is in one");
    return VX_SUCCESS;
}

static vx_status blame(const struct queue *queue, int position, struct diag *fault,
                       struct diag *diag)
{
    vx_status status = fault->status;
    if (status != VX_SUCCESS)
        diag_report(diag, status, "graph parameter %u: reference %d %s", queue->index, position,
                    text_string(&fault->message));
    diag_free(fault);
    return status;
}

vx_status queue_check_list(const struct queue *queue, struct diag *diag)
{
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < queue->list.count && status == VX_SUCCESS; i++) {
        struct diag fault = {0};
        check_fit(queue, queue->list.at[i].object, &fault);
        status = blame(queue, i, &fault, diag);
    }
    return status;
}

vx_status queue_list(vx_graph graph, struct queue *queue, const vx_reference refs[],
                     vx_uint32 count, struct diag *diag)
{
    for (vx_uint32 i = 0; i < count; i++) {
        struct diag fault = {0};
        if (check_kind(graph, object_from(refs[i]), &fault) == VX_SUCCESS && graph->was_verified)
            check_fit(queue, object_from(refs[i]), &fault);
        if (blame(queue, i, &fault, diag) != VX_SUCCESS)
            return diag->status;
    }
    if (!vec_reserve(&queue->list.at, &queue->list.capacity, queue->list.count + count,
                     sizeof *queue->list.at))
        return diag_no_memory(diag);
    for (vx_uint32 i = 0; i < count; i++)
        queue->list.at[queue->list.count++] = hold(object_from(refs[i]));
    return VX_SUCCESS;
}

/* The program's calls */

static vx_status require_verified(vx_graph graph, struct diag *diag)
{
    if (vxIsGraphVerified(graph))
        return VX_SUCCESS;
    return diag_error(diag, VX_ERROR_INVALID_GRAPH, "the graph must be verified first");
}

static vx_status add_references(vx_graph graph, vx_uint32 index, vx_uint32 count,
                                const vx_reference refs[], struct diag *diag)
{
    struct queue *queue;
    if (require_verified(graph, diag) != VX_SUCCESS ||
        queue_require(graph, index, diag, &queue) != VX_SUCCESS)
        return diag->status;
    if (count == 0 || !refs)
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS, "there are no references to add");
    return queue_list(graph, queue, refs, count, diag);
}

vx_status vxAddReferencesToGraphParameterList(vx_graph graph, vx_uint32 index, vx_uint32 count,
                                              const vx_reference refs[])
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_GRAPH;
    struct diag diag = {0};
    pthread_mutex_lock(&graph->lock);
    return pipeline_leave(graph, add_references(graph, index, count, refs, &diag), &diag);
}

static vx_status get_references(vx_graph graph, vx_uint32 index, vx_uint32 count,
                                vx_reference refs[], struct diag *diag)
{
    struct queue *queue;
    if (require_verified(graph, diag) != VX_SUCCESS ||
        queue_require(graph, index, diag, &queue) != VX_SUCCESS)
        return diag->status;
    if (!refs || count != (vx_uint32)queue->list.count)
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS,
                          "graph parameter %u needs an array of %d references", index,
                          queue->list.count);
    for (vx_uint32 i = 0; i < count; i++)
        refs[i] = reference_hand_out(reference_hold(queue->list.at[i].object));
    return VX_SUCCESS;
}

vx_status vxGetGraphParameterRefsList(vx_graph graph, vx_uint32 index, vx_uint32 count,
                                      vx_reference refs[])
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_GRAPH;
    struct diag diag = {0};
    pthread_mutex_lock(&graph->lock);
    return pipeline_leave(graph, get_references(graph, index, count, refs, &diag), &diag);
}

static vx_graph_parameter_config_t describe(vx_graph graph, vx_uint32 index)
{
    const struct queue *queue = queue_find(graph, index);
    if (queue)
        return (vx_graph_parameter_config_t){index, queue->model.object->meta.type,
                                             queue->direction, VX_PARAMETER_STATE_REQUIRED,
                                             queue->list.count};
    vx_parameter parameter = graph->parameters.at[index];
    const struct op_param *param = &parameter->kernel->params[parameter->index];
    return (vx_graph_parameter_config_t){index, param->type, param->direction,
                                         parameter_state(param), 0};
}

static vx_status get_configs(vx_graph graph, vx_uint32 count, vx_graph_parameter_config_t configs[],
                             struct diag *diag)
{
    if (require_verified(graph, diag) != VX_SUCCESS)
        return diag->status;
    if (!configs || count != (vx_uint32)graph->parameters.count)
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS,
                          "the graph needs an array for its %d parameters",
                          graph->parameters.count);
    for (vx_uint32 i = 0; i < count; i++)
        configs[i] = describe(graph, i);
    return VX_SUCCESS;
}

vx_status vxGetGraphParameterConfig(vx_graph graph, vx_uint32 count,
                                    vx_graph_parameter_config_t configs[])
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_GRAPH;
    struct diag diag = {0};
    pthread_mutex_lock(&graph->lock);
    return pipeline_leave(graph, get_configs(graph, count, configs, &diag), &diag);
}
