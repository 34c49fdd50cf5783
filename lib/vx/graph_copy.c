/* A second graph over the objects of a first. */
#include "vx/graph.h"
#include "vx/network.h"

static vx_status copy_node(vx_graph graph, vx_node original)
{
    vx_node node = vxCreateGenericNode(graph, original->kernel);
    vx_status status = vxGetStatus((vx_reference)node);
    if (status != VX_SUCCESS)
        return status;

    node->serial = original->serial;
    network_node_share(node, original);
    node->border = original->border;
    node->is_replicated = original->is_replicated;
    for (int i = 0; i < node->kernel->param_count; i++) {
        node->args[i].is_replicated = original->args[i].is_replicated;
        node_bind(node, i, node_object(original, i, 0));
    }
    return vxReleaseNode(&node);
}

vx_graph rvxCopyGraph(vx_graph original)
{
    if (!reference_is(original, VX_TYPE_GRAPH))
        return NULL;
    vx_context context = original->reference.context;
    vx_status status = graph_claim(original);
    if (status != VX_SUCCESS)
        return reference_logged_error(context, status);

    vx_graph copy = vxCreateGraph(context);
    status = vxGetStatus((vx_reference)copy);
    if (status == VX_SUCCESS)
        copy->scope = original->scope;
    for (int i = 0; i < original->nodes.count && status == VX_SUCCESS; i++)
        status = copy_node(copy, original->nodes.at[i]);
    graph_unclaim(original);

    if (status == VX_SUCCESS)
        return copy;
    vxReleaseGraph(&copy);
    return reference_logged_error(context, status);
}
