#include <math.h>
#include <string.h>

#include "compare/frames.h"
#include "io/kit.h"

static struct frame frame_of(const char *fourcc, int width, int height)
{
    struct frame frame;
    assert_true(frame_allocate(&frame, &request_for("", fourcc, width, height)->shape));
    defer(free, frame.storage);
    return frame;
}

static uint64_t failures(const struct frame *expected, const struct frame *actual,
                         struct frame_tolerance tolerance)
{
    return frames_compare(expected, actual, frame_whole(&actual->shape), &tolerance).failures;
}

TEST(every_bit_of_every_format_counts)
{
    for (const char *fourcc = "U001U008U016S016U032S032F016F032F064F332RGB2RGBAYUYVUYVYNV12NV21"
                              "IYUVYUV4";
         *fourcc; fourcc += 4) {
        struct frame expected = frame_of(fourcc, 8, 2), actual = frame_of(fourcc, 8, 2);
        uint8_t *bytes = actual.storage;
        for (size_t bit = 0; bit < 8 * frame_bytes(&actual.shape); bit++) {
            bytes[bit / 8] = 1 << bit % 8;
            assert_int_equal(failures(&expected, &actual, (struct frame_tolerance){0}), 1);
            bytes[bit / 8] = 0;
        }
    }
}

TEST(nan_equals_only_nan)
{
    struct frame expected = frame_of("F032", 4, 1), actual = frame_of("F032", 4, 1);
    memcpy(expected.storage, (float[]){NAN, NAN, 2, INFINITY}, 16);
    memcpy(actual.storage, (float[]){-NAN, 2, NAN, INFINITY}, 16);
    assert_int_equal(failures(&expected, &actual, (struct frame_tolerance){0}), 2);
    assert_int_equal(failures(&expected, &actual, (struct frame_tolerance){true, -1e9, 1e9}), 2);
}

TEST(a_tolerance_bounds_actual_minus_expected)
{
    struct frame expected = frame_of("U008", 40, 1), actual = frame_of("U008", 40, 1);
    actual.planes[0][3] = actual.planes[0][39] = 2;
    assert_int_equal(failures(&expected, &actual, (struct frame_tolerance){true, 0, 2}), 0);
    assert_int_equal(failures(&expected, &actual, (struct frame_tolerance){true, -2, 1.9}), 2);
    assert_int_equal(failures(&expected, &actual, (struct frame_tolerance){true, 1, 2}), 38);
}
