/* sample.emboss INPUT DEPTH OUTPUT: a window function, which fuses with the nodes around it. */
#include "publish.h"

/* The taps are in raster order. DEPTH is read on the device, so changing it compiles nothing. */
static const char source[] = "INLINE u8v emboss(const u8v p[9], u8 depth)\n"
                             "{\n"
                             "    s32v slope = to_s32(p[8]) - to_s32(p[0]);\n"
                             "    return sat_u8(slope * S32(depth) + S32(128));\n"
                             "}\n";

static vx_status VX_CALLBACK generate(vx_node node, const vx_reference parameters[],
                                      vx_uint32 count)
{
    (void)parameters, (void)count;
    rvx_function_code_t code = {
        .source = source, .name = "emboss", .window_width = 3, .window_height = 3};
    return rvxEmitFunction(node, &code);
}

vx_status vxPublishKernels(vx_context context)
{
    static const vx_enum types[] = {VX_TYPE_IMAGE, VX_TYPE_UINT8, VX_TYPE_IMAGE};
    vx_enum id;
    vx_status status = vxAllocateUserKernelId(context, &id);
    if (status != VX_SUCCESS)
        return status;
    return finish_kernel(
        rvxAddDeviceKernel(context, "sample.emboss", id, generate, 3, validate_grey), types, 3);
}
