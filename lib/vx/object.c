#include "vx/object.h"

#include <string.h>

#include "base/arith.h"
#include "base/names.h"
#include "vx/container.h"
#include "vx/context.h"
#include "vx/erosion.h"
#include "vx/graph.h"
#include "vx/host.h"
#include "vx/object_class.h"
#include "vx/rgbx.h"
#include "vx/view.h"

static const struct object_class *const classes[] = {
    &array_class,  &convolution_class, &delay_class,        &distribution_class, &image_class,
    &lut_class,    &matrix_class,      &object_array_class, &pyramid_class,      &remap_class,
    &scalar_class, &tensor_class,      &threshold_class,    &user_data_class,
};

static const struct object_class *class_of(vx_enum type)
{
    for (size_t i = 0; i < ARRAY_COUNT(classes); i++) {
        if (classes[i]->type == type)
            return classes[i];
    }
    return NULL;
}

struct object *object_as(void *handle, vx_enum type)
{
    return reference_is(handle, type) ? handle : NULL;
}

struct object *object_from(vx_reference reference)
{
    bool is_data = reference_is(reference, VX_TYPE_REFERENCE) && class_of(reference->type);
    return is_data ? (struct object *)reference : NULL;
}

static void free_storage(struct object *object)
{
    host_forget_mappings(object);
    for (int plane = 0; plane < FORMAT_MAX_PLANES; plane++)
        buffer_free(&object->buffers[plane]);
}

static void destroy(vx_reference reference)
{
    struct object *object = (struct object *)reference;
    if (object->root)
        view_unlist(object);
    erosion_inherit(object, NULL);
    free_storage(object);
    for (size_t i = 0; object->items && i < object->meta.count && object->items[i]; i++) {
        object->items[i]->container = NULL;
        reference_drop(object->items[i]);
    }
    free(object->items);
    pthread_mutex_destroy(&object->transfer_lock);
    if (object->root)
        object->root->views--;
    reference_drop(object->root);
}

static vx_status create_bare(vx_context context, scope_id scope, struct meta meta,
                             struct diag *diag, struct object **out)
{
    *out = NULL;
    const struct object_class *class = class_of(meta.type);
    if (!class)
        return diag_error(diag, VX_ERROR_INVALID_TYPE, "%s is no type of data object",
                          name_of(meta.type).text);
    rgbx_fold(&meta);
    vx_status status = class->settle(context, &meta, scope != NO_SCOPE, diag);
    if (status != VX_SUCCESS)
        return status;
    if (meta.type == VX_TYPE_IMAGE || meta.type == VX_TYPE_PYRAMID)
        meta.image.valid = (vx_rectangle_t){0, 0, meta.width, meta.height};

    struct object *object =
        reference_create(context, meta.type, class->size ? class->size : sizeof *object, destroy);
    if (!object)
        return diag_no_memory(diag);
    pthread_mutex_init(&object->transfer_lock, NULL);
    object->class = class;
    object->meta = object->declared = meta;
    object->is_virtual = scope != NO_SCOPE;
    object->scope = scope;
    *out = object;
    return VX_SUCCESS;
}

static vx_status furnish(struct object *object, struct diag *diag)
{
    return object->class->furnish ? object->class->furnish(object, diag) : VX_SUCCESS;
}

vx_status object_create_in(vx_context context, scope_id scope, const struct meta *meta,
                           struct diag *diag, struct object **out)
{
    vx_status status = create_bare(context, scope, *meta, diag, out);
    if (status == VX_SUCCESS)
        status = furnish(*out, diag);
    if (status != VX_SUCCESS) {
        reference_drop(*out);
        *out = NULL;
    }
    return status;
}

vx_status object_create(vx_context context, const struct meta *meta, struct diag *diag,
                        struct object **out)
{
    return object_create_in(context, NO_SCOPE, meta, diag, out);
}

vx_status object_create_view(struct object *parent, const struct meta *meta, struct diag *diag,
                             struct object **out)
{
    vx_status status = create_bare(parent->reference.context, parent->scope, *meta, diag, out);
    if (status != VX_SUCCESS)
        return status;
    struct object *view = *out;
    view->root = reference_hold(object_root(parent));
    view->root->views++;
    view->box = parent->box;
    view->writes = view->root->writes;
    view->is_read_only = parent->is_read_only;
    return VX_SUCCESS;
}

void *object_hand_out(vx_context context, struct object *object, struct diag *diag)
{
    if (diag->status == VX_SUCCESS)
        return reference_hand_out(object);
    reference_drop(object);
    void *error = reference_error(context, diag->status, "%s", text_string(&diag->message));
    diag_free(diag);
    return error;
}

