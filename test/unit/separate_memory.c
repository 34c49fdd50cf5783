/* The host and the device sharing images, on a device that is treated as a discrete GPU. */
#include <VX/vx_compatibility.h>

#include "cl/opencl.h"
#include "support/openvx.h"
#include "vx/context.h"

enum {
    SIDE = 16
};

static const vx_rectangle_t half = {0, 0, SIDE, SIDE};

static struct {
    vx_image input, hosts, devices;
    vx_graph graph;
} scene;

static void share_memory(void *device)
{
    ((struct device *)device)->shares_memory = true;
}

static void set_scene(void)
{
    vx_context context = vxCreateContext();
    struct diag diag = {0};
    struct device *device;
    assert_ok(context_device(context, &diag, &device));
    assert_ok(vxReleaseContext(&context));
    if (device->shares_memory)
        defer(share_memory, device); /* after the test's context has gone */
    device->shares_memory = false;

    context = test_context();
    vx_image whole = vxCreateImage(context, 2 * SIDE, SIDE, VX_DF_IMAGE_U8);
    scene.input = vxCreateImage(context, SIDE, SIDE, VX_DF_IMAGE_U8);
    scene.hosts = vxCreateImageFromROI(whole, &half);
    scene.devices = vxCreateImageFromROI(whole, &(vx_rectangle_t){SIDE, 0, 2 * SIDE, SIDE});
    scene.graph = vxCreateGraph(context);
    vxNotNode(scene.graph, scene.input, scene.devices);
}

static void fill(vx_image image, uint8_t value)
{
    assert_ok(vxSetImagePixelValues(image, &(vx_pixel_value_t){.U8 = value}));
}

static uint8_t first_pixel(vx_image image)
{
    uint8_t pixel = 0;
    vx_imagepatch_addressing_t addr = {.stride_x = 1, .stride_y = 1};
    assert_ok(vxCopyImagePatch(image, &(vx_rectangle_t){0, 0, 1, 1}, 0, &addr, &pixel, VX_READ_ONLY,
                               VX_MEMORY_TYPE_HOST));
    return pixel;
}

TEST(a_mapped_roi_keeps_what_is_written_to_it_between_runs)
{
    set_scene();
    vx_map_id id;
    vx_imagepatch_addressing_t addr;
    void *mapped;
    assert_ok(vxMapImagePatch(scene.hosts, &half, 0, &id, &addr, &mapped, VX_WRITE_ONLY,
                              VX_MEMORY_TYPE_HOST, 0));
    for (int run = 1; run <= 4; run++) {
        fill(scene.input, run);
        assert_ok(vxProcessGraph(scene.graph));
        *(uint8_t *)mapped = 10 * run;
        if (run == 2) {
            assert_int_equal(first_pixel(scene.devices), 255 - run);
            assert_int_equal(*(uint8_t *)mapped, 10 * run);
        }
    }
    assert_ok(vxUnmapImagePatch(scene.hosts, id));
    assert_int_equal(first_pixel(scene.hosts), 40);
    assert_int_equal(first_pixel(scene.devices), 251);
}

TEST(writing_an_roi_during_a_run_loses_neither_write)
{
    set_scene();
    for (int run = 0; run < 200; run++) {
        fill(scene.input, run);
        assert_ok(vxScheduleGraph(scene.graph));
        for (int i = 0; i < 20; i++)
            fill(scene.hosts, run + i);
        assert_ok(vxWaitGraph(scene.graph));
        assert_int_equal(first_pixel(scene.hosts), run + 19);
        assert_int_equal(first_pixel(scene.devices), 255 - run);
    }
}

static vx_status like_input(vx_node node, const vx_reference parameters[], vx_uint32 count,
                            vx_meta_format metas[])
{
    (void)node, (void)count;
    return vxSetMetaFormatFromReference(metas[1], parameters[0]);
}

static vx_status copy_first_pixel(vx_node node, const vx_reference *parameters, vx_uint32 count)
{
    (void)node, (void)count;
    vx_image output = (vx_image)parameters[1];
    vx_imagepatch_addressing_t addr;
    uint8_t *pixels = NULL;
    assert_ok(vxAccessImagePatch(output, &half, 0, &addr, (void **)&pixels, VX_READ_ONLY));
    *pixels = first_pixel((vx_image)parameters[0]);
    return vxCommitImagePatch(output, &half, 0, &addr, pixels);
}

TEST(the_device_sees_what_a_kernel_wrote_to_an_output_that_it_accessed_for_reading)
{
    set_scene();
    vx_kernel kernel = vxAddUserKernel(test_context(), "test.first", VX_KERNEL_BASE(VX_ID_USER, 0),
                                       copy_first_pixel, 2, like_input, NULL, NULL);
    vxAddParameterToKernel(kernel, 0, VX_INPUT, VX_TYPE_IMAGE, VX_PARAMETER_STATE_REQUIRED);
    vxAddParameterToKernel(kernel, 1, VX_OUTPUT, VX_TYPE_IMAGE, VX_PARAMETER_STATE_REQUIRED);
    assert_ok(vxFinalizeKernel(kernel));
    vx_image source = u8_image(SIDE, SIDE);
    vx_node node = vxCreateGenericNode(scene.graph, kernel);
    assert_ok(vxSetParameterByIndex(node, 0, (vx_reference)source));
    assert_ok(vxSetParameterByIndex(node, 1, (vx_reference)scene.input));
    for (int frame = 1; frame <= 2; frame++) {
        fill(source, frame);
        assert_ok(vxProcessGraph(scene.graph));
        assert_int_equal(first_pixel(scene.devices), 255 - frame);
    }
}
