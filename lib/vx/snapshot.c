/* What some objects held at one time, kept while later runs write them. */
#include <VX/vx_ext_runvx.h>

#include "cl/buffer.h"
#include "vx/array.h"
#include "vx/handle.h"

struct kept {
    struct object *object; /* held */
    struct meta meta;
    struct store *stores[FORMAT_MAX_PLANES]; /* of its root's buffers */
};

struct _rvx_snapshot {
    VEC(struct kept) list;
    bool is_swapped;
};

static vx_status check_unmapped(struct object *object)
{
    if (object_root(object)->maps == 0)
        return VX_SUCCESS;
    return reference_fail(object, VX_ERROR_NOT_SUPPORTED, "a snapshot cannot hold a mapped object");
}

static vx_status keep_contents(struct kept *kept)
{
    struct object *root = object_root(kept->object);
    bool will_map = !array_is_read_in_parts(root);
    struct diag diag = {0};
    for (int i = 0; i < FORMAT_MAX_PLANES && root->buffers[i] && diag.status == VX_SUCCESS; i++)
        buffer_keep(root->buffers[i], will_map, &diag, &kept->stores[i]);
    return reference_report(kept->object, &diag);
}

static vx_status keep(rvx_snapshot snapshot, struct object *object)
{
    if (object->is_virtual || handle_backs(object))
        return reference_fail(object, VX_ERROR_NOT_SUPPORTED,
                              "a snapshot cannot hold an object that is virtual or from a handle");
    vx_status status = check_unmapped(object);
    if (status != VX_SUCCESS)
        return status;

    object_follow_root(object);
    if (!VEC_PUSH(snapshot->list, (struct kept){.object = object, .meta = object->meta}))
        return reference_fail(object, VX_ERROR_NO_MEMORY, "out of memory");
    reference_hold(object);
    status = keep_contents(&snapshot->list.at[snapshot->list.count - 1]);
    for (vx_size i = 0; object->items && i < object->meta.count && status == VX_SUCCESS; i++)
        status = keep(snapshot, object->items[i]);
    return status;
}

vx_status rvxTakeSnapshot(const vx_reference objects[], vx_size count, rvx_snapshot *snapshot)
{
    if (!snapshot || (!objects && count > 0))
        return VX_ERROR_INVALID_PARAMETERS;
    *snapshot = calloc(1, sizeof **snapshot);
    vx_status status = *snapshot ? VX_SUCCESS : VX_ERROR_NO_MEMORY;
    for (vx_size i = 0; i < count && status == VX_SUCCESS; i++) {
        struct object *object = object_from(objects[i]);
        status = object ? keep(*snapshot, object) : VX_ERROR_INVALID_REFERENCE;
    }
    if (status != VX_SUCCESS)
        rvxReleaseSnapshot(snapshot);
    return status;
}

static void swap(struct kept *kept)
{
    struct object *object = kept->object;
    for (int i = 0; i < FORMAT_MAX_PLANES && kept->stores[i]; i++)
        buffer_swap(object_root(object)->buffers[i], &kept->stores[i]);
    struct meta present = object->meta;
    object->meta.image = kept->meta.image;
    kept->meta = present;
}

vx_status rvxSwapSnapshot(rvx_snapshot snapshot)
{
    if (!snapshot)
        return VX_ERROR_INVALID_PARAMETERS;
    VEC_EACH(kept, snapshot->list) {
        if (check_unmapped(kept->object) != VX_SUCCESS)
            return VX_ERROR_NOT_SUPPORTED;
        object_follow_root(kept->object); /* now, or it would replace the region that it gets */
    }
    /* Backwards every other time, which undoes the swaps of a buffer that is listed twice. */
    int count = snapshot->list.count;
    for (int i = 0; i < count; i++)
        swap(&snapshot->list.at[snapshot->is_swapped ? count - 1 - i : i]);
    snapshot->is_swapped = !snapshot->is_swapped;
    return VX_SUCCESS;
}

void rvxReleaseSnapshot(rvx_snapshot *snapshot)
{
    if (!snapshot || !*snapshot)
        return;
    VEC_EACH(kept, (*snapshot)->list) {
        for (int i = 0; i < FORMAT_MAX_PLANES; i++)
            buffer_let_go(&kept->stores[i]);
        reference_drop(kept->object);
    }
    VEC_FREE((*snapshot)->list);
    free(*snapshot);
    *snapshot = NULL;
}
