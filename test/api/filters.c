/* The C calls of the filters of any size, and what must hold whatever their arithmetic is. */
#include <math.h>

#include "api/graph_kit.h"

enum {
    PIXELS = KIT_WIDTH * KIT_HEIGHT
};

/* A band of 5 columns at 90, from column 10 on, over a ground of 9. */
TEST(each_call_makes_its_node)
{
    uint8_t pixels[PIXELS];
    for (int i = 0; i < PIXELS; i++)
        pixels[i] = i % KIT_WIDTH / 5 == 2 ? 90 : 9;
    vx_image band = kit_image(0);
    copy_whole_image(band, pixels, 1, VX_WRITE_ONLY);

    const struct {
        vx_node (*call)(vx_graph, vx_image, vx_int32, vx_image);
        int size, column, expected;
    } cases[] = {
        {rvxBoxNode, 15, 12, (5 * 90 + 10 * 9) / 15},
        {rvxErodeNode, 11, 12, 9},
        {rvxErodeNode, 7, 12, 9},
        {rvxDilateNode, 11, 5, 90},
        {rvxMedianNode, 11, 12, 9},
        {rvxMedianNode, 7, 12, 90},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        vx_graph graph = kit_graph();
        vx_image output = kit_image(0);
        cases[i].call(graph, band, cases[i].size, output);
        assert_ok(vxProcessGraph(graph));
        copy_whole_image(output, pixels, 1, VX_READ_ONLY);
        assert_int_equal(pixels[cases[i].column], cases[i].expected);
    }
}

static double true_gaussian(const uint16_t *levels, int x, int y, double sigma, int radius)
{
    double sum = 0, weights = 0;
    for (int j = -radius; j <= radius; j++)
        for (int i = -radius; i <= radius; i++) {
            double weight = exp(-(i * i + j * j) / (2 * sigma * sigma));
            int column = (int)fmin(fmax(x + i, 0), KIT_WIDTH - 1);
            sum += weight * levels[(int)fmin(fmax(y + j, 0), KIT_HEIGHT - 1) * KIT_WIDTH + column];
            weights += weight;
        }
    return sum / weights;
}

static void blur(vx_df_image format, float sigma, int size, void *pixels)
{
    vx_graph graph = kit_graph();
    vx_image input = kit_named("in", format), output = kit_named("out", format);
    int bytes = format == VX_DF_IMAGE_U8 ? 1 : 2;
    copy_whole_image(input, pixels, bytes, VX_WRITE_ONLY);
    rvxGaussianNode(graph, input, sigma, size, output);
    assert_ok(vxProcessGraph(graph));
    copy_whole_image(output, pixels, bytes, VX_READ_ONLY);
}

/* Black, then noise of black and white, then white. The ends are flat, and so must be exact. */
TEST(a_gaussian_is_near_the_true_one)
{
    uint16_t levels[PIXELS], words[PIXELS];
    uint8_t bytes[PIXELS];
    for (int i = 0; i < PIXELS; i++) {
        bool is_white = i % KIT_WIDTH < 8 ? false : i % KIT_WIDTH >= 32 || i * i % 7 < 2;
        levels[i] = words[i] = is_white ? 65535 : 0;
        bytes[i] = is_white ? 255 : 0;
    }
    blur(VX_DF_IMAGE_U8, 1.5F, 0, bytes);
    blur(VX_DF_IMAGE_U16, 1.5F, 7, words);
    for (int i = 0; i < PIXELS; i++) {
        int x = i % KIT_WIDTH, y = i / KIT_WIDTH;
        assert_true(fabs(bytes[i] - true_gaussian(levels, x, y, 1.5, 15) / 257) < 1);
        assert_true(fabs(words[i] - true_gaussian(levels, x, y, 1.5, 3)) < 0.55);
    }
    assert_int_equal(bytes[0], 0);
    assert_int_equal(bytes[PIXELS - 1], 255);
}
