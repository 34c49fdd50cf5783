/* Access and commit: a map and an unmap that go by address, and may use the program's memory. */
#include <VX/vx_compatibility.h>

#include "base/arith.h"
#include "vx/host.h"
#include "vx/image.h"
#include "vx/legacy.h"

vx_size vxComputeImagePatchSize(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane)
{
    if (!reference_is(image, VX_TYPE_IMAGE) || host_check_rect(&image->object, rect) != VX_SUCCESS)
        return 0;
    const struct format *format = format_find(image->object.meta.format);
    if (!format || plane >= (vx_uint32)format->plane_count) {
        reference_fail(image, VX_ERROR_INVALID_PARAMETERS, "the image has no plane %u", plane);
        return 0;
    }
    struct region region = image_buffer_region(image, plane, *rect);
    return region.width * region.height * region.item_size;
}

vx_status legacy_query_image(vx_image image, vx_enum attribute, void *ptr, vx_size size)
{
    if (attribute != VX_IMAGE_SIZE)
        return VX_ERROR_NOT_SUPPORTED;
    const struct format *format = format_find(image->object.meta.format);
    vx_rectangle_t bounds = image_bounds(image);
    vx_size total = 0;
    for (int plane = 0; object_root(&image->object)->buffers[0] && plane < format->plane_count;
         plane++)
        total += vxComputeImagePatchSize(image, &bounds, plane);
    return ATTRIBUTE_GET(ptr, size, vx_size, total);
}

static bool is_kernel_output(vx_image image)
{
    const struct object *object = object_as(image, VX_TYPE_IMAGE);
    while (object && object->writers == 0)
        object = object->container;
    return object != NULL;
}

vx_status vxAccessImagePatch(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane,
                             vx_imagepatch_addressing_t *addr, void **ptr, vx_enum usage)
{
    void *memory = ptr ? *ptr : NULL;
    vx_imagepatch_addressing_t wanted = {0};
    if (memory && addr)
        wanted = *addr;

    /* AMD's modules write their outputs through such an access, and a GPU must not miss that. */
    bool may_write = usage == VX_READ_ONLY && !memory && is_kernel_output(image);
    vx_map_id id;
    vx_status status =
        vxMapImagePatch(image, rect, plane, &id, addr, ptr, may_write ? VX_READ_AND_WRITE : usage,
                        VX_MEMORY_TYPE_HOST, memory || may_write ? 0 : HOST_COPY);
    if (status == VX_SUCCESS)
        status = host_label(image, id, *rect, plane);
    if (status != VX_SUCCESS || !memory || !addr)
        return status;

    /* Before OpenVX 1.0.1 the program gave no strides, and its memory was packed. */
    if (wanted.stride_y == 0) {
        struct region region = image_buffer_region(image, plane, *rect);
        wanted.stride_x = addr->stride_x ? region.item_size : 0;
        wanted.stride_y = region.width * region.item_size;
    }
    addr->stride_x = wanted.stride_x;
    addr->stride_y = wanted.stride_y;
    *ptr = memory;
    return host_redirect(image, id, image_user_patch(image, memory, addr));
}

static bool contains(vx_rectangle_t outer, vx_rectangle_t inner)
{
    return outer.start_x <= inner.start_x && inner.end_x <= outer.end_x &&
           outer.start_y <= inner.start_y && inner.end_y <= outer.end_y;
}

/* Ends a mapping. Of what was written to it, only `part` is kept, from this column and row on. */
static vx_status commit(struct object *object, const struct mapping *mapping, struct region part,
                        size_t column, size_t row)
{
    struct patch to = mapping->region.home, from = mapping->lent;
    part.width = min_of(part.width, mapping->region.width - column);
    part.height = min_of(part.height, mapping->region.height - row);
    if ((mapping->access & ACCESS_WRITE) && from.at != to.at) {
        to.at += (ptrdiff_t)row * to.stride_y + (ptrdiff_t)column * to.stride_x;
        from.at += (ptrdiff_t)row * from.stride_y + (ptrdiff_t)column * from.stride_x;
        region_move(&part, to, from);
    }
    return host_unmap_address(object, object->meta.type, mapping->lent.at, false);
}

static vx_status commit_patch(vx_image image, const struct mapping *mapping, vx_rectangle_t rect)
{
    /* A user kernel's outputs have the regions that its validator gave. */
    if ((mapping->access & ACCESS_WRITE) && !host_is_in_kernel(&image->object))
        image_grow_valid(image, rect);
    struct format_plane plane = format_find(image->object.meta.format)->planes[mapping->plane];
    int x_shift = plane.bits == 1 ? 3 : plane.x_shift;
    return commit(&image->object, mapping, image_buffer_region(image, mapping->plane, rect),
                  (rect.start_x >> x_shift) - (mapping->rect.start_x >> x_shift),
                  (rect.start_y >> plane.y_shift) - (mapping->rect.start_y >> plane.y_shift));
}

