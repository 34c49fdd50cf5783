/* What the files about tensors share. */
#pragma once

#include "op/tensor.h"
#include "vx/object_class.h"
#include "vx/region.h"

struct _vx_tensor {
    struct object object;

    /* The elements of a tensor from a handle; NULL while the program has taken them back. */
    bool is_from_handle;
    uint8_t *handle;
    vx_size strides[TENSOR_MAX_DIMS];
};

/* A box of elements, wherever they are. Strides are in bytes. */
struct block {
    struct region face; /* its first two dimensions */
    vx_size dims[TENSOR_MAX_DIMS], strides[TENSOR_MAX_DIMS];
};

/* These take a tensor, or anything that looks into one. */

static inline vx_tensor tensor_root(const struct object *object)
{
    return (vx_tensor)object_root(object);
}

/* A box of the root: in its buffer, or where the program finds it, which differs for a handle. */
struct block tensor_buffer_block(const struct object *object, struct box box);
vx_status tensor_block(const struct object *object, struct box box, struct diag *diag,
                       struct block *out);

/* Checks a patch or view that the program names, and gives it as a box of the root. Logs faults. */
vx_status tensor_find_box(vx_tensor tensor, vx_size rank, const vx_size *start, const vx_size *end,
                          struct box *out);

vx_status tensor_query_meta(const struct meta *meta, vx_enum attribute, void *ptr, vx_size size);

/* Hooks of tensor_class. */
bool tensor_overlaps(const struct object *a, const struct object *b);
vx_status tensor_fit_view(struct object *view, struct diag *diag);
vx_status tensor_transfer(struct object *object, bool is_import, bool may_replace,
                          struct diag *diag);
