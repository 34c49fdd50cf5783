/* sample.turn INPUT OUTPUT: a quarter turn clockwise, as a whole OpenCL kernel. */
#include "publish.h"

static const char source[] =
    "kernel void turn(PLANE_ARG(input), PLANE_ARG(output))\n"
    "{\n"
    "    const struct plane input = PLANE(input), output = PLANE(output);\n"
    "    int x = get_global_id(0), y = get_global_id(1);\n"
    "    if (x < output.width && y < output.height)\n"
    "        ROW(PIXEL, output, y)[x] = ROW(PIXEL, input, input.height - 1 - x)[y];\n"
    "}\n";

static vx_status VX_CALLBACK validate(vx_node node, const vx_reference parameters[],
                                      vx_uint32 count, vx_meta_format metas[])
{
    (void)count;
    struct picture input = describe(parameters[0]);
    if (input.format != VX_DF_IMAGE_U8 && input.format != VX_DF_IMAGE_S16) {
        vxAddLogEntry((vx_reference)node, VX_ERROR_INVALID_FORMAT,
                      "the input must be U008 or S016");
        return VX_ERROR_INVALID_FORMAT;
    }
    vxSetMetaFormatAttribute(metas[1], VX_IMAGE_WIDTH, &input.height, sizeof input.height);
    vxSetMetaFormatAttribute(metas[1], VX_IMAGE_HEIGHT, &input.width, sizeof input.width);
    return vxSetMetaFormatAttribute(metas[1], VX_IMAGE_FORMAT, &input.format, sizeof input.format);
}

/* Only the format goes into the program, so one program serves every size. */
static vx_status VX_CALLBACK generate(vx_node node, const vx_reference parameters[],
                                      vx_uint32 count)
{
    (void)count;
    struct picture output = describe(parameters[1]);
    rvx_kernel_code_t code = {
        .source = source,
        .name = "turn",
        .options = output.format == VX_DF_IMAGE_U8 ? "-DPIXEL=uchar" : "-DPIXEL=short",
        .work_items = {output.width, output.height},
        .group_size = {16, 16},
    };
    return rvxEmitKernel(node, &code);
}

vx_status vxPublishKernels(vx_context context)
{
    static const vx_enum types[] = {VX_TYPE_IMAGE, VX_TYPE_IMAGE};
    vx_enum id;
    vx_status status = vxAllocateUserKernelId(context, &id);
    if (status != VX_SUCCESS)
        return status;
    return finish_kernel(rvxAddDeviceKernel(context, "sample.turn", id, generate, 2, validate),
                         types, 2);
}
