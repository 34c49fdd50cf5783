/* Giving nodes their arguments, and the handles that name one parameter of a kernel or node. */
#include "vx/parameter.h"

#include "op/check.h"
#include "vx/graph.h"
#include "vx/meta_format.h"
#include "vx/network.h"
#include "vx/rgbx.h"

/* Only a scalar's format is checked this early: an image's may yet be inferred. */
vx_status node_check_value(vx_node node, int index, vx_reference value)
{
    const struct op_param *param = &node->kernel->params[index];
    const struct object *object = object_from(value);
    if (!value && param->is_optional)
        return VX_SUCCESS;
    if (!object)
        return node_reject(node, -1, VX_ERROR_INVALID_REFERENCE, "%s needs a data object",
                           param->name);
    if (object->reference.context != node->reference.context)
        return node_reject(node, -1, VX_ERROR_INVALID_SCOPE, "%s is from another context",
                           param->name);

    struct meta kind = {.type = object->meta.type};
    if (kind.type == VX_TYPE_SCALAR)
        kind.format = object->meta.format;
    struct diag diag = {0};
    op_check_kind(param, &kind, argument_name(object), &diag);
    return node_report(node, index, &diag);
}

/* Whether what verification found for the old argument holds for the new one. */
static bool can_replace(const struct object *old, const struct object *new)
{
    if (!old || !new || old == new)
        return old == new;
    if (old->is_virtual || new->is_virtual || !meta_same_shape(&old->meta, &new->meta) ||
        !rgbx_are_alike(&old->meta, &new->meta))
        return false;
    return !old->items || can_replace(old->items[0], new->items[0]);
}

vx_status vxSetParameterByIndex(vx_node node, vx_uint32 index, vx_reference value)
{
    if (!reference_is(node, VX_TYPE_NODE))
        return VX_ERROR_INVALID_REFERENCE;
    if (index >= (vx_uint32)node->kernel->param_count)
        return node_reject(node, -1, VX_ERROR_INVALID_VALUE,
                           "there is no parameter %u; the last is %d", index,
                           node->kernel->param_count - 1);
    vx_graph graph = node->graph;
    if (!graph)
        return node_reject(node, -1, VX_ERROR_INVALID_NODE, "the node is no longer in a graph");

    if (graph->was_verified && node->args[index].queue)
        return reference_fail(graph, VX_ERROR_NOT_SUPPORTED,
                              "%s: %s follows the queue of graph parameter %u; enqueue it there",
                              node->kernel->short_name, node->kernel->params[index].name,
                              node->args[index].queue->index);

    vx_status status = node_check_value(node, index, value);
    if (status == VX_SUCCESS)
        status = graph_begin_edit(graph);
    if (status != VX_SUCCESS)
        return status;

    struct object *object = object_from(value);
    if (node->is_replicated || !can_replace(node_object(node, index, 0), object))
        graph_invalidate(graph);
    graph->is_arranged = false;
    node_bind(node, index, object);
    graph_end_edit(graph);
    return VX_SUCCESS;
}

vx_status vxSetParameterByReference(vx_parameter parameter, vx_reference value)
{
    if (!reference_is(parameter, VX_TYPE_PARAMETER))
        return VX_ERROR_INVALID_REFERENCE;
    if (!parameter->node)
        return reference_fail(parameter, VX_ERROR_INVALID_PARAMETERS,
                              "only a node's parameter can be set, not a kernel's");
    return vxSetParameterByIndex(parameter->node, parameter->index, value);
}

static void parameter_destroy(vx_reference reference)
{
    vx_parameter parameter = (vx_parameter)reference;
    reference_drop(parameter->node);
    reference_drop(parameter->kernel);
}

static vx_parameter parameter_create(vx_kernel kernel, vx_node node, vx_uint32 index)
{
    vx_context context = kernel->reference.context;
    if (index >= (vx_uint32)kernel->param_count)
        return reference_error(context, VX_ERROR_INVALID_PARAMETERS,
                               "%s: there is no parameter %u; the last is %d", kernel->short_name,
                               index, kernel->param_count - 1);
    vx_parameter parameter =
        reference_create(context, VX_TYPE_PARAMETER, sizeof *parameter, parameter_destroy);
    if (!parameter)
        return reference_error(context, VX_ERROR_NO_MEMORY, "out of memory");
    parameter->kernel = reference_hold(kernel);
    parameter->node = reference_hold(node);
    parameter->index = index;
    return reference_hand_out(parameter);
}

vx_parameter vxGetParameterByIndex(vx_node node, vx_uint32 index)
{
    return reference_is(node, VX_TYPE_NODE) ? parameter_create(node->kernel, node, index) : NULL;
}

vx_parameter vxGetKernelParameterByIndex(vx_kernel kernel, vx_uint32 index)
{
    return reference_is(kernel, VX_TYPE_KERNEL) ? parameter_create(kernel, NULL, index) : NULL;
}

vx_status vxReleaseParameter(vx_parameter *parameter)
{
    return reference_release(parameter, VX_TYPE_PARAMETER);
}

static struct object *object_of(vx_parameter parameter)
{
    return parameter->node ? node_object(parameter->node, parameter->index, 0) : NULL;
}

/* Turns the caller's hold on `held`, which may be NULL, into the program's handle at `ptr`. */
static vx_status answer_with_handle(void *held, void *ptr, vx_size size)
{
    vx_status status = ATTRIBUTE_GET(ptr, size, vx_reference, held);
    if (status == VX_SUCCESS && held)
        reference_hand_out(held);
    else
        reference_drop(held);
    return status;
}

