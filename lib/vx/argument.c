/* What a node's parameters stand for, and how faults in them are told. */
#include <string.h>

#include "op/check.h"
#include "vx/node.h"

struct object *node_object(vx_node node, int param, int replica)
{
    const struct node_arg *arg = &node->args[param];
    struct object *object = arg->place.delay ? delay_object_at(&arg->place) : arg->object;
    return arg->is_replicated && replica > 0 ? object->container->items[replica] : object;
}

struct object *node_extent(vx_node node, int param)
{
    struct object *object = node_object(node, param, 0);
    bool is_replicated = node->args[param].is_replicated && object && object->container;
    return is_replicated ? object->container : object;
}

int node_replicas(vx_node node)
{
    for (int i = 0; node->is_replicated && i < node->kernel->param_count; i++) {
        const struct object *object = node_object(node, i, 0);
        if (node->args[i].is_replicated && object && object->container)
            return (int)object->container->meta.count;
    }
    return 1;
}

static bool is_first_item(const struct object *object)
{
    const struct object *container = object ? object->container : NULL;
    return container && container->meta.type != VX_TYPE_DELAY && container->items &&
           container->items[0] == object;
}

vx_status node_check_replicas(vx_node node)
{
    for (int i = 0; i < node->kernel->param_count; i++) {
        if (!node->args[i].is_replicated)
            continue;
        if (!is_first_item(node_object(node, i, 0)))
            return node_reject(node, i, VX_ERROR_NOT_COMPATIBLE,
                               "is replicated, but is not item 0 of a pyramid or object array");
        int count = (int)node_extent(node, i)->meta.count;
        if (count != node_replicas(node))
            return node_reject(node, i, VX_FAILURE, "is one of %d items, expected %d", count,
                               node_replicas(node));
    }
    return VX_SUCCESS;
}

void node_bind(vx_node node, int param, struct object *object)
{
    struct node_arg *arg = &node->args[param];
    struct node_arg old = *arg;
    arg->object = reference_hold(object);
    arg->place = object ? delay_place_of(object) : (struct delay_place){0};
    reference_hold(arg->place.delay);
    arg->container = reference_hold(object && arg->is_replicated ? object->container : NULL);
    reference_drop(old.object);
    reference_drop(old.place.delay);
    reference_drop(old.container);
}

const char *argument_name(const struct object *object)
{
    return object && object->reference.name[0] ? object->reference.name : NULL;
}

/* Whoever writes this level decides what a virtual pyramid has left open. */
static bool shapes_pyramid(const struct object *object)
{
    return object->is_virtual && is_first_item(object) &&
           object->container->meta.type == VX_TYPE_PYRAMID;
}

struct meta output_meta(struct object *object)
{
    bool is_level = object->container && object->container->meta.type == VX_TYPE_PYRAMID;
    bool is_inferred = object->is_virtual && object_root(object) == object &&
                       (!is_level || shapes_pyramid(object));
    return is_inferred ? object->declared : object->meta;
}

static vx_status shape_pyramid(struct object *pyramid, const struct meta *base, struct diag *diag)
{
    struct meta meta = pyramid->meta;
    meta.format = base->format;
    meta.says_rgbx = base->says_rgbx;
    meta.width = base->width;
    meta.height = base->height;
    return object_adopt(pyramid, &meta, diag);
}

vx_status output_adopt(struct object *object, const struct meta *meta, struct diag *diag)
{
    struct object *root = object_root(object);
    vx_status status =
        shapes_pyramid(object) ? shape_pyramid(object->container, meta, diag) : VX_SUCCESS;
    if (status == VX_SUCCESS)
        status = object_adopt(object, meta, diag);
    object->writes = root->writes + (root == object);
    if (status != VX_SUCCESS || root == object)
        return status;

    struct meta parent = root->meta;
    bool is_all = meta_same_shape(meta, &parent);
    parent.image.valid = is_all ? meta->image.valid : meta_whole_image(&parent);
    return object_adopt(root, &parent, diag);
}

bool meta_same_shape(const struct meta *a, const struct meta *b)
{
    return a->type == b->type && a->format == b->format && a->width == b->width &&
           a->height == b->height && a->count == b->count && a->pyramid.scale == b->pyramid.scale &&
           memcmp(&a->threshold, &b->threshold, sizeof a->threshold) == 0 &&
           memcmp(&a->distribution, &b->distribution, sizeof a->distribution) == 0 &&
           memcmp(&a->remap, &b->remap, sizeof a->remap) == 0 &&
           memcmp(&a->tensor.shape, &b->tensor.shape, sizeof a->tensor.shape) == 0 &&
           a->tensor.fixed_point == b->tensor.fixed_point &&
           strcmp(a->user_data.name, b->user_data.name) == 0;
}

vx_status node_report(vx_node node, int param, struct diag *diag)
{
    vx_status status = diag->status;
    if (status != VX_SUCCESS) {
        node->status = status;
        node->failed_param = param;
        if (node->listener)
            diag_report(node->listener, status, "%s", text_string(&diag->message));
        else
            reference_fail(node, status, "%s: %s", node->kernel->short_name,
                           text_string(&diag->message));
    }
    diag_free(diag);
    return status;
}

vx_status node_reject(vx_node node, int param, vx_status status, const char *format, ...)
{
    struct diag diag = {0};
    va_list args;
    va_start(args, format);
    if (param >= 0) {
        op_report(&diag, status, node->kernel->params[param].name,
                  argument_name(node_object(node, param, 0)), format, args);
    } else {
        diag.status = status;
        text_vprintf(&diag.message, format, args);
    }
    va_end(args);
    return node_report(node, param, &diag);
}
