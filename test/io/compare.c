#include <math.h>
#include <string.h>

#include "golden/compare/frames.h"
#include "golden/compare/tensors.h"
#include "io/kit.h"

static struct frame frame_of(const char *fourcc, int width, int height)
{
    struct frame frame;
    assert_true(frame_allocate(&frame, &request_for("", fourcc, width, height)->shape));
    defer(free, frame.storage);
    return frame;
}

/* The samples that are blamed; 0 if the comparison holds. */
static uint64_t failures(const struct frame *expected, const struct frame *actual,
                         const char *options)
{
    struct place place = request_for("", "U008", 1, 1)->place;
    struct tolerance tolerance = {0};
    assert_int_equal(tolerance_parse_all(&tolerance, (struct word){options, place}), STATUS_OK);
    assert_int_equal(frames_fit_tolerance(&tolerance, actual->shape.format, place), STATUS_OK);
    struct frame_difference difference =
        frames_compare(expected, actual, frame_whole(&actual->shape), &tolerance);
    assert_true(difference.holds || difference.failures > 0);
    return difference.holds ? 0 : difference.failures;
}

TEST(every_bit_of_every_format_counts)
{
    for (const char *fourcc = "U001U008U016S016U032S032F016F032F064F332RGB2RGBAYUYVUYVYNV12NV21"
                              "IYUVYUV4RGB4P010";
         *fourcc; fourcc += 4) {
        struct frame expected = frame_of(fourcc, 8, 2), actual = frame_of(fourcc, 8, 2);
        uint8_t *bytes = actual.planes[0];
        for (size_t bit = 0; bit < 8 * frame_bytes(&actual.shape); bit++) {
            bytes[bit / 8] = 1 << bit % 8;
            assert_int_equal(failures(&expected, &actual, ""), 1);
            bytes[bit / 8] = 0;
        }
    }
}

TEST(nan_equals_only_nan)
{
    struct frame expected = frame_of("F032", 4, 1), actual = frame_of("F032", 4, 1);
    memcpy(expected.planes[0], (float[]){NAN, NAN, 2, INFINITY}, 16);
    memcpy(actual.planes[0], (float[]){-NAN, 2, NAN, INFINITY}, 16);
    assert_int_equal(failures(&expected, &actual, ""), 2);
    assert_int_equal(failures(&expected, &actual, "err{-1e9;1e9}"), 2);
}

TEST(a_tolerance_bounds_actual_minus_expected)
{
    struct frame expected = frame_of("U008", 40, 1), actual = frame_of("U008", 40, 1);
    actual.planes[0][3] = actual.planes[0][39] = 2;
    assert_int_equal(failures(&expected, &actual, "err{0;2}"), 0);
    assert_int_equal(failures(&expected, &actual, "err{-2;1.9}"), 2);
    assert_int_equal(failures(&expected, &actual, "err{1;2}"), 38);
}

TEST(outliers_have_a_share_and_a_limit)
{
    struct frame expected = frame_of("U008", 1000, 1), actual = frame_of("U008", 1000, 1);
    actual.planes[0][0] = 1;
    actual.planes[0][500] = 5;
    actual.planes[0][999] = 9;
    assert_int_equal(failures(&expected, &actual, "outliers{0.3;9}"), 0);
    assert_int_equal(failures(&expected, &actual, "outliers{0.29;9}"), 3);
    assert_int_equal(failures(&expected, &actual, "outliers{50;8}"), 3);
    assert_int_equal(failures(&expected, &actual, "err{-1;1}, outliers{0.2;9}"), 0);
    assert_int_equal(failures(&expected, &actual, "err{-1;1} outliers{0.1;9}"), 2);
}