static void *new_in(vx_context context, scope_id scope, const struct meta *meta)
{
    struct diag diag = {0};
    struct object *object;
    object_create_in(context, scope, meta, &diag, &object);
    return object_hand_out(context, object, &diag);
}

void *object_new(vx_context context, const struct meta *meta)
{
    return reference_is(context, VX_TYPE_CONTEXT) ? new_in(context, NO_SCOPE, meta) : NULL;
}

void *object_new_virtual(vx_graph graph, const struct meta *meta)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return NULL;
    return new_in(vxGetContext((vx_reference)graph), graph->scope, meta);
}

vx_status object_query(void *handle, vx_enum type, vx_enum attribute, void *ptr, vx_size size)
{
    struct object *object = object_as(handle, type);
    if (!object)
        return VX_ERROR_INVALID_REFERENCE;
    return attribute_report(object, attribute, object->class->query(object, attribute, ptr, size));
}

vx_status object_set(void *handle, vx_enum type, vx_enum attribute, const void *ptr, vx_size size)
{
    struct object *object = object_as(handle, type);
    if (!object)
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = host_check_loans(object, VX_WRITE_ONLY);
    if (status != VX_SUCCESS)
        return status;
    return attribute_report(object, attribute, object->class->set(object, attribute, ptr, size));
}

uint64_t object_bytes(const struct object_class *class, const struct meta *meta)
{
    if (class->bytes)
        return class->bytes(meta);
    uint64_t elements = meta->count ? meta->count : (uint64_t)meta->width * meta->height;
    return max_of(elements, 1) * meta->item_size;
}

vx_status object_allocate(struct object *object, int plane, uint64_t size, struct diag *diag)
{
    object->buffers[plane] = size <= SIZE_MAX / 2 ? buffer_create(size) : NULL;
    return object->buffers[plane] ? VX_SUCCESS : diag_no_memory(diag);
}

vx_status object_allocate_packed(struct object *object, struct diag *diag)
{
    return object_allocate(object, 0, object_bytes(object->class, &object->meta), diag);
}

static bool same_layout(const struct meta *a, const struct meta *b)
{
    return a->format == b->format && a->width == b->width && a->height == b->height &&
           a->count == b->count && a->item_size == b->item_size && a->says_rgbx == b->says_rgbx &&
           a->pyramid.scale == b->pyramid.scale &&
           memcmp(&a->tensor.shape, &b->tensor.shape, sizeof a->tensor.shape) == 0;
}

static vx_status reshape(struct object *object, const struct meta *meta, struct diag *diag)
{
    bool is_open = object_has_open_root(object);
    if (object->root && is_open)
        return diag_error(diag, VX_ERROR_INVALID_GRAPH,
                          "a view cannot be written unless its parent has a declared %s",
                          meta_lacks(&object->root->declared));
    /* The program, and other nodes, may have its items and views in hand. */
    if ((object_has_views(object) && !is_open) ||
        (object->items && meta->count != object->meta.count))
        return diag_error(diag, VX_ERROR_INVALID_DIMENSION, "this virtual %s cannot change shape",
                          name_of(meta->type).text);

    vx_status status = container_check_item(object, meta, diag);
    if (status != VX_SUCCESS)
        return status;

    views_reopen(object);
    free_storage(object);
    object->meta = *meta;
    object->reshapes++;
    status = furnish(object, diag);
    if (status != VX_SUCCESS) {
        free_storage(object);
        object->meta = object->declared;
    }
    return status;
}

vx_status object_adopt(struct object *object, const struct meta *meta, struct diag *diag)
{
    if (!object->is_virtual) {
        object->meta.image = meta->image; /* a node may state the colour space of what it writes */
        return VX_SUCCESS;
    }
    struct meta settled = *meta;
    rgbx_fold(&settled);
    vx_status status = object->class->settle(object->reference.context, &settled, true, diag);
    if (status != VX_SUCCESS)
        return status;
    if (same_layout(&settled, &object->meta))
        object->meta = settled;
    else
        status = reshape(object, &settled, diag);
    return status == VX_SUCCESS ? views_fit(object, diag) : status;
}

void object_storage(const struct object *object, struct op_storage storage[FORMAT_MAX_PLANES])
{
    const struct object *owner = object_root(object);
    for (int plane = 0; plane < FORMAT_MAX_PLANES; plane++)
        storage[plane] = (struct op_storage){0};
    if (!owner->buffers[0] || object->awaits_root)
        return;
    if (object->class->storage)
        object->class->storage(object, storage);
    else
        storage[0] = (struct op_storage){owner->buffers[0], buffer_size(owner->buffers[0]), 0, 0};
}

int object_loans(const struct object *object)
{
    const struct object *outer = object->container ? object->container : object->root;
    int loans = object->loans;
    return loans == 0 && outer ? object_loans(outer) : loans;
}
