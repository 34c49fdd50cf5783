/* The program's access to an image's pixels. */
#include <string.h>

#include "base/arith.h"
#include "vx/context.h"
#include "vx/host.h"
#include "vx/image.h"
#include "vx/tensor.h"

static struct format_plane plane_of(const struct _vx_image *image, int plane)
{
    return format_find(image->object.meta.format)->planes[plane];
}

/* The region's size, and its first element as a column and row of the root's plane. */
static struct region measure(const struct _vx_image *image, int index, vx_rectangle_t rect,
                             ptrdiff_t *column, ptrdiff_t *row)
{
    struct format_plane plane = plane_of(image, index);
    size_t x = (image->x + rect.start_x) >> plane.x_shift;
    struct region region = {
        .width = (rect.end_x - rect.start_x) >> plane.x_shift,
        .height = (rect.end_y - rect.start_y) >> plane.y_shift,
        .item_size = divide_up(plane.bits, 8),
    };
    *column = x;
    *row = (image->y + rect.start_y) >> plane.y_shift;
    if (plane.bits == 1) {
        size_t end = x + region.width;
        region.foreign_first = (1 << x % 8) - 1;
        region.foreign_last = end % 8 ? 0xff << end % 8 : 0;
        region.width = divide_up(end, 8) - x / 8;
        *column = x / 8;
    }
    return region;
}

struct box image_box(const struct _vx_image *image, vx_rectangle_t rect)
{
    struct box box = image->object.box;
    box.start[0] = image->x + rect.start_x;
    box.start[1] = image->y + rect.start_y;
    box.end[0] = image->x + rect.end_x;
    box.end[1] = image->y + rect.end_y;
    return box;
}

struct region image_buffer_region(const struct _vx_image *image, int plane, vx_rectangle_t rect)
{
    const struct _vx_image *root = image_root(image);
    if (!root)
        return tensor_buffer_block(&image->object, image_box(image, rect)).face;
    const struct meta *whole = &root->object.meta;
    struct format_plane stored = plane_of(root, image->first_plane + plane);
    struct plane_layout layout =
        plane_layout(whole->width >> stored.x_shift, whole->height >> stored.y_shift, stored.bits);

    ptrdiff_t column, row;
    struct region region = measure(image, plane, rect, &column, &row);
    region.buffer = root->object.buffers[image->first_plane + plane];
    region.offset = layout.offset + row * layout.stride + column * region.item_size;
    region.home = (struct patch){NULL, region.item_size, layout.stride};
    region.is_whole =
        rect.end_x - rect.start_x == whole->width && rect.end_y - rect.start_y == whole->height;
    return region;
}

vx_status image_region(const struct _vx_image *image, int plane, vx_rectangle_t rect,
                       struct diag *diag, struct region *out)
{
    const struct _vx_image *root = image_root(image);
    if (!root) {
        struct block block;
        vx_status status = tensor_block(&image->object, image_box(image, rect), diag, &block);
        *out = block.face;
        return status;
    }
    if (!root->is_from_handle) {
        *out = image_buffer_region(image, plane, rect);
        return VX_SUCCESS;
    }
    ptrdiff_t column, row;
    *out = measure(image, plane, rect, &column, &row);
    out->home = root->handle[image->first_plane + plane];
    if (!out->home.at)
        return diag_error(diag, VX_ERROR_NO_MEMORY, "the image has no memory: swap a handle in");
    out->home.at += row * out->home.stride_y + column * out->home.stride_x;
    return VX_SUCCESS;
}

struct patch image_user_patch(const struct _vx_image *image, void *ptr,
                              const vx_imagepatch_addressing_t *addr)
{
    bool is_bits = image->object.meta.format == VX_DF_IMAGE_U1;
    return (struct patch){ptr, is_bits ? 1 : addr->stride_x, addr->stride_y};
}

/* Checks the arguments that copying and mapping share. */
static vx_status find_patch(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane,
                            const vx_imagepatch_addressing_t *addr, vx_enum usage, vx_enum mem_type,
                            struct region *out)
{
    vx_status status = host_check(image, VX_TYPE_IMAGE, usage, mem_type);
    if (status == VX_SUCCESS)
        status = host_check_rect(&image->object, rect);
    if (status != VX_SUCCESS)
        return status;

    struct diag diag = {0};
    vx_uint32 planes = format_find(image->object.meta.format)->plane_count;
    if (plane >= planes)
        status = diag_error(&diag, VX_ERROR_INVALID_PARAMETERS,
                            "plane %u was asked for, but the image has only %u", plane, planes);
    else if (!addr)
        status = diag_error(&diag, VX_ERROR_INVALID_PARAMETERS, "the patch's addressing is NULL");
    else
        status = image_region(image, plane, *rect, &diag, out);
    reference_report(image, &diag);
    return status;
}

