/* sample.dither INPUT OUTPUT: error diffusion on the host, in nothing but standard OpenVX. */
#include <stdlib.h>

#include "publish.h"

/* Each pixel becomes black or white, and hands the difference to the next, in raster order. */
static void diffuse(vx_uint8 *pixels, size_t count)
{
    int error = 0;
    for (size_t i = 0; i < count; i++) {
        int wanted = pixels[i] + error;
        pixels[i] = wanted > 127 ? 255 : 0;
        error = wanted - pixels[i];
    }
}

static vx_status copy(vx_reference image, vx_uint8 *pixels, vx_enum usage)
{
    struct picture size = describe(image);
    vx_rectangle_t whole = {0, 0, size.width, size.height};
    vx_imagepatch_addressing_t layout = {
        .dim_x = size.width, .dim_y = size.height, .stride_x = 1, .stride_y = size.width};
    return vxCopyImagePatch((vx_image)image, &whole, 0, &layout, pixels, usage,
                            VX_MEMORY_TYPE_HOST);
}

static vx_status VX_CALLBACK run(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    (void)node, (void)count;
    struct picture size = describe(parameters[0]);
    vx_uint8 *pixels = calloc(size.height, size.width);
    vx_status status = pixels ? copy(parameters[0], pixels, VX_READ_ONLY) : VX_ERROR_NO_MEMORY;
    if (status == VX_SUCCESS) {
        diffuse(pixels, (size_t)size.width * size.height);
        status = copy(parameters[1], pixels, VX_WRITE_ONLY);
    }
    free(pixels);
    return status;
}

vx_status vxPublishKernels(vx_context context)
{
    static const vx_enum types[] = {VX_TYPE_IMAGE, VX_TYPE_IMAGE};
    vx_enum id;
    vx_status status = vxAllocateUserKernelId(context, &id);
    if (status != VX_SUCCESS)
        return status;
    return finish_kernel(
        vxAddUserKernel(context, "sample.dither", id, run, 2, validate_grey, NULL, NULL), types, 2);
}
