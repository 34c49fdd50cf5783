/* User kernels that run on the device: whole kernels, and functions that fuse. */
#include <string.h>

#include "api/graph_kit.h"

enum {
    PIXELS = KIT_WIDTH * KIT_HEIGHT,
};

/* What each kernel of the running test emits: the member that has a source. */
static struct code {
    rvx_kernel_code_t kernel;
    rvx_function_code_t function;
    vx_node node;
} codes[4];

static vx_status generate(vx_node node, const vx_reference parameters[], vx_uint32 count)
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

/* A node of a new kernel. `directions` has an 'i', 'o' or 'b' (both) for each argument. */
#define ADD_NODE(graph, slot, directions, ...) \
    add_node(graph, slot, directions, (void *[]){__VA_ARGS__})
static void add_node(vx_graph graph, int slot, const char *directions, void *const *arguments)
{
    vx_enum id;
    assert_ok(vxAllocateUserKernelId(test_context(), &id));
    const char *name = scratch_printf("test.\"%d\".mine%d", id, slot);
    vx_kernel kernel =
        rvxAddDeviceKernel(test_context(), name, id, generate, strlen(directions), kit_accept_all);
    for (int i = 0; directions[i]; i++) {
        vx_enum direction = directions[i] == 'i'   ? VX_INPUT
                            : directions[i] == 'o' ? VX_OUTPUT
                                                   : VX_OUTPUT + 1;
        assert_ok(vxAddParameterToKernel(kernel, i, direction, VX_TYPE_REFERENCE,
                                         VX_PARAMETER_STATE_OPTIONAL));
    }
    assert_ok(vxFinalizeKernel(kernel));
    codes[slot].node = kit_node(graph, kernel, arguments);
    defer(forget_node, &codes[slot]);
}

static vx_image between(vx_graph graph)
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

/* Fills a plane of `size`-byte pixels, and gives what it now holds. */
static const uint8_t *scramble(vx_image image, int plane, int size)
{
    uint8_t *bytes = scratch_alloc(PIXELS * size);
    for (int i = 0; i < PIXELS * size; i++)
        bytes[i] = i * i / 7 + i * 89 + plane;
    copy_plane(image, plane, size, bytes, VX_WRITE_ONLY);
    return bytes;
}

static const void *pixels_of(vx_image image, int size)
{
    void *pixels = scratch_alloc(PIXELS * size);
    copy_plane(image, 0, size, pixels, VX_READ_ONLY);
    return pixels;
}

/* Functions */

