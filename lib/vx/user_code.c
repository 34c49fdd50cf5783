/* What a device kernel's generator calls, to say what its node computes. */
#include "compile/user_source.h"
#include "vx/host_node.h"

enum {
    MAX_WORK_ITEMS = 1 << 30,
    MAX_GROUP_SIDE = 1024,
};

static vx_status begin(vx_node node, const char *source, const char *name, struct user_code **code)
{
    if (!reference_is(node, VX_TYPE_NODE))
        return VX_ERROR_INVALID_REFERENCE;
    *code = host_node_settable_code(node);
    if (!*code)
        return reference_fail(node, VX_ERROR_NOT_SUPPORTED,
                              "%s: only the node's generator can emit code",
                              node->kernel->short_name);
    if ((*code)->function)
        return node_reject(node, -1, VX_ERROR_INVALID_NODE, "the generator emitted code twice");
    if (!source || !name)
        return node_reject(node, -1, VX_ERROR_INVALID_NODE,
                           "emitted code needs a source and a name");
    return VX_SUCCESS;
}

static vx_status choose_shape(vx_node node, const rvx_kernel_code_t *kernel,
                              struct launch_shape *shape)
{
    const vx_size *items = kernel->work_items, *group = kernel->group_size;
    if (items[0] == 0 || items[0] > MAX_WORK_ITEMS || items[1] > MAX_WORK_ITEMS)
        return node_reject(node, -1, VX_ERROR_INVALID_NODE,
                           "there are %zux%zu work-items, expected 1 to 2^30 each way", items[0],
                           items[1]);
    if (group[0] > MAX_GROUP_SIDE || group[1] > MAX_GROUP_SIDE)
        return node_reject(node, -1, VX_ERROR_INVALID_NODE,
                           "a work-group is %zux%zu, expected at most %d each way", group[0],
                           group[1], MAX_GROUP_SIDE);

    *shape =
        (struct launch_shape){.items = {items[0], items[1]}, .group_size = {group[0], group[1]}};
    if (group[0] == 0 && group[1] == 0) {
        shape->group_size[0] = 64;
        shape->group_size[1] = items[1] > 1 ? 4 : 1;
    }
    return VX_SUCCESS;
}

vx_status rvxEmitKernel(vx_node node, const rvx_kernel_code_t *code)
{
    rvx_kernel_code_t kernel = code ? *code : (rvx_kernel_code_t){0};
    struct user_code *out;
    vx_status status = begin(node, kernel.source, kernel.name, &out);
    if (status == VX_SUCCESS)
        status = choose_shape(node, &kernel, &out->shape);
    if (status != VX_SUCCESS)
        return status;

    struct diag diag = {0};
    out->is_whole = true;
    user_source_kernel(node->kernel->name, kernel.source, kernel.name, kernel.options, &diag,
                       &out->function);
    return node_report(node, -1, &diag);
}

static bool is_window_side(vx_uint32 side)
{
    return side % 2 == 1 && side <= USER_MAX_WINDOW_SIDE;
}

vx_status rvxEmitFunction(vx_node node, const rvx_function_code_t *code)
{
    rvx_function_code_t function = code ? *code : (rvx_function_code_t){0};
    struct user_code *out;
    vx_status status = begin(node, function.source, function.name, &out);
    if (status != VX_SUCCESS)
        return status;

    vx_uint32 width = function.window_width, height = function.window_height;
    if ((width || height) && !(is_window_side(width) && is_window_side(height)))
        return node_reject(node, -1, VX_ERROR_INVALID_NODE,
                           "the window is %ux%u, expected odd sides of at most %d", width, height,
                           USER_MAX_WINDOW_SIDE);

    struct diag diag = {0};
    out->window_width = width;
    out->window_height = height;
    user_source_function(node->kernel->name, function.source, function.name, &diag, &out->function);
    return node_report(node, -1, &diag);
}