/* Held once by the caller. NULL if out of memory. `object` may be NULL. */
static vx_meta_format describe(vx_kernel kernel, int index, const struct object *object)
{
    vx_meta_format format =
        meta_format_create(kernel->reference.context, kernel->params[index].type);
    if (format && object)
        format->meta = rgbx_unfold(object->meta);
    else if (format && kernel->network)
        network_describe_parameter(kernel, index, &format->meta);
    return format;
}

static vx_status query_meta_format(vx_parameter parameter, void *ptr, vx_size size)
{
    vx_meta_format format = describe(parameter->kernel, parameter->index, object_of(parameter));
    return format ? answer_with_handle(format, ptr, size) : VX_ERROR_NO_MEMORY;
}

static vx_status query(vx_parameter parameter, vx_enum attribute, void *ptr, vx_size size)
{
    const struct op_param *param = &parameter->kernel->params[parameter->index];
    switch (attribute) {
    case VX_PARAMETER_INDEX:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, parameter->index);
    case VX_PARAMETER_DIRECTION:
        return ATTRIBUTE_GET(ptr, size, vx_enum, param->direction);
    case VX_PARAMETER_TYPE:
        return ATTRIBUTE_GET(ptr, size, vx_enum, param->type);
    case VX_PARAMETER_STATE:
        return ATTRIBUTE_GET(ptr, size, vx_enum, parameter_state(param));
    case VX_PARAMETER_REF:
        return answer_with_handle(reference_hold(object_of(parameter)), ptr, size);
    case VX_PARAMETER_META_FORMAT:
        return query_meta_format(parameter, ptr, size);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

vx_status vxQueryParameter(vx_parameter parameter, vx_enum attribute, void *ptr, vx_size size)
{
    if (!reference_is(parameter, VX_TYPE_PARAMETER))
        return VX_ERROR_INVALID_REFERENCE;
    return attribute_report(parameter, attribute, query(parameter, attribute, ptr, size));
}

vx_status vxGetKernelParameterConfig(vx_kernel kernel, vx_uint32 count,
                                     vx_kernel_parameter_config_t configs[])
{
    if (!reference_is(kernel, VX_TYPE_KERNEL))
        return VX_ERROR_INVALID_REFERENCE;
    if (!kernel->is_final)
        return reference_fail(kernel, VX_ERROR_INVALID_REFERENCE, "kernel '%s' is not final yet",
                              kernel->name);
    if (!configs || count != (vx_uint32)kernel->param_count)
        return reference_fail(kernel, VX_ERROR_INVALID_PARAMETERS,
                              "kernel '%s' needs an array for its %d parameters", kernel->name,
                              kernel->param_count);
    for (vx_uint32 i = 0; i < count; i++) {
        const struct op_param *param = &kernel->params[i];
        vx_meta_format meta = kernel->network ? describe(kernel, i, NULL) : NULL;
        configs[i] = (vx_kernel_parameter_config_t){
            i, param->type, param->direction, parameter_state(param), reference_hand_out(meta)};
    }
    return VX_SUCCESS;
}

/* A graph's parameters */

void graph_drop_parameters(vx_graph graph)
{
    VEC_EACH(each, graph->parameters) {
        (*each)->node->args[(*each)->index].is_graph_parameter = false;
        reference_drop(*each);
    }
    VEC_FREE(graph->parameters);
}

vx_status graph_refuse_index(vx_graph graph, vx_uint32 index)
{
    return reference_fail(graph, VX_ERROR_INVALID_PARAMETERS, "the graph has no parameter %u",
                          index);
}

vx_status vxAddParameterToGraph(vx_graph graph, vx_parameter parameter)
{
    if (!reference_is(graph, VX_TYPE_GRAPH) || !reference_is(parameter, VX_TYPE_PARAMETER))
        return VX_ERROR_INVALID_REFERENCE;
    vx_node node = parameter->node;
    if (!node || node->graph != graph)
        return reference_fail(graph, VX_ERROR_INVALID_PARAMETERS,
                              "a graph's parameter must be that of one of its nodes");

    vx_status status = graph_begin_edit(graph);
    if (status != VX_SUCCESS)
        return status;
    if (VEC_PUSH(graph->parameters, parameter)) {
        reference_hold(parameter);
        node->args[parameter->index].is_graph_parameter = true;
        graph->is_arranged = false;
    } else {
        status = VX_ERROR_NO_MEMORY;
    }
    graph_end_edit(graph);
    return status;
}

/* Only configuring a schedule removes entries, so the answer outlasts the lock. */
static vx_parameter graph_parameter(vx_graph graph, vx_uint32 index)
{
    pthread_mutex_lock(&graph->lock);
    bool exists = index < (vx_uint32)graph->parameters.count;
    vx_parameter parameter = exists ? graph->parameters.at[index] : NULL;
    pthread_mutex_unlock(&graph->lock);
    return parameter;
}

vx_parameter vxGetGraphParameterByIndex(vx_graph graph, vx_uint32 index)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return NULL;
    vx_parameter parameter = graph_parameter(graph, index);
    if (!parameter)
        return reference_logged_error(graph->reference.context, graph_refuse_index(graph, index));
    return reference_hand_out(reference_hold(parameter));
}

vx_status vxSetGraphParameterByIndex(vx_graph graph, vx_uint32 index, vx_reference value)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    vx_parameter parameter = graph_parameter(graph, index);
    if (!parameter)
        return graph_refuse_index(graph, index);
    return vxSetParameterByReference(parameter, value);
}
