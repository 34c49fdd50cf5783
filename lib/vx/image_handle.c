/* Images in the program's memory. That memory is the truth; the buffers only serve devices. */
#include "vx/host.h"
#include "vx/image.h"

static int plane_count(vx_image image)
{
    return format_find(image->object.meta.format)->plane_count;
}

vx_status image_transfer(struct object *object, bool is_import, bool may_replace, struct diag *diag)
{
    vx_image image = (vx_image)object;
    vx_status status = VX_SUCCESS;
    for (int plane = 0; plane < plane_count(image) && status == VX_SUCCESS; plane++) {
        struct region user, ours = image_buffer_region(image, plane, image_bounds(image));
        ours.is_whole &= may_replace;
        status = image_region(image, plane, image_bounds(image), diag, &user);
        if (status == VX_SUCCESS)
            status = region_copy(ours, user.home, is_import, diag);
    }
    return status;
}

vx_image vxCreateImageFromHandle(vx_context context, vx_df_image format,
                                 const vx_imagepatch_addressing_t addrs[], void *const ptrs[],
                                 vx_enum mem_type)
{
    if (!addrs || !ptrs || mem_type != VX_MEMORY_TYPE_HOST)
        return reference_error(context, VX_ERROR_INVALID_PARAMETERS,
                               "an image from a handle needs a layout, and planes in host memory");
    vx_image image = vxCreateImage(context, addrs[0].dim_x, addrs[0].dim_y, format);
    if (!reference_is(image, VX_TYPE_IMAGE))
        return image;

    image->is_from_handle = true;
    for (int plane = 0; plane < plane_count(image); plane++) {
        struct region region = image_buffer_region(image, plane, image_bounds(image));
        struct patch patch = image->handle[plane] =
            image_user_patch(image, ptrs[plane], &addrs[plane]);
        /* The memory itself may come later, by a swap. */
        vx_status status = host_check_strides(context, &region, patch);
        if (status != VX_SUCCESS) {
            vxReleaseImage(&image);
            return reference_logged_error(context, status);
        }
    }
    return image;
}

vx_status vxSwapImageHandle(vx_image image, void *const new_ptrs[], void *prev_ptrs[],
                            vx_size num_planes)
{
    if (!reference_is(image, VX_TYPE_IMAGE))
        return VX_ERROR_INVALID_REFERENCE;
    if (!image->is_from_handle)
        return reference_fail(image, VX_ERROR_INVALID_PARAMETERS,
                              "only an image made from a handle can swap it");
    if (num_planes != (vx_size)plane_count(image))
        return reference_fail(image, VX_ERROR_INVALID_PARAMETERS,
                              "the image has %d planes, not %zu", plane_count(image), num_planes);
    for (size_t plane = 0; new_ptrs && plane < num_planes; plane++) {
        if (!new_ptrs[plane])
            return reference_fail(image, VX_ERROR_INVALID_PARAMETERS, "new plane %zu is NULL",
                                  plane);
    }
    if (image->object.maps > 0)
        return reference_fail(image, VX_FAILURE, "a mapped image cannot swap its handle");
    vx_status status = host_check_loans(&image->object, VX_WRITE_ONLY);
    if (status != VX_SUCCESS)
        return status;

    for (size_t plane = 0; plane < num_planes; plane++) {
        void *previous = image->handle[plane].at;
        image->handle[plane].at = new_ptrs ? new_ptrs[plane] : NULL;
        if (prev_ptrs)
            prev_ptrs[plane] = previous;
    }
    return VX_SUCCESS;
}
