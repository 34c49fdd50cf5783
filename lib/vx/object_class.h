/*
 * What one type of data object supplies, and what all of them share. A new type is a file that
 * defines its class, and a line in object.c's table.
 */
#pragma once

#include "vx/object.h"

/* Any hook but `settle` and `query` may be NULL. */
struct object_class {
    vx_enum type;
    size_t size; /* of its struct, if that is more than a struct object */

    /* Checks a meta and fills in what follows from it. Only a virtual object's may be open. */
    vx_status (*settle)(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag);
    /* The size of the contents, without padding, if they are more than packed elements. */
    uint64_t (*bytes)(const struct meta *meta);
    /* Gives it the buffers or items that its meta calls for: anew, whenever that changes. */
    vx_status (*furnish)(struct object *object, struct diag *diag);

    /* These return VX_ERROR_NOT_SUPPORTED or VX_ERROR_INVALID_PARAMETERS without logging. */
    vx_status (*query)(struct object *object, vx_enum attribute, void *ptr, vx_size size);
    vx_status (*set)(struct object *object, vx_enum attribute, const void *ptr, vx_size size);

    /* For contents that are more than one packed buffer: the place of each plane. */
    void (*storage)(const struct object *object, struct op_storage storage[FORMAT_MAX_PLANES]);
    /* The rest are asked of the root's class. object_bounds() of a view, if not its `box`: */
    struct box (*bounds)(const struct object *view);
    /* Whether two of its views share any element: */
    bool (*overlaps)(const struct object *a, const struct object *b);
    /* Completes an open view from the root's meta, or says why the two do not go together: */
    vx_status (*fit)(struct object *view, struct diag *diag);
    /* For one from a handle. Unless it `may_replace`, an import writes the buffer in place. */
    vx_status (*transfer)(struct object *object, bool is_import, bool may_replace,
                          struct diag *diag);
};

extern const struct object_class array_class, convolution_class, delay_class, distribution_class,
    image_class, lut_class, matrix_class, object_array_class, pyramid_class, remap_class,
    scalar_class, tensor_class, threshold_class, user_data_class;

/* NULL unless `handle` is a data object of this type. */
struct object *object_as(void *handle, vx_enum type);

/* As object_create(), but virtual if there is a `scope`. */
vx_status object_create_in(vx_context context, scope_id scope, const struct meta *meta,
                           struct diag *diag, struct object **out);

/* An object without storage that looks into `parent`, held once by the caller. */
vx_status object_create_view(struct object *parent, const struct meta *meta, struct diag *diag,
                             struct object **out);

/*
 * The bodies of vxCreate...(), vxCreateVirtual...(), vxQuery...() and vxSet...Attribute(). They
 * check the handle that they are given, and log what fails.
 */
void *object_new(vx_context context, const struct meta *meta);
void *object_new_virtual(vx_graph graph, const struct meta *meta);
vx_status object_query(void *handle, vx_enum type, vx_enum attribute, void *ptr, vx_size size);
vx_status object_set(void *handle, vx_enum type, vx_enum attribute, const void *ptr, vx_size size);

/* The end of a vxCreate...(): hands `object` out, or drops it and logs the fault in `diag`. */
void *object_hand_out(vx_context context, struct object *object, struct diag *diag);

/* For `settle`. `what` names the number in the message: "width". */
vx_status meta_check_count(const struct meta *meta, const char *what, uint64_t count, uint64_t most,
                           struct diag *diag);
vx_status meta_check_sides(const struct meta *meta, bool may_be_open, struct diag *diag);
/* Sets item_size from a `format` that names a type of plain data. */
vx_status meta_settle_items(vx_context context, struct meta *meta, struct diag *diag);

/* A vx_size as a side: one that is too large for a meta stays too large. */
static inline vx_uint32 meta_side(vx_size side)
{
    return side < UINT32_MAX ? side : UINT32_MAX;
}

/* The size of the contents that an object of this class has under a settled meta. */
uint64_t object_bytes(const struct object_class *class, const struct meta *meta);

/* For `furnish`: a buffer of `size` bytes, or the one that holds all of its elements, packed. */
vx_status object_allocate(struct object *object, int plane, uint64_t size, struct diag *diag);
vx_status object_allocate_packed(struct object *object, struct diag *diag);
