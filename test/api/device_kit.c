#include "api/device_kit.h"

#include <VX/vx_compatibility.h>
#include <string.h>

struct code codes[4];

const rvx_kernel_code_t add_step = {
    ADD_SOURCE(STEP), "add", "-DSTEP=1", {KIT_WIDTH, KIT_HEIGHT}, {0}};

vx_status generate(vx_node node, const vx_reference parameters[], vx_uint32 count)
{
    (void)parameters, (void)count;
    const struct code *code = codes;
    while (code->node != node)
        code++;
    if (code->kernel.source)
        (void)rvxEmitKernel(node, &code->kernel);
    if (code->function.source)
        (void)rvxEmitFunction(node, &code->function);
    return VX_SUCCESS; /* a fault must count even so */
}

static void forget_node(void *code)
{
    ((struct code *)code)->node = NULL;
}

void add_node(vx_graph graph, int slot, const char *directions, void *const *arguments)
{
    vx_enum id;
    assert_ok(vxAllocateUserKernelId(test_context(), &id));
    const char *name = scratch_printf("test.\"%d\".mine%d", id, slot);
    vx_kernel kernel =
        rvxAddDeviceKernel(test_context(), name, id, generate, strlen(directions), kit_accept_all);
    for (int i = 0; directions[i]; i++) {
        vx_enum direction = directions[i] == 'i'   ? VX_INPUT
                            : directions[i] == 'o' ? VX_OUTPUT
                                                   : VX_BIDIRECTIONAL;
        assert_ok(vxAddParameterToKernel(kernel, i, direction, VX_TYPE_REFERENCE,
                                         VX_PARAMETER_STATE_OPTIONAL));
    }
    assert_ok(vxFinalizeKernel(kernel));
    codes[slot].node = kit_node(graph, kernel, arguments);
    defer(forget_node, &codes[slot]);
}

vx_image between(vx_graph graph)
{
    return vxCreateVirtualImage(graph, KIT_WIDTH, KIT_HEIGHT, VX_DF_IMAGE_U8);
}

static void copy_plane(vx_image image, int plane, int size, void *pixels, vx_enum usage)
{
    vx_rectangle_t whole = {0, 0, KIT_WIDTH, KIT_HEIGHT};
    vx_imagepatch_addressing_t layout = {.dim_x = KIT_WIDTH,
                                         .dim_y = KIT_HEIGHT,
                                         .stride_x = size,
                                         .stride_y = KIT_WIDTH * size >> plane};
    assert_ok(vxCopyImagePatch(image, &whole, plane, &layout, pixels, usage, VX_MEMORY_TYPE_HOST));
}

const uint8_t *scramble(vx_image image, int plane, int size)
{
    uint8_t *bytes = scratch_alloc(PIXELS * size);
    for (int i = 0; i < PIXELS * size; i++)
        bytes[i] = i * i / 7 + i * 89 + plane;
    copy_plane(image, plane, size, bytes, VX_WRITE_ONLY);
    return bytes;
}

const void *pixels_of(vx_image image, int size)
{
    void *pixels = scratch_alloc(PIXELS * size);
    copy_plane(image, 0, size, pixels, VX_READ_ONLY);
    return pixels;
}