vx_status vxCopyImagePatch(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane,
                           const vx_imagepatch_addressing_t *addr, void *ptr, vx_enum usage,
                           vx_enum mem_type)
{
    struct region region;
    vx_status status = find_patch(image, rect, plane, addr, usage, mem_type, &region);
    if (status != VX_SUCCESS)
        return status;
    /* In the program's memory, the bits beside the patch are only padding. */
    if (usage == VX_READ_ONLY)
        region.foreign_first = region.foreign_last = 0;
    return host_copy(&image->object, region, image_user_patch(image, ptr, addr), usage);
}

vx_status vxMapImagePatch(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane,
                          vx_map_id *map_id, vx_imagepatch_addressing_t *addr, void **ptr,
                          vx_enum usage, vx_enum mem_type, vx_uint32 flags)
{
    struct region region;
    struct patch lent;
    vx_status status = find_patch(image, rect, plane, addr, usage, mem_type, &region);
    if (status == VX_SUCCESS)
        status = host_map(&image->object, region, usage, flags, map_id, ptr, &lent);
    if (status != VX_SUCCESS)
        return status;

    /* Whole samples only, so that stepping through an odd size stays inside the plane. */
    struct format_plane sampling = plane_of(image, plane);
    bool is_bits = sampling.bits == 1;
    *addr = (vx_imagepatch_addressing_t){
        .dim_x = is_bits ? rect->end_x - rect->start_x / 8 * 8 : region.width << sampling.x_shift,
        .dim_y = region.height << sampling.y_shift,
        .stride_x = is_bits ? 0 : lent.stride_x,
        .stride_y = lent.stride_y,
        .scale_x = VX_SCALE_UNITY >> sampling.x_shift,
        .scale_y = VX_SCALE_UNITY >> sampling.y_shift,
        .step_x = 1 << sampling.x_shift,
        .step_y = 1 << sampling.y_shift,
        .stride_x_bits = is_bits ? 1 : 8 * lent.stride_x,
    };
    return VX_SUCCESS;
}

vx_status vxUnmapImagePatch(vx_image image, vx_map_id map_id)
{
    return host_unmap(image, VX_TYPE_IMAGE, map_id);
}

void *vxFormatImagePatchAddress2d(void *ptr, vx_uint32 x, vx_uint32 y,
                                  const vx_imagepatch_addressing_t *addr)
{
    if (!ptr || !addr || x >= addr->dim_x || y >= addr->dim_y)
        return NULL;
    int64_t column = (uint64_t)x * addr->scale_x / VX_SCALE_UNITY;
    int64_t row = (uint64_t)y * addr->scale_y / VX_SCALE_UNITY;
    int64_t across = addr->stride_x ? column * addr->stride_x : column * addr->stride_x_bits / 8;
    return (uint8_t *)ptr + row * addr->stride_y + across;
}

void *vxFormatImagePatchAddress1d(void *ptr, vx_uint32 index,
                                  const vx_imagepatch_addressing_t *addr)
{
    if (!addr || addr->dim_x == 0)
        return NULL;
    return vxFormatImagePatchAddress2d(ptr, index % addr->dim_x, index / addr->dim_x, addr);
}

/* Writes the value's samples, which lie in it channel after channel, along a row of a plane. */
static void paint_row(vx_image image, int plane, const vx_pixel_value_t *value, uint8_t *row,
                      size_t size)
{
    const struct format *format = format_find(image->object.meta.format);
    if (format->code == VX_DF_IMAGE_U1) {
        memset(row, value->U1 ? 0xff : 0, size);
        return;
    }
    size_t sample = context_type_size(image->object.reference.context, format->sample_type);
    for (int i = 0; i < format->channel_count; i++) {
        struct format_channel channel = format->channels[i];
        if (channel.plane != plane)
            continue;
        for (size_t at = channel.first * sample; at < size; at += channel.step * sample)
            memcpy(row + at, value->reserved + i * sample, sample);
    }
}

static vx_status fill_plane(vx_image image, int plane, const vx_pixel_value_t *value,
                            struct diag *diag)
{
    struct region region;
    vx_status status = image_region(image, plane, image_bounds(image), diag, &region);
    if (status != VX_SUCCESS || region.width == 0)
        return status;
    uint8_t *row = calloc(region.width, region.item_size);
    if (!row)
        return diag_no_memory(diag);
    paint_row(image, plane, value, row, region.width * region.item_size);
    status = region_copy(region, (struct patch){row, region.item_size, 0}, true, diag);
    free(row);
    return status;
}

vx_status vxSetImagePixelValues(vx_image image, const vx_pixel_value_t *value)
{
    vx_status status = host_check(image, VX_TYPE_IMAGE, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
    if (status != VX_SUCCESS)
        return VX_ERROR_INVALID_REFERENCE; /* as specified for a uniform or virtual image too */
    if (!value)
        return reference_fail(image, VX_ERROR_INVALID_PARAMETERS, "no pixel value was given");

    struct diag diag = {0};
    int planes = format_find(image->object.meta.format)->plane_count;
    for (int plane = 0; plane < planes && status == VX_SUCCESS; plane++)
        status = fill_plane(image, plane, value, &diag);
    return reference_report(image, &diag);
}
