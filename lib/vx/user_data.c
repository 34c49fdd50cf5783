#include "vx/user_data.h"

#include <string.h>

#include "base/arith.h"
#include "vx/host.h"
#include "vx/object_class.h"

static bool is_terminated(const struct meta *meta)
{
    return memchr(meta->user_data.name, '\0', sizeof meta->user_data.name);
}

static vx_status settle(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag)
{
    (void)context;
    meta->format = VX_TYPE_UINT8;
    meta->item_size = 1;
    if (!is_terminated(meta))
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS,
                          "user data object's type name is too long, expected at most %d bytes",
                          VX_MAX_REFERENCE_NAME - 1);
    if (meta->count == 0 && may_be_open)
        return VX_SUCCESS;
    return meta_check_count(meta, "size", meta->count, RVX_MAX_DATA_BYTES, diag);
}

/*
 * The bytes are followed by the number of them that are not valid. So the valid size goes wherever
 * the contents do, into copies and snapshots, and a new buffer's zeros mean that all are valid.
 */
static size_t trailer_offset(const struct object *object)
{
    return round_up(object->meta.count, sizeof(uint32_t));
}

static vx_status furnish(struct object *object, struct diag *diag)
{
    size_t size = trailer_offset(object) + sizeof(uint32_t);
    return object->meta.count ? object_allocate(object, 0, size, diag) : VX_SUCCESS;
}

static vx_status copy_invalid_count(struct object *object, uint32_t *count, vx_enum usage)
{
    struct region trailer =
        region_of_items(object->buffers[0], trailer_offset(object), 1, sizeof *count);
    return host_copy(object, trailer, (struct patch){.at = (uint8_t *)count}, usage);
}

static vx_status query_valid_size(struct object *object, void *ptr, vx_size size)
{
    uint32_t invalid = 0;
    vx_status status =
        object->buffers[0] ? copy_invalid_count(object, &invalid, VX_READ_ONLY) : VX_SUCCESS;
    vx_size valid = object->meta.count - min_of(invalid, object->meta.count);
    return status == VX_SUCCESS ? ATTRIBUTE_GET(ptr, size, vx_size, valid) : status;
}

vx_status user_data_get_name(const struct meta *meta, void *ptr, vx_size size)
{
    if (!ptr || size <= strlen(meta->user_data.name))
        return VX_ERROR_INVALID_PARAMETERS;
    memcpy(ptr, meta->user_data.name, min_of(size, sizeof meta->user_data.name));
    return VX_SUCCESS;
}

