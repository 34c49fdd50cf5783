#include "vx/device_node.h"

#include "cl/buffer.h"
#include "op/floats.h"
#include "vx/context.h"
#include "vx/erosion.h"
#include "vx/handle.h"
#include "vx/host_node.h"
#include "vx/network.h"

/* An op_call, and the objects that it was filled from. */
struct binding {
    struct op_call call;
    vx_node node;
    int replica;
    const struct user_code *code; /* NULL for a built-in operation */
    struct object *objects[OP_MAX_PARAMS];
    struct buffer *mapped[OP_MAX_PARAMS];
};

void device_describe_object(const struct object *object, bool is_transient, struct op_arg *arg)
{
    arg->meta = object->meta;
    arg->name = argument_name(object);
    arg->whole = object_root(object)->meta.tensor.shape;
    arg->declared = object->declared.tensor.shape;
    bool is_grid = object->meta.type == VX_TYPE_IMAGE || object->meta.type == VX_TYPE_TENSOR;
    arg->is_transient = is_transient && is_grid && !object_has_views(object);
    object_storage(object, arg->storage);
}

static bool has_items(const struct object *object)
{
    vx_enum type = object->meta.type;
    return (type == VX_TYPE_PYRAMID || type == VX_TYPE_OBJECT_ARRAY) && object->items &&
           !meta_lacks(&object->meta);
}

/* Returns false if memory ran out. */
static bool describe_deeply(struct op_arg *arg, const struct object *object, bool is_transient)
{
    device_describe_object(object, is_transient, arg);
    if (!has_items(object))
        return true;
    if (!arg->items)
        arg->items = calloc(object->meta.count, sizeof *arg->items);
    bool has_memory = arg->items != NULL;
    for (vx_size i = 0; i < object->meta.count && has_memory; i++)
        has_memory = describe_deeply(&arg->items[i], object->items[i], is_transient);
    return has_memory;
}

static void free_items(struct op_arg *arg, const struct object *object)
{
    for (vx_size i = 0; arg->items && i < object->meta.count; i++)
        free_items(&arg->items[i], object->items[i]);
    free(arg->items);
}

static void make_wholly_valid(struct op_arg *arg)
{
    if (arg->meta.type == VX_TYPE_IMAGE)
        arg->meta.image.valid = meta_whole_image(&arg->meta);
    for (vx_size i = 0; arg->items && i < arg->meta.count; i++)
        make_wholly_valid(&arg->items[i]);
}

static bool is_left_to_compiler(vx_node node, int param)
{
    return node->args[param].is_transient && !node->reference.context->keeps_virtuals;
}

void device_node_describe(vx_node node, int param, int replica, struct op_arg *arg)
{
    device_describe_object(node_object(node, param, replica), is_left_to_compiler(node, param),
                           arg);
}

/* Brings an argument, and its items if it has any, up to date with its object. */
static vx_status describe_argument(struct binding *binding, int param)
{
    struct object *object = binding->objects[param];
    object_follow_root(object);
    bool has_memory = describe_deeply(&binding->call.args[param], object,
                                      is_left_to_compiler(binding->node, param));
    if (erosion_closes_loop(binding->node, param, binding->replica))
        make_wholly_valid(&binding->call.args[param]);
    return has_memory ? VX_SUCCESS : diag_no_memory(binding->call.diag);
}

static vx_status map_contents(struct binding *binding, int param)
{
    struct op_arg *arg = &binding->call.args[param];
    void *bytes;
    handle_count_reader(binding->objects[param], 1);
    vx_status status = handle_import(binding->objects[param], binding->call.diag);
    if (status == VX_SUCCESS)
        status = buffer_map(arg->storage[0].buffer, ACCESS_READ, binding->call.diag, &bytes);
    handle_count_reader(binding->objects[param], -1);
    if (status == VX_SUCCESS) {
        binding->mapped[param] = arg->storage[0].buffer;
        arg->contents = (const char *)bytes + arg->storage[0].offset;
    }
    return status;
}

static vx_status bind(struct binding *binding)
{
    vx_node node = binding->node;
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < node->kernel->param_count && status == VX_SUCCESS; i++) {
        struct op_arg *arg = &binding->call.args[i];
        binding->objects[i] = node_object(node, i, binding->replica);
        if (!binding->objects[i])
            continue;
        status = describe_argument(binding, i);
        if (node_writes(node, i) && !binding->code)
            arg->meta = output_meta(binding->objects[i]);
        else if (status == VX_SUCCESS && node->kernel->params[i].is_baked && arg->storage[0].buffer)
            status = map_contents(binding, i);
    }
    return status;
}

