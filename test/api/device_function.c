/* User kernels that are functions of pixels, and so fuse. */
#include <string.h>

#include "api/device_kit.h"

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

TEST(a_constant_border_of_deep_colour_has_a_value_for_each_channel)
{
    codes[0] = (struct code){
        .function = {"INLINE u16v f(const u16v r[3], const u16v g[3], const u16v b[3])\n"
                     "{ return r[0] + g[0] + b[0]; }",
                     "f", 3, 1}};
    vx_graph graph = kit_graph();
    vx_image output = kit_named("", VX_DF_IMAGE_U16);
    ADD_NODE(graph, 0, "io", kit_named("", RVX_DF_IMAGE_RGB48), output);
    vx_border_t border = {.mode = VX_BORDER_CONSTANT};
    memcpy(border.constant_value.reserved, (uint16_t[]){1000, 2000, 4000}, 3 * sizeof(uint16_t));
    assert_ok(vxSetNodeAttribute(codes[0].node, VX_NODE_BORDER, &border, sizeof border));
    assert_ok(vxProcessGraph(graph));

    const uint16_t *out = pixels_of(output, 2);
    for (int i = 0; i < PIXELS; i++)
        assert_int_equal(out[i], i % KIT_WIDTH == 0 ? 7000 : 0);
}