vx_status user_data_set_name(struct meta *meta, const void *ptr, vx_size size)
{
    size_t length = ptr ? strnlen(ptr, size) : SIZE_MAX;
    if (length >= sizeof meta->user_data.name)
        return VX_ERROR_INVALID_PARAMETERS;
    memset(meta->user_data.name, 0, sizeof meta->user_data.name);
    memcpy(meta->user_data.name, ptr, length);
    return VX_SUCCESS;
}

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    switch (attribute) {
    case VX_USER_DATA_OBJECT_NAME:
        return user_data_get_name(&object->meta, ptr, size);
    case VX_USER_DATA_OBJECT_SIZE:
        return ATTRIBUTE_GET(ptr, size, vx_size, object->meta.count);
    case VX_USER_DATA_OBJECT_VALID_SIZE:
        return query_valid_size(object, ptr, size);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

static vx_status set_valid_size(struct object *object, vx_size valid)
{
    vx_status status =
        host_check(object, VX_TYPE_USER_DATA_OBJECT, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
    if (status != VX_SUCCESS)
        return status;
    if (valid > object->meta.count)
        return reference_fail(object, VX_ERROR_INVALID_PARAMETERS,
                              "valid size is %zu, expected 0 to %zu", valid, object->meta.count);
    return copy_invalid_count(object, &(uint32_t){object->meta.count - valid}, VX_WRITE_ONLY);
}

const struct object_class user_data_class = {
    .type = VX_TYPE_USER_DATA_OBJECT,
    .settle = settle,
    .furnish = furnish,
    .query = query,
};

/* A name that is too long is left unterminated, for settle() to refuse. */
static struct meta describe(const vx_char *name, vx_size size)
{
    struct meta meta = {.type = VX_TYPE_USER_DATA_OBJECT, .count = size};
    if (name)
        memcpy(meta.user_data.name, name, strnlen(name, sizeof meta.user_data.name));
    return meta;
}

vx_user_data_object vxCreateUserDataObject(vx_context context, const vx_char *type_name,
                                           vx_size size, const void *ptr)
{
    struct meta meta = describe(type_name, size);
    vx_user_data_object object = object_new(context, &meta);
    if (!ptr || !reference_is(object, VX_TYPE_USER_DATA_OBJECT))
        return object;
    vx_status status =
        vxCopyUserDataObject(object, 0, size, (void *)ptr, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
    if (status == VX_SUCCESS)
        return object;
    vxReleaseUserDataObject(&object);
    return reference_logged_error(context, status);
}

vx_user_data_object vxCreateVirtualUserDataObject(vx_graph graph, const vx_char *type_name,
                                                  vx_size size)
{
    struct meta meta = describe(type_name, size);
    return object_new_virtual(graph, &meta);
}

vx_status vxReleaseUserDataObject(vx_user_data_object *object)
{
    return reference_release(object, VX_TYPE_USER_DATA_OBJECT);
}

vx_status vxQueryUserDataObject(vx_user_data_object object, vx_enum attribute, void *ptr,
                                vx_size size)
{
    return object_query(object, VX_TYPE_USER_DATA_OBJECT, attribute, ptr, size);
}

vx_status vxSetUserDataObjectAttribute(vx_user_data_object object, vx_enum attribute,
                                       const void *ptr, vx_size size)
{
    if (!reference_is(object, VX_TYPE_USER_DATA_OBJECT))
        return VX_ERROR_INVALID_REFERENCE;
    vx_size valid;
    vx_status status = attribute == VX_USER_DATA_OBJECT_VALID_SIZE
                           ? attribute_set(&valid, sizeof valid, ptr, size)
                           : VX_ERROR_NOT_SUPPORTED;
    if (status != VX_SUCCESS)
        return attribute_report(object, attribute, status);
    return set_valid_size((struct object *)object, valid);
}

/* host_check(), and then the bytes that the program asks for. */
static vx_status find_range(vx_user_data_object handle, vx_size offset, vx_size size, vx_enum usage,
                            vx_enum mem_type, struct region *out)
{
    vx_status status = host_check(handle, VX_TYPE_USER_DATA_OBJECT, usage, mem_type);
    if (status != VX_SUCCESS)
        return status;
    struct object *object = (struct object *)handle;
    vx_size total = object->meta.count;
    if (offset > total || size > total - offset)
        return reference_fail(object, VX_ERROR_INVALID_PARAMETERS,
                              "%zu bytes at offset %zu are not inside the user data object's %zu",
                              size, offset, total);
    *out = region_of_items(object->buffers[0], offset, 1, size ? size : total - offset);
    return VX_SUCCESS;
}

vx_status vxCopyUserDataObject(vx_user_data_object object, vx_size offset, vx_size size, void *ptr,
                               vx_enum usage, vx_enum mem_type)
{
    struct region range = {0};
    vx_status status = find_range(object, offset, size, usage, mem_type, &range);
    if (status != VX_SUCCESS)
        return status;
    return host_copy((struct object *)object, range, (struct patch){.at = ptr}, usage);
}

vx_status vxMapUserDataObject(vx_user_data_object object, vx_size offset, vx_size size,
                              vx_map_id *map_id, void **ptr, vx_enum usage, vx_enum mem_type,
                              vx_uint32 flags)
{
    (void)flags;
    struct region range = {0};
    vx_status status = find_range(object, offset, size, usage, mem_type, &range);
    if (status != VX_SUCCESS)
        return status;
    return host_map((struct object *)object, range, usage, 0, map_id, ptr, NULL);
}

vx_status vxUnmapUserDataObject(vx_user_data_object object, vx_map_id map_id)
{
    return host_unmap(object, VX_TYPE_USER_DATA_OBJECT, map_id);
}
