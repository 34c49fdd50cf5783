#include "vx/host.h"
#include "vx/object_class.h"

static vx_status settle(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag)
{
    if (may_be_open && meta->format == VX_TYPE_INVALID)
        return VX_SUCCESS;
    return meta_settle_items(context, meta, diag);
}

static vx_status furnish(struct object *object, struct diag *diag)
{
    size_t size = object->meta.item_size;
    return size ? object_allocate(object, 0, size, diag) : VX_SUCCESS;
}

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    if (attribute != VX_SCALAR_TYPE)
        return VX_ERROR_NOT_SUPPORTED;
    return ATTRIBUTE_GET(ptr, size, vx_enum, object->meta.format);
}

const struct object_class scalar_class = {
    .type = VX_TYPE_SCALAR,
    .settle = settle,
    .furnish = furnish,
    .query = query,
};

vx_scalar vxCreateScalarWithSize(vx_context context, vx_enum type, const void *ptr, vx_size size)
{
    vx_scalar scalar = object_new(context, &(struct meta){.type = VX_TYPE_SCALAR, .format = type});
    if (!ptr || !reference_is(scalar, VX_TYPE_SCALAR))
        return scalar;
    vx_status status =
        vxCopyScalarWithSize(scalar, size, (void *)ptr, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
    if (status == VX_SUCCESS)
        return scalar;
    vxReleaseScalar(&scalar);
    return reference_logged_error(context, status);
}

vx_scalar vxCreateScalar(vx_context context, vx_enum type, const void *ptr)
{
    return vxCreateScalarWithSize(context, type, ptr, SIZE_MAX);
}

vx_scalar vxCreateVirtualScalar(vx_graph graph, vx_enum type)
{
    return object_new_virtual(graph, &(struct meta){.type = VX_TYPE_SCALAR, .format = type});
}

vx_status vxReleaseScalar(vx_scalar *scalar)
{
    return reference_release(scalar, VX_TYPE_SCALAR);
}

vx_status vxQueryScalar(vx_scalar scalar, vx_enum attribute, void *ptr, vx_size size)
{
    return object_query(scalar, VX_TYPE_SCALAR, attribute, ptr, size);
}

vx_status vxCopyScalar(vx_scalar scalar, void *ptr, vx_enum usage, vx_enum mem_type)
{
    return host_copy_packed(scalar, VX_TYPE_SCALAR, ptr, usage, mem_type);
}

vx_status vxCopyScalarWithSize(vx_scalar scalar, vx_size size, void *ptr, vx_enum usage,
                               vx_enum mem_type)
{
    struct object *object = object_as(scalar, VX_TYPE_SCALAR);
    if (object && size < object->meta.item_size)
        return reference_fail(object, VX_ERROR_INVALID_PARAMETERS,
                              "the scalar has %zu bytes, but the memory only %zu",
                              object->meta.item_size, size);
    return vxCopyScalar(scalar, ptr, usage, mem_type);
}
