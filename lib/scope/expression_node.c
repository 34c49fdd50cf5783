/* rvxExpressionNode(): one expression, in a scope of its own whose names are the bindings. */
#include "scope/scope.h"

struct bindings {
    const rvx_binding_t *at;
    vx_size count;
};

static const vx_char *list_binding(void *user, vx_size index)
{
    const struct bindings *bindings = user;
    return index < bindings->count ? bindings->at[index].name : NULL;
}

static vx_reference find_binding(void *user, const vx_char *name)
{
    const struct bindings *bindings = user;
    for (vx_size i = 0; i < bindings->count; i++) {
        if (strcmp(bindings->at[i].name, name) == 0)
            return bindings->at[i].object;
    }
    return NULL;
}

static bool is_of_context(vx_reference reference, vx_context context)
{
    return object_from(reference) && reference->context == context;
}

static vx_status add_expression(rvx_scope scope, vx_graph graph, const char *text,
                                struct object *output, vx_node *node)
{
    struct passage *passage = add_passage(scope, NULL);
    struct work work;
    if (!passage)
        return VX_ERROR_NO_MEMORY;
    if (begin_work(&work, scope, graph) &&
        passage_parse(passage, text, PASSAGE_EXPRESSION, &work.fault) &&
        run_assignment(&work, passage->root, output))
        commit_work(&work);
    if (work.fault.diag.status == VX_SUCCESS)
        *node = work.nodes.at[--work.nodes.count].node;
    return end_work(&work, passage);
}

vx_node rvxExpressionNode(vx_graph graph, const vx_char *expression, const rvx_binding_t bindings[],
                          vx_size count, vx_reference output)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return NULL;
    vx_context context = graph->reference.context;
    bool is_sound = expression && (bindings || count == 0) && is_of_context(output, context);
    for (vx_size i = 0; i < count && is_sound; i++)
        is_sound = bindings[i].name && is_of_context(bindings[i].object, context);
    if (!is_sound)
        return graph_lose_node(graph,
                               reference_error(context, VX_ERROR_INVALID_PARAMETERS,
                                               "an expression needs a text, an output, and a name "
                                               "and a data object in each binding"));

    rvx_scope_host_t host = {
        .user = &(struct bindings){bindings, count}, .find = find_binding, .list = list_binding};
    rvx_scope scope = rvxCreateScope(context, &host);
    vx_node node = NULL;
    vx_status status = scope ? add_expression(scope, graph, expression, object_from(output), &node)
                             : VX_ERROR_NO_MEMORY;
    rvxReleaseScope(&scope);
    return node ? node : graph_lose_node(graph, reference_logged_error(context, status));
}
