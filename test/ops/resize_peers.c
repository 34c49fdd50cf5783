/* resize against the files in resized/, which Pillow and OpenCV wrote, and what it refuses. */
#include <VX/vx_ext_runvx.h>

#include "support/openvx.h"
#include "support/process.h"

enum {
    WIDTH = 13,
    HEIGHT = 11
};

static const uint8_t *peer_file(const char *name, size_t *size)
{
    return (const uint8_t *)read_file(source_path(scratch_printf("test/ops/resized/%s.raw", name)),
                                      size);
}

static const uint8_t *resized(vx_enum method, int channels, int width, int height)
{
    const uint8_t *rgb = peer_file("source", NULL);
    uint8_t pixels[WIDTH * HEIGHT * 3], *result = scratch_alloc((size_t)width * height * channels);
    for (int i = 0; i < WIDTH * HEIGHT * channels; i++)
        pixels[i] = rgb[channels == 3 ? i : 3 * i + 1];

    vx_df_image format = channels == 3 ? VX_DF_IMAGE_RGB : VX_DF_IMAGE_U8;
    vx_image input = test_image(format, WIDTH, HEIGHT), output = test_image(format, width, height);
    vx_graph graph = vxCreateGraph(test_context());
    copy_whole_image(input, pixels, channels, VX_WRITE_ONLY);
    rvxResizeNode(graph, input, width, height, method, output);
    assert_ok(vxProcessGraph(graph));
    copy_whole_image(output, result, channels, VX_READ_ONLY);
    return result;
}

static void assert_like(const char *name, vx_enum method, int tolerance)
{
    static const int sizes[4][2] = {{5, 4}, {16, 12}, {12, 3}, {4, 14}};
    size_t size, at = 0;
    const uint8_t *theirs = peer_file(name, &size);
    for (int job = 0; job < 8; job++) {
        int channels = job < 4 ? 3 : 1, width = sizes[job % 4][0], height = sizes[job % 4][1];
        const uint8_t *ours = resized(method, channels, width, height);
        for (int i = 0; i < width * height * channels; i++, at++) {
            if (abs(ours[i] - theirs[at]) > tolerance)
                FAIL("%s, %dx%dx%d: byte %d is %d, expected %d", name, width, height, channels, i,
                     ours[i], theirs[at]);
        }
    }
    assert_int_equal(at, size);
}

TEST(the_pillow_methods_give_its_bytes)
{
    assert_like("pillow-bilinear", RVX_INTERPOLATION_PILLOW_BILINEAR, 0);
    assert_like("pillow-bicubic", RVX_INTERPOLATION_PILLOW_BICUBIC, 0);
    assert_like("pillow-lanczos", RVX_INTERPOLATION_PILLOW_LANCZOS, 0);
}

TEST(the_opencv_methods_are_within_one_of_its_bytes)
{
    assert_like("opencv-linear", RVX_INTERPOLATION_OPENCV_LINEAR, 1);
    assert_like("opencv-cubic", RVX_INTERPOLATION_OPENCV_CUBIC, 1);
    assert_like("opencv-area", RVX_INTERPOLATION_OPENCV_AREA, 1);
}

static vx_status verify(vx_df_image format, int width, int height, vx_image output)
{
    vx_graph graph = vxCreateGraph(test_context());
    rvxResizeNode(graph, test_image(format, 8, 8), width, height, RVX_INTERPOLATION_PILLOW_BICUBIC,
                  output ? output : vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT));
    return vxVerifyGraph(graph);
}

TEST(a_size_out_of_range_is_refused)
{
    assert_refused(verify(VX_DF_IMAGE_U8, 0, 4, NULL), VX_ERROR_INVALID_VALUE,
                   "width is 0, expected 1 to 262144");
    assert_refused(verify(VX_DF_IMAGE_U8, 4, -1, NULL), VX_ERROR_INVALID_VALUE,
                   "height is -1, expected 1 to 262144");
    assert_refused(verify(VX_DF_IMAGE_U8, 262144, 262144, NULL), VX_ERROR_INVALID_VALUE,
                   scratch_printf("height is 262144, expected 1 to %d", RVX_MAX_PIXELS / 262144));
    assert_refused(verify(VX_DF_IMAGE_NV12, 4, 5, NULL), VX_ERROR_INVALID_DIMENSION,
                   "is 4x5, but NV12 needs an even width and height, such as 4x6");
    assert_refused(verify(VX_DF_IMAGE_U8, 4, 5, u8_image(5, 4)), VX_ERROR_INVALID_DIMENSION,
                   "is 5x4, expected 4x5");
    assert_refused(verify(VX_DF_IMAGE_RGB, 5, 4, u8_image(5, 4)), VX_ERROR_INVALID_FORMAT,
                   "is U008, expected RGB2");
}
