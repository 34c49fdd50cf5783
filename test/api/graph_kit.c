#include "api/graph_kit.h"

#include <string.h>

vx_graph kit_graph(void)
{
    return vxCreateGraph(test_context());
}

vx_image kit_virtual(vx_graph graph)
{
    return vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
}

vx_image kit_roi(vx_image image, vx_uint32 left, vx_uint32 right)
{
    return vxCreateImageFromROI(image, &(vx_rectangle_t){left, 0, right, KIT_HEIGHT});
}

vx_image kit_named(const char *name, vx_df_image format)
{
    vx_image image = vxCreateImage(test_context(), KIT_WIDTH, KIT_HEIGHT, format);
    assert_ok(vxSetReferenceName((vx_reference)image, name));
    return image;
}

vx_image kit_image(vx_uint8 value)
{
    vx_image image = kit_named("", VX_DF_IMAGE_U8);
    assert_ok(kit_fill(image, value));
    return image;
}

/* Returns the number of pixels copied, or 0. */
static size_t copy_pixels(vx_image image, vx_uint8 pixels[KIT_WIDTH * KIT_HEIGHT], vx_enum usage)
{
    vx_rectangle_t whole = {0};
    vxQueryImage(image, VX_IMAGE_WIDTH, &whole.end_x, sizeof whole.end_x);
    vxQueryImage(image, VX_IMAGE_HEIGHT, &whole.end_y, sizeof whole.end_y);
    vx_imagepatch_addressing_t layout = {
        .dim_x = whole.end_x, .dim_y = whole.end_y, .stride_x = 1, .stride_y = whole.end_x};
    vx_status status =
        vxCopyImagePatch(image, &whole, 0, &layout, pixels, usage, VX_MEMORY_TYPE_HOST);
    return status == VX_SUCCESS ? whole.end_x * whole.end_y : 0;
}

vx_status kit_fill(vx_image image, vx_uint8 value)
{
    vx_uint8 pixels[KIT_WIDTH * KIT_HEIGHT];
    memset(pixels, value, sizeof pixels);
    return copy_pixels(image, pixels, VX_WRITE_ONLY) ? VX_SUCCESS : VX_FAILURE;
}

int kit_value(vx_image image)
{
    vx_uint8 pixels[KIT_WIDTH * KIT_HEIGHT] = {0};
    size_t count = copy_pixels(image, pixels, VX_READ_ONLY);
    return count > 0 && memcmp(pixels, pixels + 1, count - 1) == 0 ? pixels[0] : -1;
}

vx_uint32 kit_launches(vx_graph graph)
{
    vx_uint32 launches;
    assert_ok(vxQueryGraph(graph, RVX_GRAPH_LAUNCHES, &launches, sizeof launches));
    return launches;
}

void kit_expose(vx_graph graph, vx_node node, vx_uint32 index)
{
    vx_parameter parameter = vxGetParameterByIndex(node, index);
    assert_ok(vxAddParameterToGraph(graph, parameter));
    assert_ok(vxReleaseParameter(&parameter));
}

vx_node kit_node(vx_graph graph, vx_kernel kernel, void *const *arguments)
{
    vx_uint32 count;
    assert_ok(vxQueryKernel(kernel, VX_KERNEL_PARAMETERS, &count, sizeof count));
    vx_node node = vxCreateGenericNode(graph, kernel);
    for (vx_uint32 i = 0; i < count; i++)
        assert_ok(vxSetParameterByIndex(node, i, arguments[i]));
    return node;
}

vx_status kit_increment(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    (void)node, (void)count;
    int value = kit_value((vx_image)parameters[0]);
    return value < 0 ? VX_FAILURE : kit_fill((vx_image)parameters[1], value + 1);
}

vx_status kit_like_input(vx_node node, const vx_reference parameters[], vx_uint32 count,
                         vx_meta_format metas[])
{
    (void)node, (void)count;
    return vxSetMetaFormatFromReference(metas[1], parameters[0]);
}

static vx_status drop_left_column(vx_node node, vx_uint32 index,
                                  const vx_rectangle_t *const inputs[],
                                  vx_rectangle_t *const outputs[])
{
    (void)node, (void)index;
    *outputs[0] = *inputs[0];
    outputs[0]->start_x++;
    return VX_SUCCESS;
}

vx_status kit_like_input_less_a_column(vx_node node, const vx_reference parameters[],
                                       vx_uint32 count, vx_meta_format metas[])
{
    vx_kernel_image_valid_rectangle_f rule = drop_left_column;
    vx_status status = kit_like_input(node, parameters, count, metas);
    return status ? status
                  : vxSetMetaFormatAttribute(metas[1], VX_VALID_RECT_CALLBACK, &rule, sizeof rule);
}

vx_status kit_accept_all(vx_node node, const vx_reference parameters[], vx_uint32 count,
                         vx_meta_format metas[])
{
    (void)node, (void)parameters, (void)count, (void)metas;
    return VX_SUCCESS;
}

vx_kernel kit_finish_kernel(vx_kernel kernel, vx_enum output)
{
    vx_enum required = VX_PARAMETER_STATE_REQUIRED;
    assert_ok(vxAddParameterToKernel(kernel, 0, VX_INPUT, VX_TYPE_IMAGE, required));
    assert_ok(vxAddParameterToKernel(kernel, 1, VX_OUTPUT, output, required));
    assert_ok(vxFinalizeKernel(kernel));
    return kernel;
}

vx_kernel kit_increment_kernel(void)
{
    vx_enum id;
    assert_ok(vxAllocateUserKernelId(test_context(), &id));
    return kit_finish_kernel(vxAddUserKernel(test_context(), "test.increment", id, kit_increment, 2,
                                             kit_like_input, NULL, NULL),
                             VX_TYPE_IMAGE);
}
