/* rvxExpressionNode(), and kernels as its functions. test/expressions has the arithmetic. */
#include "api/device_kit.h"
#include "base/arith.h"

#define EXPRESSION(graph, text, output, ...)                                          \
    rvxExpressionNode(graph, text, (const rvx_binding_t[]){__VA_ARGS__},              \
                      sizeof((rvx_binding_t[]){__VA_ARGS__}) / sizeof(rvx_binding_t), \
                      (vx_reference)(output))
#define BIND(object)                    \
    {                                   \
#object, (vx_reference)(object) \
    }

static void assert_added(vx_node node)
{
    assert_ok(vxGetStatus((vx_reference)node));
}

TEST(it_fuses_with_other_nodes_and_follows_its_scalars)
{
    vx_graph graph = kit_graph();
    vx_image input = kit_image(0), a = between(graph), b = kit_virtual(graph),
             output = kit_image(0);
    const uint8_t *in = scramble(input, 0, 1);
    vx_scalar gain = vxCreateScalar(test_context(), VX_TYPE_INT16, &(int16_t){0});
    vxNotNode(graph, input, a);
    assert_added(EXPRESSION(graph, "u8(a * gain - a[1, 0])", b, BIND(a), BIND(gain)));
    vxNotNode(graph, b, output);

    for (int16_t factor = 2; factor <= 3; factor++) {
        assert_ok(vxCopyScalar(gain, &factor, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
        assert_ok(vxProcessGraph(graph));
        const uint8_t *out = pixels_of(output, 1);
        for (int i = 0; i < PIXELS; i++) {
            int right = i % KIT_WIDTH == KIT_WIDTH - 1 ? i : i + 1;
            int exact = (255 - in[i]) * factor - (255 - in[right]);
            assert_int_equal(out[i], 255 - min_of(max_of(exact, 0), 255));
        }
    }
    assert_int_equal(kit_launches(graph), 1);
}

TEST(previous_is_of_the_run_before)
{
    vx_graph graph = kit_graph();
    vx_image a = kit_image(0), total = kit_image(99);
    assert_added(
        EXPRESSION(graph, "previous(total) + a - previous(a) // 2", total, BIND(a), BIND(total)));
    const int inputs[] = {10, 20, 40}, totals[] = {10, 25, 55};
    for (int frame = 0; frame < 3; frame++) {
        assert_ok(kit_fill(a, inputs[frame]));
        assert_ok(vxProcessGraph(graph));
        assert_int_equal(kit_value(total), totals[frame]);
    }
}

TEST(a_fault_is_logged_and_fails_the_graph)
{
    vx_graph graph = kit_graph();
    vx_image grey = kit_image(0), output = kit_image(0), open = kit_virtual(graph);
    assert_not_created(EXPRESSION(graph, "box_3x3(grey) + gray", output, BIND(grey)),
                       VX_ERROR_INVALID_VALUE,
                       "column 17: unknown name 'gray'; did you mean 'grey'?");
    vx_uint32 nodes;
    assert_ok(vxQueryGraph(graph, VX_GRAPH_NUMNODES, &nodes, sizeof nodes));
    assert_int_equal(nodes, 0);
    assert_int_not_equal(vxVerifyGraph(graph), VX_SUCCESS);

    assert_not_created(EXPRESSION(graph, "open + 1", output, BIND(open)), VX_ERROR_INVALID_VALUE,
                       "'open' has no size");
    assert_not_created(EXPRESSION(graph, NULL, output, BIND(grey)), VX_ERROR_INVALID_PARAMETERS,
                       "an expression needs a text");
    assert_not_created(EXPRESSION(graph, "grey", NULL, BIND(grey)), VX_ERROR_INVALID_PARAMETERS,
                       "an output");
}

/* Kernels */

static int mirror(int place, int size)
{
    return place < 0 ? -place : place >= size ? 2 * (size - 1) - place : place;
}

static int mirrored(const uint8_t *pixels, int index, int dx, int dy)
{
    int x = mirror(index % KIT_WIDTH + dx, KIT_WIDTH),
        y = mirror(index / KIT_WIDTH + dy, KIT_HEIGHT);
    return pixels[y * KIT_WIDTH + x];
}

/* The box is a formula, and the other filter a function with a window. */
static void run_mirrored(void)
{
    vx_graph graph = kit_graph();
    vx_image a = kit_image(0), box = kit_image(0), corner = kit_image(0);
    const uint8_t *in = scramble(a, 0, 1);
    vx_matrix m = vxCreateMatrix(test_context(), VX_TYPE_UINT8, 5, 5);
    assert_ok(
        vxCopyMatrix(m, (uint8_t[25]){[0] = 1, [24] = 1}, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
    assert_added(EXPRESSION(graph, "box_3x3(border(a, MIRROR))", box, BIND(a)));
    assert_added(
        EXPRESSION(graph, "non_linear_filter(NONLINEAR_FILTER_MAX, border(u8(255 - a), MIRROR), m)",
                   corner, BIND(a), BIND(m)));
    assert_ok(vxProcessGraph(graph));

    const uint8_t *boxes = pixels_of(box, 1), *corners = pixels_of(corner, 1);
    for (int i = 0; i < PIXELS; i++) {
        int sum = 0;
        for (int tap = 0; tap < 9; tap++)
            sum += mirrored(in, i, tap % 3 - 1, tap / 3 - 1);
        assert_int_equal(boxes[i], sum / 9);
        assert_int_equal(corners[i], 255 - min_of(mirrored(in, i, -2, -2), mirrored(in, i, 2, 2)));
    }
}

TEST(a_kernel_takes_the_border_of_its_input)
{
    under_both_schedules(run_mirrored);
}

TEST(host_code_is_never_given_a_border_that_it_does_not_know)
{
    vx_image a = kit_image(0);
    kit_increment_kernel();
    assert_not_created(
        EXPRESSION(kit_graph(), "increment(border(a, MIRROR))", kit_image(0), BIND(a)),
        VX_ERROR_INVALID_VALUE, "and no MIRROR");
}

/* The node is checked with the output as its own, and then again with one that suits it. */
TEST(a_user_kernels_result_is_converted_to_the_output)
{
    vx_graph graph = kit_graph();
    vx_image a = kit_image(7), output = kit_named("", VX_DF_IMAGE_S16);
    kit_increment_kernel();
    assert_added(EXPRESSION(graph, "increment(a)", output, BIND(a)));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(((const int16_t *)pixels_of(output, 2))[PIXELS - 1], 8);
}

TEST(a_number_takes_the_size_and_format_of_the_image_beside_it)
{
    vx_graph graph = kit_graph();
    vx_image a = kit_image(55), output = kit_image(0);
    assert_added(EXPRESSION(graph, "absdiff(200, a)", output, BIND(a)));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(output), 145);
}

TEST(a_histogram_has_a_bin_for_each_level_and_a_list_room_for_every_pixel)
{
    vx_graph graph = kit_graph();
    vx_image a = kit_image(0), counts = kit_named("counts", VX_DF_IMAGE_U16);
    const uint8_t *in = scramble(a, 0, 1);
    assert_added(EXPRESSION(graph, "histogram(a)[a]", counts, BIND(a)));

    /* Dots that are 4 apart, and at least that far from the edge, are all corners. */
    vx_scalar corners = vxCreateScalar(test_context(), VX_TYPE_INT32, &(int32_t){0});
    const char *dots = "count(fast_corners(u8(grid(40, 12, x % 4 + y % 4 ? 0 : 255)), 50, false))";
    assert_added(EXPRESSION(graph, dots, corners, BIND(a)));
    assert_ok(vxProcessGraph(graph));

    const uint16_t *out = pixels_of(counts, 2);
    for (int i = 0; i < PIXELS; i++) {
        int count = 0;
        for (int other = 0; other < PIXELS; other++)
            count += in[other] == in[i];
        assert_int_equal(out[i], count);
    }
    int32_t found;
    assert_ok(vxCopyScalar(corners, &found, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    assert_int_equal(found, 9 * 2);
}

TEST(one_number_is_both_limits_of_a_hysteresis)
{
    vx_graph graph = kit_graph();
    vx_image a = kit_image(0), one = kit_image(0), two = kit_image(0);
    scramble(a, 0, 1);
    assert_added(EXPRESSION(graph, "canny_edge_detector(a, 400, 3, NORM_L1)", one, BIND(a)));
    assert_added(
        EXPRESSION(graph, "canny_edge_detector(a, range(400, 400), 3, NORM_L1)", two, BIND(a)));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(one), -1);
    assert_memory_equal(pixels_of(one, 1), pixels_of(two, 1), PIXELS);
}
