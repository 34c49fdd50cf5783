/* The forerunners of the vxCopy functions. */
#include <VX/vx_compatibility.h>

#include "vx/reference.h"

vx_status vxReadScalarValue(vx_scalar scalar, void *ptr)
{
    return vxCopyScalar(scalar, ptr, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
}

vx_status vxWriteScalarValue(vx_scalar scalar, const void *ptr)
{
    return vxCopyScalar(scalar, (void *)ptr, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
}

vx_status vxReadMatrix(vx_matrix matrix, void *ptr)
{
    return vxCopyMatrix(matrix, ptr, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
}

vx_status vxWriteMatrix(vx_matrix matrix, const void *ptr)
{
    return vxCopyMatrix(matrix, (void *)ptr, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
}

vx_status vxReadConvolutionCoefficients(vx_convolution convolution, vx_int16 *ptr)
{
    return vxCopyConvolutionCoefficients(convolution, ptr, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
}

vx_status vxWriteConvolutionCoefficients(vx_convolution convolution, const vx_int16 *ptr)
{
    return vxCopyConvolutionCoefficients(convolution, (void *)ptr, VX_WRITE_ONLY,
                                         VX_MEMORY_TYPE_HOST);
}

static vx_status copy_point(vx_remap remap, vx_uint32 x, vx_uint32 y, vx_coordinates2df_t *point,
                            vx_enum usage)
{
    return vxCopyRemapPatch(remap, &(vx_rectangle_t){x, y, x + 1, y + 1}, sizeof *point, point,
                            VX_TYPE_COORDINATES2DF, usage, VX_MEMORY_TYPE_HOST);
}

vx_status vxGetRemapPoint(vx_remap remap, vx_uint32 dst_x, vx_uint32 dst_y, vx_float32 *src_x,
                          vx_float32 *src_y)
{
    vx_coordinates2df_t point;
    vx_status status = copy_point(remap, dst_x, dst_y, &point, VX_READ_ONLY);
    if (status != VX_SUCCESS)
        return status;
    if (!src_x || !src_y)
        return reference_fail(remap, VX_ERROR_INVALID_PARAMETERS, "nowhere to put the point");
    *src_x = point.x;
    *src_y = point.y;
    return VX_SUCCESS;
}

vx_status vxSetRemapPoint(vx_remap remap, vx_uint32 dst_x, vx_uint32 dst_y, vx_float32 src_x,
                          vx_float32 src_y)
{
    return copy_point(remap, dst_x, dst_y, &(vx_coordinates2df_t){src_x, src_y}, VX_WRITE_ONLY);
}
