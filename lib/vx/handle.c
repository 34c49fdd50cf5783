#include "vx/handle.h"

#include "vx/image.h"
#include "vx/tensor.h"

/* How many of its items may have been given a handle, which only a tensor can be. */
static vx_size count_tensor_items(const struct object *object)
{
    return object->items && object->meta.format == VX_TYPE_TENSOR ? object->meta.count : 0;
}

static bool has_own_handle(const struct object *root)
{
    return (root->meta.type == VX_TYPE_IMAGE && ((vx_image)root)->is_from_handle) ||
           (root->meta.type == VX_TYPE_TENSOR && ((vx_tensor)root)->is_from_handle);
}

bool handle_backs(const struct object *object)
{
    for (vx_size i = 0; i < count_tensor_items(object); i++) {
        if (handle_backs(object->items[i]))
            return true;
    }
    return has_own_handle(object_root(object));
}

void handle_count_reader(struct object *object, int change)
{
    struct object *root = object_root(object);
    if (root->class->transfer)
        root->readers += change;
    for (vx_size i = 0; i < count_tensor_items(object); i++)
        handle_count_reader(object->items[i], change);
}

/*
 * Replacing a buffer's contents waits for no run, since it moves the buffer to another store. But a
 * reader that has made its import would then meet that store half filled.
 */
static vx_status transfer(struct object *object, bool is_import, struct diag *diag)
{
    struct object *root = object_root(object);
    vx_status status = VX_SUCCESS;
    if (has_own_handle(root)) {
        pthread_mutex_lock(&root->transfer_lock);
        status = root->class->transfer(object, is_import, root->readers <= 1, diag);
        pthread_mutex_unlock(&root->transfer_lock);
    }
    for (vx_size i = 0; i < count_tensor_items(object) && status == VX_SUCCESS; i++)
        status = transfer(object->items[i], is_import, diag);
    return status;
}

vx_status handle_import(struct object *object, struct diag *diag)
{
    return transfer(object, true, diag);
}

vx_status handle_export(struct object *object, struct diag *diag)
{
    return transfer(object, false, diag);
}
