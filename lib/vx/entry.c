#include "op/entry.h"

#include "vx/context.h"
#include "vx/graph.h"

/* An absent argument is left for the program to set later, or for verification to miss. */
static vx_status set_argument(vx_node node, int index, const struct entry_arg *arg)
{
    if (arg->object)
        return vxSetParameterByIndex(node, index, arg->object);
    if (!arg->value)
        return VX_SUCCESS;

    vx_context context = node->reference.context;
    vx_size size = arg->size ? *arg->size : context_type_size(context, arg->value_type);
    vx_scalar scalar = vxCreateScalarWithSize(context, arg->value_type, arg->value, size);
    vx_status status = vxGetStatus((vx_reference)scalar);
    if (status != VX_SUCCESS)
        return status;
    status = vxSetParameterByIndex(node, index, (vx_reference)scalar);
    vxReleaseScalar(&scalar);
    return status;
}

vx_node entry_node(vx_graph graph, const struct op *op, const struct entry_arg *args)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return NULL;
    vx_context context = graph->reference.context;
    vx_kernel kernel = vxGetKernelByName(context, op->name);
    if (!reference_is(kernel, VX_TYPE_KERNEL))
        return (vx_node)kernel;
    vx_node node = vxCreateGenericNode(graph, kernel);
    vxReleaseKernel(&kernel);
    if (!reference_is(node, VX_TYPE_NODE))
        return node;

    vx_status status = VX_SUCCESS;
    for (int i = 0; i < node->kernel->param_count && status == VX_SUCCESS; i++)
        status = set_argument(node, i, &args[i]);
    if (status == VX_SUCCESS)
        return node;
    vxRemoveNode(&node);
    return graph_lose_node(graph, reference_logged_error(context, status));
}

static vx_status run_under_immediate_border(vx_node node)
{
    vx_context context = node->reference.context;
    pthread_mutex_lock(&context->lock);
    node->border = context->immediate_border;
    vx_enum policy = context->immediate_border_policy;
    pthread_mutex_unlock(&context->lock);

    vx_status status = vxProcessGraph(node->graph);
    if (status != VX_ERROR_NOT_SUPPORTED || node->border.mode == VX_BORDER_UNDEFINED ||
        policy != VX_BORDER_POLICY_DEFAULT_TO_UNDEFINED)
        return status;
    node->border.mode = VX_BORDER_UNDEFINED;
    return vxProcessGraph(node->graph);
}

static vx_status copy_results(vx_node node, const struct entry_arg *args)
{
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < node->kernel->param_count && status == VX_SUCCESS; i++) {
        if (args[i].value && node_writes(node, i))
            status = vxCopyScalar((vx_scalar)node->args[i].object, args[i].value, VX_READ_ONLY,
                                  VX_MEMORY_TYPE_HOST);
    }
    return status;
}

vx_status entry_immediate(vx_context context, const struct op *op, const struct entry_arg *args)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    vx_graph graph = vxCreateGraph(context);
    vx_status status = vxGetStatus((vx_reference)graph);
    if (status != VX_SUCCESS)
        return status;

    vx_node node = entry_node(graph, op, args);
    status = vxGetStatus((vx_reference)node);
    if (status == VX_SUCCESS) {
        status = run_under_immediate_border(node);
        if (status == VX_SUCCESS)
            status = copy_results(node, args);
        vxReleaseNode(&node);
    }
    vxReleaseGraph(&graph);
    return status;
}