static void unbind(struct binding *binding)
{
    for (int i = 0; i < binding->node->kernel->param_count; i++) {
        if (binding->mapped[i])
            buffer_unmap(binding->mapped[i], ACCESS_READ);
        free_items(&binding->call.args[i], binding->objects[i]);
    }
}

/* Sets `is_stale` if the check saw a pyramid's old levels, or none, and so must be made again. */
static vx_status adopt_deeply(struct object *object, const struct op_arg *arg, bool *is_stale,
                              struct diag *diag)
{
    bool has_new_levels =
        arg->meta.type == VX_TYPE_PYRAMID && !meta_same_shape(&arg->meta, &object->meta);
    *is_stale |= has_new_levels;

    vx_status status = output_adopt(object, &arg->meta, diag);
    vx_size count = arg->items && !has_new_levels ? arg->meta.count : 0;
    for (vx_size i = 0; i < count && status == VX_SUCCESS; i++)
        status = adopt_deeply(object->items[i], &arg->items[i], is_stale, diag);
    return status;
}

static vx_status adopt_output(struct binding *binding, int param, bool *is_stale)
{
    vx_status status = adopt_deeply(binding->objects[param], &binding->call.args[param], is_stale,
                                    binding->call.diag);
    if (status == VX_SUCCESS)
        return describe_argument(binding, param);
    binding->call.failed_param = param;
    return status;
}

static vx_status settle(struct binding *binding, bool *is_stale)
{
    if (binding->code) /* its validator has settled the outputs */
        return user_code_check(&binding->call, binding->code);

    vx_status status = op_check(&binding->call);
    for (int i = 0; i < binding->node->kernel->param_count && status == VX_SUCCESS; i++) {
        if (binding->objects[i] && node_writes(binding->node, i))
            status = adopt_output(binding, i, is_stale);
    }
    if (status == VX_SUCCESS && !erosion_record(binding->node, binding->replica))
        return diag_no_memory(binding->call.diag);
    return status;
}

static vx_status expand(struct binding *binding)
{
    struct op_call *call = &binding->call;
    vx_status status = floats_check(call, binding->code);
    if (status != VX_SUCCESS)
        return status;
    return binding->code ? user_code_expand(call, binding->code) : op_expand(call);
}

/* With no `ir`, it stops short of expanding. */
static vx_status lower_replica(vx_node node, int replica, struct ir *ir,
                               const struct target *target, bool *is_stale)
{
    struct diag diag = {0};
    struct binding binding = {
        .call = {.op = node->kernel->op, .border = node->border, .diag = &diag, .failed_param = -1},
        .node = node,
        .replica = replica,
    };
    if (node->kernel->user) {
        binding.call.op = &node->kernel->user->op;
        binding.code = host_node_code(node, replica);
    }
    vx_status status = bind(&binding);
    if (status == VX_SUCCESS)
        status = settle(&binding, is_stale);
    if (status == VX_SUCCESS && ir && !*is_stale) {
        binding.call.ir = ir;
        binding.call.target = target;
        binding.call.node = ir->node_names.count - 1;
        status = expand(&binding);
    }
    unbind(&binding);

    if (status != VX_SUCCESS)
        diag_report(&diag, status, "failed with status %d", status); /* unless it said more */
    node_report(node, binding.call.failed_param, &diag);
    return status;
}

static vx_status lower_replicas(vx_node node, struct ir *ir, const struct target *target)
{
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < node_replicas(node) && status == VX_SUCCESS; i++) {
        bool is_stale = false;
        status = node->kernel->computation ? computation_node_lower(node, i, ir, target)
                 : node->kernel->network   ? network_node_lower(node, i, ir, target)
                                           : lower_replica(node, i, ir, target, &is_stale);
        if (status == VX_SUCCESS && is_stale)
            status = lower_replica(node, i, ir, target, &(bool){false});
        if (status == VX_SUCCESS && ir && node->kernel->user)
            status = host_node_refresh(node, i);
    }
    return status;
}

vx_status device_node_check(vx_node node)
{
    return lower_replicas(node, NULL, NULL);
}

vx_status device_node_lower(vx_node node, struct ir *ir, const struct target *target)
{
    ir_add_node(ir, *node->reference.name ? node->reference.name : node->kernel->short_name);
    if (ir->failed)
        return node_reject(node, -1, VX_ERROR_NO_MEMORY, "out of memory");
    return lower_replicas(node, ir, target);
}