/* An error of 2 in every fourth sample is a mean square of 1: 20 log10(peak) dB. */
TEST(psnr_counts_every_sample)
{
    struct frame expected = frame_of("U008", 200, 2), actual = frame_of("U008", 200, 2);
    struct frame wide_expected = frame_of("U016", 200, 2), wide = frame_of("U016", 200, 2);
    for (size_t i = 0; i < 200; i += 2)
        actual.planes[0][i] = wide.planes[0][2 * i] = 2;
    assert_int_equal(failures(&expected, &actual, "psnr{48.13}"), 0);
    assert_int_equal(failures(&expected, &actual, "psnr{48.14}"), 100);
    assert_int_equal(failures(&expected, &actual, "psnr{40} err{-1;1}"), 100);
    assert_int_equal(failures(&expected, &actual, "psnr{49} err{-2;2}"), 100);
    assert_int_equal(failures(&wide_expected, &wide, "psnr{96.32}"), 0);
    assert_int_equal(failures(&wide_expected, &wide, "psnr{96.33}"), 100);
    assert_int_equal(failures(&wide_expected, &wide, "psnr{60.2;1023}"), 100);
}

TEST(relative_error_follows_the_golden)
{
    struct frame expected = frame_of("F032", 3, 1), actual = frame_of("F032", 3, 1);
    memcpy(expected.planes[0], (float[]){0, -64, 64}, 12);
    memcpy(actual.planes[0], (float[]){0.5F, -80.5F, 47}, 12);
    assert_int_equal(failures(&expected, &actual, "close{1;0.25}"), 0);
    assert_int_equal(failures(&expected, &actual, "close{0.5;0.25}"), 1);
    assert_int_equal(failures(&expected, &actual, "close{0;0.5}"), 1);
}

TEST(no_tolerance_forgives_nan_or_infinity)
{
    static const char *const loose[] = {"close{1e300;1e300}", "outliers{100;1e300}",
                                        "psnr{1e-9;1e300}"};
    struct frame expected = frame_of("F032", 7, 1), actual = frame_of("F032", 7, 1);
    memcpy(expected.planes[0], (float[]){NAN, -INFINITY, NAN, 1, INFINITY, 1, INFINITY}, 28);
    memcpy(actual.planes[0], (float[]){NAN, -INFINITY, 1, NAN, 1, INFINITY, -INFINITY}, 28);
    for (size_t i = 0; i < ARRAY_COUNT(loose); i++)
        assert_int_equal(failures(&expected, &actual, loose[i]), 5);
}

TEST(a_pixel_is_blamed_once_wherever_its_samples_fall)
{
    struct frame expected = frame_of("RGB2", 200, 1), actual = frame_of("RGB2", 200, 1);
    struct tolerance tolerance = {.bounds = BOUNDS_ERR, .min = -1, .max = 1};
    memset(actual.planes[0], 1, 600);
    for (int x = 0; x < 200; x++) {
        uint8_t *pixel = actual.planes[0] + (size_t)3 * x;
        memset(pixel, 5, 3);
        struct frame_difference difference =
            frames_compare(&expected, &actual, frame_whole(&actual.shape), &tolerance);
        assert_int_equal(difference.failures, 3);
        assert_int_equal(difference.failed_pixels[0], 1);
        assert_int_equal(difference.first.x, x);
        assert_int_equal(difference.tally.squares, 597 + 3 * 25);
        memset(pixel, 1, 3);
    }
}

TEST(every_element_of_a_long_tensor_counts)
{
    enum {
        COUNT = 600
    };
    float golden[COUNT] = {0}, found[COUNT] = {0};
    struct tensor_layout layout = {.type = VX_TYPE_FLOAT32, .rank = 1, .dims = {COUNT}};
    struct tensor expected = {layout, (uint8_t *)golden}, actual = {layout, (uint8_t *)found};
    struct tolerance tolerance = {.bounds = BOUNDS_ERR, .min = -1, .max = 1};
    for (int i = 0; i < COUNT; i++) {
        found[i] = 3;
        struct tensor_difference difference = tensors_compare(&expected, &actual, &tolerance);
        assert_int_equal(difference.tally.failures, 1);
        assert_int_equal(difference.first, i);
        assert_int_equal(difference.tally.squares, i + 9);
        found[i] = 1;
    }
}
