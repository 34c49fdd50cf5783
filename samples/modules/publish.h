/* What the sample modules share. */
#pragma once

#include <VX/vx_ext_runvx.h>

/* `import` calls this. The library removes a module's kernels itself when it is unloaded. */
VX_API_ENTRY vx_status VX_API_CALL vxPublishKernels(vx_context context);

/* Declares the parameters, of which the last is the output, and lets go of the kernel. */
static inline vx_status finish_kernel(vx_kernel kernel, const vx_enum *types, vx_uint32 count)
{
    vx_status status = vxGetStatus((vx_reference)kernel);
    for (vx_uint32 i = 0; i < count && status == VX_SUCCESS; i++)
        status = vxAddParameterToKernel(kernel, i, i + 1 < count ? VX_INPUT : VX_OUTPUT, types[i],
                                        VX_PARAMETER_STATE_REQUIRED);
    if (status == VX_SUCCESS)
        status = vxFinalizeKernel(kernel);
    return status == VX_SUCCESS ? vxReleaseKernel(&kernel) : status;
}

struct picture {
    vx_uint32 width, height;
    vx_df_image format;
};

static inline struct picture describe(vx_reference image)
{
    struct picture picture = {0};
    vxQueryImage((vx_image)image, VX_IMAGE_WIDTH, &picture.width, sizeof picture.width);
    vxQueryImage((vx_image)image, VX_IMAGE_HEIGHT, &picture.height, sizeof picture.height);
    vxQueryImage((vx_image)image, VX_IMAGE_FORMAT, &picture.format, sizeof picture.format);
    return picture;
}

/* A validator: the first parameter is a U008 image, and the last is like it. */
static inline vx_status VX_CALLBACK validate_grey(vx_node node, const vx_reference parameters[],
                                                  vx_uint32 count, vx_meta_format metas[])
{
    if (describe(parameters[0]).format != VX_DF_IMAGE_U8) {
        vxAddLogEntry((vx_reference)node, VX_ERROR_INVALID_FORMAT, "the input must be U008");
        return VX_ERROR_INVALID_FORMAT;
    }
    return vxSetMetaFormatFromReference(metas[count - 1], parameters[0]);
}
