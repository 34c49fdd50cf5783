/* The test's device, made to say that its floats are loose or flushed. */
#include <string.h>

#include "api/device_kit.h"

static rvx_device_info_t *device, as_it_was;

static void restore(void *unused)
{
    (void)unused;
    *device = as_it_was;
}

static rvx_device_info_t *alter_device(void)
{
    const rvx_device_info_t *devices;
    vx_size count;
    assert_ok(vxQueryContext(test_context(), RVX_CONTEXT_DEVICE, &as_it_was, sizeof as_it_was));
    assert_ok(rvxListDevices(test_context(), &devices, &count));
    device = (rvx_device_info_t *)&devices[as_it_was.index];
    defer(restore, device);
    return device;
}

static void divide_both_ways(void)
{
    vx_graph graph = kit_graph();
    vx_image x = kit_named("x", VX_DF_IMAGE_S16), y = kit_named("y", VX_DF_IMAGE_S16);
    vx_image angle = kit_image(0), length = kit_named("length", VX_DF_IMAGE_S16);
    scramble(x, 0, 2);
    scramble(y, 0, 2);
    vxPhaseNode(graph, x, y, angle);
    vxMagnitudeNode(graph, x, y, length);

    device->rounds_correctly = as_it_was.rounds_correctly;
    assert_ok(vxProcessGraph(graph));
    const void *angles = pixels_of(angle, 1), *lengths = pixels_of(length, 2);
    scramble(angle, 0, 1);
    scramble(length, 0, 2);
    device->rounds_correctly = false;
    assert_ok(vxProcessGraph(graph));
    assert_memory_equal(pixels_of(angle, 1), angles, PIXELS);
    assert_memory_equal(pixels_of(length, 2), lengths, PIXELS * sizeof(int16_t));
}

TEST(a_loose_device_gives_the_same_bytes)
{
    alter_device();
    under_both_schedules(divide_both_ways);
}

static vx_status plan_function(int slot, const char *body)
{
    codes[slot] =
        (struct code){.function = {scratch_printf("INLINE u8v f(u8v a) { %s; }", body), "f", 0, 0}};
    vx_graph graph = kit_graph();
    ADD_NODE(graph, slot, "io", kit_image(0), kit_image(0));
    vx_char *plan;
    vx_status status = rvxExplainGraph(graph, RVX_EXPLAIN_PLAN, &plan);
    free(plan);
    return status;
}

TEST(a_users_floats_cannot_be_corrected_and_are_refused)
{
    alter_device()->rounds_correctly = false;
    assert_ok(plan_function(0, "return a / U8(3)"));
    assert_refused(plan_function(1, "return to_u8(to_f32(a) / F32(3))"), VX_ERROR_NO_RESOURCES,
                   "may use floats, and the device rounds division and square roots loosely");
    device->rounds_correctly = true;
    device->keeps_denormals = false;
    assert_refused(plan_function(2, "return U8(1e-20f * 1e-20f > 0)"), VX_ERROR_NO_RESOURCES,
                   "may use floats, and the device flushes denormals to zero");
}
