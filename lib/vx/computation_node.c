/* Checking and lowering the node of an expression. */
#include "op/computation.h"
#include "vx/device_node.h"
#include "vx/erosion.h"

static vx_status settle(vx_node node, int replica)
{
    const struct computation *computation = node->kernel->computation;
    int output = computation->param_count - 1;
    for (int i = 0; i <= output; i++) {
        const struct object *object = node_object(node, i, replica);
        bool is_inferred = i == output && object->is_virtual && !object_has_views(object);
        if (!is_inferred && !meta_same_shape(&object->meta, &computation->metas[i]))
            return node_reject(node, i, VX_ERROR_INVALID_PARAMETERS,
                               "differs in size or format from what the expression was made for");
    }
    struct object *object = node_object(node, output, replica);
    struct meta meta = computation->metas[output];
    meta.image = object->meta.image;
    if (meta.type == VX_TYPE_IMAGE)
        meta.image.valid = meta_whole_image(&meta);
    struct diag diag = {0};
    if (output_adopt(object, &meta, &diag) == VX_SUCCESS && !erosion_record(node, replica))
        (void)diag_no_memory(&diag);
    return node_report(node, output, &diag);
}

vx_status computation_node_lower(vx_node node, int replica, struct ir *ir,
                                 const struct target *target)
{
    vx_status status = settle(node, replica);
    if (status != VX_SUCCESS || !ir)
        return status;

    struct diag diag = {0};
    struct op_call call = {
        .diag = &diag, .ir = ir, .target = target, .node = ir->node_names.count - 1};
    struct op_arg *args = calloc(node->kernel->param_count, sizeof *args);
    for (int i = 0; args && i < node->kernel->param_count; i++)
        device_node_describe(node, i, replica, &args[i]);
    if (args)
        computation_expand(&call, node->kernel->computation, args);
    else
        (void)diag_no_memory(&diag);
    free(args);
    return node_report(node, -1, &diag);
}