vx_status vxCommitImagePatch(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane,
                             const vx_imagepatch_addressing_t *addr, const void *ptr)
{
    (void)addr; /* the access has settled it */
    if (!rect || rect->start_x == rect->end_x || rect->start_y == rect->end_y)
        return host_unmap_address(image, VX_TYPE_IMAGE, ptr, false);
    struct mapping mapping;
    vx_status status = host_find_mapping(image, VX_TYPE_IMAGE, ptr, &mapping);
    if (status == VX_SUCCESS)
        status = host_check_rect(&image->object, rect);
    if (status != VX_SUCCESS)
        return status;

    vx_rectangle_t lent = mapping.rect;
    if (lent.end_x == 0) /* it came from vxMapImagePatch() */
        return host_unmap(image, VX_TYPE_IMAGE, mapping.id);
    if (plane != mapping.plane || !(contains(lent, *rect) || contains(*rect, lent)))
        return reference_fail(image, VX_ERROR_INVALID_PARAMETERS,
                              "(%u,%u)-(%u,%u) of plane %u is no part of what was accessed, "
                              "(%u,%u)-(%u,%u) of plane %u",
                              rect->start_x, rect->start_y, rect->end_x, rect->end_y, plane,
                              lent.start_x, lent.start_y, lent.end_x, lent.end_y, mapping.plane);
    return commit_patch(image, &mapping, contains(lent, *rect) ? *rect : lent);
}

vx_status vxAccessArrayRange(vx_array array, vx_size start, vx_size end, vx_size *stride,
                             void **ptr, vx_enum usage)
{
    void *memory = ptr ? *ptr : NULL;
    vx_size wanted = memory && stride ? *stride : 0;
    vx_map_id id;
    vx_status status = vxMapArrayRange(array, start, end, &id, stride, ptr, usage,
                                       VX_MEMORY_TYPE_HOST, memory ? 0 : HOST_COPY);
    if (status == VX_SUCCESS)
        status = host_label(array, id, (vx_rectangle_t){start, 0, end, 1}, 0);
    if (status != VX_SUCCESS || !memory || !stride)
        return status;
    if (wanted)
        *stride = wanted;
    *ptr = memory;
    return host_redirect(array, id, (struct patch){memory, *stride, 0});
}

vx_status vxCommitArrayRange(vx_array array, vx_size start, vx_size end, const void *ptr)
{
    if (start == end)
        return host_unmap_address(array, VX_TYPE_ARRAY, ptr, false);
    struct mapping mapping;
    vx_status status = host_find_mapping(array, VX_TYPE_ARRAY, ptr, &mapping);
    if (status != VX_SUCCESS)
        return status;

    vx_size first = mapping.rect.start_x, last = mapping.rect.end_x;
    if (last == 0 || (start <= first && last <= end)) /* 0 if it came from vxMapArrayRange() */
        return host_unmap(array, VX_TYPE_ARRAY, mapping.id);
    if (start > end || start < first || end > last)
        return reference_fail(array, VX_ERROR_INVALID_PARAMETERS,
                              "items %zu to %zu are no part of those accessed, %zu to %zu", start,
                              end, first, last);
    struct region part = mapping.region;
    part.width = end - start;
    return commit((struct object *)array, &mapping, part, start - first, 0);
}

static vx_status access_packed(void *handle, vx_enum type, void **ptr, vx_enum usage)
{
    void *memory = ptr ? *ptr : NULL;
    vx_map_id id;
    vx_status status = host_map_packed(handle, type, &id, ptr, usage, VX_MEMORY_TYPE_HOST);
    if (status != VX_SUCCESS || !memory)
        return status;
    const struct object *object = handle;
    *ptr = memory;
    return host_redirect(handle, id, (struct patch){memory, object->meta.item_size, 0});
}

vx_status vxAccessLUT(vx_lut lut, void **ptr, vx_enum usage)
{
    return access_packed(lut, VX_TYPE_LUT, ptr, usage);
}

vx_status vxCommitLUT(vx_lut lut, const void *ptr)
{
    return host_unmap_address(lut, VX_TYPE_LUT, ptr, true);
}

vx_status vxAccessDistribution(vx_distribution distribution, void **ptr, vx_enum usage)
{
    return access_packed(distribution, VX_TYPE_DISTRIBUTION, ptr, usage);
}

vx_status vxCommitDistribution(vx_distribution distribution, const void *ptr)
{
    return host_unmap_address(distribution, VX_TYPE_DISTRIBUTION, ptr, true);
}
