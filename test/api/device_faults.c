/* The code and the arguments that user kernels on the device may not have. */
#include "api/device_kit.h"

static void assert_node_fault(vx_graph graph, vx_status status, const char *message)
{
    assert_refused(vxVerifyGraph(graph), status, message);
    assert_contains(log_text(), "mine0: ");
}

TEST(faulty_code_is_the_nodes_fault_and_is_described)
{
    static const char good[] = "INLINE u8v f(u8v p) { return p; }";
    static const struct {
        struct code code;
        const char *message;
    } cases[] = {
        {{.function = {"INLINE u8v f(u8v p) { return no_such_name; }", "f", 0, 0}}, "no_such_name"},
        {{.kernel = {"kernel void k() { no_such_name; }", "k", NULL, {1}, {0}}}, "no_such_name"},
        {{.kernel = {ADD_SOURCE(1), "k", NULL, {1}, {0}}}, "the source has no kernel named 'k'"},
        {{.kernel = {ADD_SOURCE(1), "add", "-no-such-option", {1}, {0}}}, "failed to build"},
        {{.kernel = {"kernel void k(PLANE_ARG(a)) {}", "k", NULL, {1}, {0}}},
         "kernel 'k' must take exactly 2 PLANE_ARG()"},
        {{.kernel = {"", "k", NULL, {0}, {0}}}, "there are 0x0 work-items"},
        {{.kernel = {"", "k", NULL, {1}, {1, 4096}}}, "a work-group is 1x4096"},
        {{.function = {good, "box3x3_row", 0, 0}}, "the source has no function named 'box3x3_row'"},
        {{.function = {good, NULL, 0, 0}}, "needs a source and a name"},
        {{.function = {good, "f", 3, 0}}, "the window is 3x0, expected odd sides of at most 9"},
        {{.function = {good, "f", 11, 1}}, "the window is 11x1"},
        {{.kernel = {"", "k", NULL, {1}, {0}}, .function = {good, "f", 0, 0}},
         "emitted code twice"},
        {{.node = NULL}, "the generator called neither"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        codes[0] = cases[i].code;
        vx_graph graph = kit_graph();
        ADD_NODE(graph, 0, "io", kit_image(0), kit_image(0));
        assert_node_fault(graph, VX_ERROR_INVALID_NODE, cases[i].message);
    }
    assert_status(rvxEmitKernel(codes[0].node, &add_step), VX_ERROR_NOT_SUPPORTED);
}

TEST(arguments_that_a_function_cannot_take_are_refused)
{
    vx_context context = test_context();
    vx_image image = kit_image(0), output = kit_image(0);
    vx_scalar wide = vxCreateScalar(context, VX_TYPE_INT64, &(int64_t){0});
    vx_pyramid pyramid = vxCreatePyramid(context, 2, 0.5f, 8, 8, VX_DF_IMAGE_U8);
    const struct {
        const char *directions;
        void *arguments[3];
        vx_status status;
        const char *message;
    } cases[] = {
        {"io",
         {kit_roi(image, 0, 8), output},
         VX_ERROR_INVALID_DIMENSION,
         "is 8x12, expected 40x12"},
        {"io",
         {vxCreateImage(context, 5, 4, VX_DF_IMAGE_NV12),
          vxCreateImage(context, 5, 4, VX_DF_IMAGE_U8)},
         VX_ERROR_INVALID_DIMENSION,
         "is 5x4, which leaves pixels of NV12 without chroma"},
        {"io",
         {vxCreateImage(context, 4, 1, VX_DF_IMAGE_IYUV),
          vxCreateImage(context, 4, 1, VX_DF_IMAGE_U8)},
         VX_ERROR_INVALID_DIMENSION,
         "is 4x1, which leaves pixels of IYUV without chroma"},
        {"io", {image, kit_named("", VX_DF_IMAGE_RGB)}, VX_ERROR_NOT_SUPPORTED, "of one channel"},
        {"ioo", {image, output, kit_image(0)}, VX_ERROR_NOT_SUPPORTED, "is a second output"},
        {"iio", {image, wide, output}, VX_ERROR_NOT_SUPPORTED, "is INT64, which has no lane type"},
        {"io", {wide, output}, VX_ERROR_NOT_SUPPORTED, "needs an input image"},
        {"io", {pyramid, output}, VX_ERROR_NOT_SUPPORTED, "is of type pyramid; pass its items"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        codes[0] = (struct code){.function = {"INLINE u8v f(u8v p) { return p; }", "f", 0, 0}};
        vx_graph graph = kit_graph();
        add_node(graph, 0, cases[i].directions, cases[i].arguments);
        assert_node_fault(graph, cases[i].status, cases[i].message);
    }
}

TEST(a_function_takes_as_many_channels_as_fit_every_device)
{
    codes[0] = (struct code){.function = {"INLINE u8v f(u8v p) { return p; }", "f", 0, 0}};
    vx_image rgb = kit_named("", VX_DF_IMAGE_RGB), rgbx = kit_named("", VX_DF_IMAGE_RGBA);
    vx_graph graph = kit_graph();
    ADD_NODE(graph, 0, "iiiiiio", rgbx, rgbx, rgbx, rgbx, rgbx, rgb, kit_image(0));
    assert_ok(rvxCheckGraph(graph));

    graph = kit_graph();
    ADD_NODE(graph, 0, "iiiiiio", rgbx, rgbx, rgbx, rgbx, rgbx, rgbx, kit_image(0));
    assert_node_fault(graph, VX_ERROR_NOT_SUPPORTED,
                      "the arguments have 25 channels, expected at most 24");
}