static void run_window_function(void)
{
    codes[0] = (struct code){
        .function = {
            "INLINE s16v f(const u8v p[15], s16 gain) { return to_s16(p[0]) * S16(gain) - to_s16(p[13]); }",
            "f", 5, 3}};
    vx_graph graph = kit_graph();
    vx_image input = kit_image(0), inverted = between(graph),
             output = kit_named("", VX_DF_IMAGE_S16);
    const uint8_t *in = scramble(input, 0, 1);
    vx_scalar gain = vxCreateScalar(test_context(), VX_TYPE_INT16, &(int16_t){0});
    vxNotNode(graph, input, inverted);
    ADD_NODE(graph, 0, "ioi", inverted, output, gain);
    vx_border_t border = {VX_BORDER_CONSTANT, {.U8 = 9}};
    assert_ok(vxSetNodeAttribute(codes[0].node, VX_NODE_BORDER, &border, sizeof border));

    for (int16_t factor = -3; factor <= 2; factor += 5) {
        assert_ok(vxCopyScalar(gain, &factor, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
        assert_ok(vxProcessGraph(graph));
        const int16_t *out = pixels_of(output, 2);
        for (int i = 0; i < PIXELS; i++) {
            int x = i % KIT_WIDTH, y = i / KIT_WIDTH;
            int first = x >= 2 && y >= 1 ? 255 - in[i - KIT_WIDTH - 2] : 9;
            int second = x + 1 < KIT_WIDTH && y + 1 < KIT_HEIGHT ? 255 - in[i + KIT_WIDTH + 1] : 9;
            assert_int_equal(out[i], first * factor - second);
        }
    }
    assert_int_equal(kit_launches(graph), 1);
}

TEST(a_window_function_fuses_and_follows_its_border_and_scalar)
{
    under_both_schedules(run_window_function);
}

static void run_point_function(void)
{
    codes[0] =
        (struct code){.function = {"INLINE u8v f(u8v y, u8v u, u8v v, struct plane table)\n"
                                   "{ return gather_u8(table.data, to_s32(wrap_u8(y + u - v))); }",
                                   "f", 0, 0}};
    vx_graph graph = kit_graph();
    vx_image input = kit_named("", VX_DF_IMAGE_NV12), output = kit_image(0);
    const uint8_t *luma = scramble(input, 0, 1), *chroma = scramble(input, 1, 2);
    vx_lut table = vxCreateLUT(test_context(), VX_TYPE_UINT8, 256);
    assert_ok(vxCopyLUT(table, (void *)luma, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
    ADD_NODE(graph, 0, "iiio", input, NULL, table, output);
    assert_ok(vxProcessGraph(graph));

    const uint8_t *out = pixels_of(output, 1);
    for (int i = 0; i < PIXELS; i++) {
        const uint8_t *uv = chroma + i / KIT_WIDTH / 2 * KIT_WIDTH + i % KIT_WIDTH / 2 * 2;
        assert_int_equal(out[i], luma[(luma[i] + uv[0] - uv[1]) & 255]);
    }
    assert_int_equal(kit_launches(graph), 1);
}

TEST(a_point_function_takes_channels_and_tables_and_skips_what_is_absent)
{
    under_both_schedules(run_point_function);
}

/* Every name is also in the other source; `box3x3_row` and MIN are the library's, too. */
#define NAMESAKE(step, sign)                                                          \
    "\xef\xbb\xbf/* { */\r\n#undef MIN\r\n#define MIN \\\r\n " #step "\r\n"           \
    "typedef struct { int by; } change;\nconstant int steps[] = {MIN}, sign = " #sign \
    " * CHAR_BIT;\n"                                                                  \
    "INLINE u8v box3x3_row(u8v p, change c) { return wrap_u8(p + U8(c.by)); }\n"      \
    "INLINE u8v f(u8v p) { return box3x3_row(p, (change){steps[0] * sign / 8}); }\n"  \
    "INLINE u8v g(u8v p) { return f(f(p)); } // the end \\"

static void run_namesakes(void)
{
    codes[0] = (struct code){.function = {NAMESAKE(1, 1), "f", 0, 0}};
    codes[1] = (struct code){.function = {NAMESAKE(20, -1), "f", 0, 0}};
    codes[2] = (struct code){.function = {NAMESAKE(1, 1), "g", 0, 0}};
    vx_graph graph = kit_graph();
    vx_image images[] = {kit_image(100), between(graph), between(graph),
                         between(graph), between(graph), kit_image(0)};
    for (int i = 0; i < 3; i++)
        ADD_NODE(graph, i, "io", images[i], images[i + 1]);
    vxBox3x3Node(graph, images[3], images[4]);
    vxErode3x3Node(graph, images[4], images[5]);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(images[5]), 100 + 1 - 20 + 2);
    assert_int_equal(kit_launches(graph), 1);
}

TEST(functions_with_the_same_names_fuse_and_keep_their_meanings)
{
    under_both_schedules(run_namesakes);
}

/* Whole kernels */

#define ADD_SOURCE(amount)                                                  \
    "kernel void add(PLANE_ARG(in), PLANE_ARG(out)) {\n"                    \
    "    const struct plane in = PLANE(in), out = PLANE(out);\n"            \
    "    int x = get_global_id(0), y = get_global_id(1);\n"                 \
    "    if (x < out.width && y < out.height)\n"                            \
    "        ROW(uchar, out, y)[x] = ROW(uchar, in, y)[x] + " #amount ";\n" \
    "}\n"

static const rvx_kernel_code_t add_step = {
    ADD_SOURCE(STEP), "add", "-DSTEP=1", {KIT_WIDTH, KIT_HEIGHT}, {0}};

static void run_between_built_in_nodes(void)
{
    codes[0] = (struct code){.kernel = add_step};
    vx_graph graph = kit_graph();
    vx_image input = kit_image(0), before = between(graph), after = between(graph),
             output = kit_image(0);
    const uint8_t *in = scramble(input, 0, 1);
    vxNotNode(graph, input, before);
    ADD_NODE(graph, 0, "io", before, after);
    vxNotNode(graph, after, output);
    assert_ok(vxProcessGraph(graph));

    const uint8_t *out = pixels_of(output, 1);
    for (int i = 0; i < PIXELS; i++)
        assert_int_equal(out[i], (uint8_t)(in[i] - 1));
    assert_int_equal(kit_launches(graph), 3);
}

TEST(a_whole_kernel_is_one_launch_among_the_others)
{
    under_both_schedules(run_between_built_in_nodes);
}

TEST(pixels_that_a_whole_kernel_leaves_out_of_a_virtual_image_are_zero)
{
    codes[0] = (struct code){.kernel = add_step};
    codes[1] = (struct code){.kernel = {ADD_SOURCE(STEP), "add", "-DSTEP=1", {8, 1}, {8, 1}}};
    vx_graph graph = kit_graph();
    vx_image images[] = {kit_image(100), between(graph), between(graph), between(graph),
                         kit_image(0)};
    vxNotNode(graph, images[0], images[1]);
    ADD_NODE(graph, 0, "io", images[1], images[2]);
    ADD_NODE(graph, 1, "io", images[2], images[3]);
    vxNotNode(graph, images[3], images[4]);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(kit_roi(images[4], 8, KIT_WIDTH)), 255);
}

TEST(elements_that_a_whole_kernel_leaves_out_of_a_view_keep_their_values)
{
    static const char source[] = "kernel void k(PLANE_ARG(out)) { SCALAR(int, out) = 9; }";
    codes[0] = (struct code){.kernel = {source, "k", NULL, {1}, {1}}};
    vx_size zero[] = {0, 0}, start[] = {1, 0}, dims[] = {3, 2}, strides[] = {4, 12};
    int32_t all[] = {1, 2, 3, 4, 5, 6};
    vx_enum host = VX_MEMORY_TYPE_HOST;
    vx_tensor tensor = vxCreateTensor(test_context(), 2, dims, VX_TYPE_INT32, 0);
    assert_ok(vxCopyTensorPatch(tensor, 2, zero, dims, strides, all, VX_WRITE_ONLY, host));
    vx_graph graph = kit_graph();
    ADD_NODE(graph, 0, "o", vxCreateTensorFromView(tensor, 2, start, dims));
    assert_ok(vxProcessGraph(graph));
    assert_ok(vxCopyTensorPatch(tensor, 2, zero, dims, strides, all, VX_READ_ONLY, host));
    assert_memory_equal(all, ((int32_t[]){1, 9, 3, 4, 5, 6}), sizeof all);
}

TEST(new_source_or_options_take_effect_and_the_strings_are_copied)
{
    char source[] = ADD_SOURCE(STEP * 1), options[] = "-DSTEP=1";
    codes[0] = (struct code){.kernel = add_step};
    codes[0].kernel.source = source;
    codes[0].kernel.options = options;
    vx_graph graph = kit_graph();
    vx_image output = kit_image(0);
    ADD_NODE(graph, 0, "io", kit_roi(kit_image(10), 3, 30), kit_roi(output, 5, 32));

    char *factor = strchr(source, '*') + 2, *step = strchr(options, '1');
    static const char changes[][2] = {{'1', '1'}, {'1', '2'}, {'3', '2'}};
    for (size_t i = 0; i < ARRAY_COUNT(changes); i++) {
        *factor = changes[i][0];
        *step = changes[i][1];
        assert_ok(vxVerifyGraph(graph));
        *factor = *step = '?';
        assert_ok(vxProcessGraph(graph));
        assert_int_equal(kit_value(kit_roi(output, 5, 32)),
                         10 + (changes[i][0] - '0') * (changes[i][1] - '0'));
    }
    assert_int_equal(kit_value(kit_roi(output, 0, 5)), 0);
    assert_int_equal(kit_value(kit_roi(output, 32, KIT_WIDTH)), 0);
}

TEST(a_whole_kernel_takes_planes_tensors_arrays_and_scalars)
{
    codes[0] = (struct code){
        .kernel = {
            "kernel void mix_all(PLANE_ARG(y), PLANE_ARG(uv), PLANE_ARG(bias), PLANE_ARG(sums),\n"
            "                    PLANE_ARG(list), PLANE_ARG(count)) {\n"
            "    for (int i = 0; i < 4; i++)\n"
            "        ARRAY_ITEMS(int, PLANE(list))[i] = ROW(int, PLANE(sums), 0)[i] +=\n"
            "            ROW(uchar, PLANE(y), 1)[i] + ROW(uchar, PLANE(uv), 1)[i] + SCALAR(char, bias);\n"
            "    SCALAR(int, count) = ARRAY_LENGTH(PLANE(list)) = 4;\n"
            "}\n",
            "mix_all",
            NULL,
            {1},
            {1}}};
    vx_context context = test_context();
    vx_graph graph = kit_graph();
    vx_image image = kit_named("", VX_DF_IMAGE_NV12);
    const uint8_t *luma = scramble(image, 0, 1), *chroma = scramble(image, 1, 2);
    vx_size zero[] = {0, 0}, start[] = {1, 0}, dims[] = {3, 2}, strides[] = {4, 12};
    vx_tensor tensor = vxCreateTensor(context, 2, dims, VX_TYPE_INT32, 0);
    vx_array list = vxCreateArray(context, VX_TYPE_INT32, 8);
    vx_scalar count = vxCreateScalar(context, VX_TYPE_INT32, &(int32_t){0});
    ADD_NODE(graph, 0, "iiiboo", image, NULL, vxCreateScalar(context, VX_TYPE_INT8, &(int8_t){-7}),
             vxCreateTensorFromView(tensor, 2, start, dims), list, count);
    assert_ok(vxProcessGraph(graph));
    assert_ok(vxProcessGraph(graph));

    int32_t sums[2][3], items[4], length;
    assert_ok(
        vxCopyTensorPatch(tensor, 2, zero, dims, strides, sums, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    assert_ok(
        vxCopyArrayRange(list, 0, 4, sizeof *items, items, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    assert_ok(vxCopyScalar(count, &length, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    for (int i = 0; i < 4; i++) {
        assert_int_equal(items[i], 2 * (luma[KIT_WIDTH + i] + chroma[KIT_WIDTH + i] - 7));
        assert_int_equal(sums[i / 2][1 + i % 2], items[i]);
        assert_int_equal(sums[i / 2][0], 0);
    }
    assert_int_equal(length, 4);
}

TEST(a_replicated_node_is_generated_and_launched_for_each_item)
{
    codes[0] = (struct code){.kernel = add_step};
    vx_graph graph = kit_graph();
    vx_reference model = (vx_reference)kit_image(0);
    vx_object_array inputs = vxCreateObjectArray(test_context(), model, 2),
                    outputs = vxCreateObjectArray(test_context(), model, 2);
    assert_ok(kit_fill((vx_image)vxGetObjectArrayItem(inputs, 1), 40));
    ADD_NODE(graph, 0, "io", vxGetObjectArrayItem(inputs, 0), vxGetObjectArrayItem(outputs, 0));
    assert_ok(vxReplicateNode(graph, codes[0].node, (vx_bool[]){true, true}, 2));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value((vx_image)vxGetObjectArrayItem(outputs, 0)), 1);
    assert_int_equal(kit_value((vx_image)vxGetObjectArrayItem(outputs, 1)), 41);
    assert_int_equal(kit_launches(graph), 2);
}

TEST(the_validator_infers_outputs_and_their_valid_regions_for_each_frame)
{
    vx_graph graph = kit_graph();
    vx_image input = kit_image(7), open = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT),
             output = kit_image(0);
    vx_kernel kernel =
        rvxAddDeviceKernel(test_context(), "test.shrink", VX_KERNEL_BASE(VX_ID_USER, 1), generate,
                           2, kit_like_input_less_a_column);
    codes[0] = (struct code){.kernel = add_step};
    codes[0].node = KIT_NODE(graph, kit_finish_kernel(kernel, VX_TYPE_IMAGE), input, open);
    vxNotNode(graph, open, output);

    for (vx_uint32 left = 0; left < 4; left += 3) {
        assert_ok(vxSetImageValidRectangle(input, &(vx_rectangle_t){left, 0, 20, 10}));
        assert_ok(vxProcessGraph(graph));
        assert_valid_region(output, (vx_rectangle_t){left + 1, 0, 20, 10});
        assert_int_equal(kit_value(output), 255 - 8);
    }
}

TEST(a_whole_kernel_reads_the_other_flat_objects_as_the_manual_says)
{
    codes[0] = (struct code){
        .kernel = {
            "kernel void k(PLANE_ARG(m), PLANE_ARG(c), PLANE_ARG(d), PLANE_ARG(t), PLANE_ARG(r),\n"
            "              PLANE_ARG(out)) {\n"
            "    global uchar *out = ROW(uchar, PLANE(out), 0);\n"
            "    out[0] = ROW(int, PLANE(m), 0)[5];\n"
            "    out[1] = ROW(short, PLANE(c), 0)[1];\n"
            "    out[2] = ROW(uint, PLANE(d), 0)[2];\n"
            "    out[3] = ROW(int, PLANE(t), 0)[1];\n"
            "    out[4] = ROW(float2, PLANE(r), 1)[0].y;\n"
            "}\n",
            "k",
            NULL,
            {1},
            {1}}};
    vx_context context = test_context();
    vx_enum write = VX_WRITE_ONLY, host = VX_MEMORY_TYPE_HOST;
    int32_t words[] = {10, 11, 12, 13, 14, 15};
    vx_matrix matrix = vxCreateMatrix(context, VX_TYPE_INT32, 3, 2);
    vx_convolution convolution = vxCreateConvolution(context, 3, 3);
    vx_distribution bins = vxCreateDistribution(context, 6, 0, 6);
    vx_threshold range =
        vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_RANGE, VX_DF_IMAGE_U8, VX_DF_IMAGE_U8);
    vx_remap remap = vxCreateRemap(context, 9, 9, 1, 2);
    assert_ok(vxCopyMatrix(matrix, words, write, host));
    assert_ok(vxCopyConvolutionCoefficients(convolution, (int16_t[9]){20, 21}, write, host));
    assert_ok(vxCopyDistribution(bins, words, write, host));
    assert_ok(vxCopyThresholdRange(range, &(vx_pixel_value_t){.U8 = 30},
                                   &(vx_pixel_value_t){.U8 = 31}, write, host));
    assert_ok(vxCopyRemapPatch(remap, &(vx_rectangle_t){0, 0, 1, 2}, 8, (float[]){1, 2, 3, 4},
                               VX_TYPE_COORDINATES2DF, write, host));

    vx_graph graph = kit_graph();
    vx_image output = kit_image(0);
    ADD_NODE(graph, 0, "iiiiio", matrix, convolution, bins, range, remap, output);
    assert_ok(vxProcessGraph(graph));
    assert_memory_equal(pixels_of(output, 1), ((uint8_t[]){15, 21, 12, 31, 4}), 5);
}

/* Faults */

static void assert_node_fault(vx_graph graph, vx_status status, const char *message)
{
    log_clear();
    assert_status(vxVerifyGraph(graph), status);
    assert_contains(log_text(), "mine0: ");
    assert_contains(log_text(), message);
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
    vx_image rgb = kit_named("", VX_DF_IMAGE_RGB), rgbx = kit_named("", VX_DF_IMAGE_RGBX);
    vx_graph graph = kit_graph();
    ADD_NODE(graph, 0, "iiiiiio", rgbx, rgbx, rgbx, rgbx, rgbx, rgb, kit_image(0));
    assert_ok(rvxCheckGraph(graph));

    graph = kit_graph();
    ADD_NODE(graph, 0, "iiiiiio", rgbx, rgbx, rgbx, rgbx, rgbx, rgbx, kit_image(0));
    assert_node_fault(graph, VX_ERROR_NOT_SUPPORTED,
                      "the arguments have 25 channels, expected at most 24");
}
