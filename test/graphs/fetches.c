/* Fetches that work out what precedes them, in place of waiting for it to be stored. */
#include "harness/pipeline.h"

#define NODE(p, kernel, ...) PIPELINE_NODE(p, kernel, VX_BORDER_REPLICATE, __VA_ARGS__)
#define NUMBER(p, value)     OBJECT(p, INT(value))

static struct value *sized(struct pipeline *p, vx_enum format, int width, int height,
                           enum placement placement)
{
    return pipeline_object(p, (struct value)IMAGE_IN(format, .width = width, .height = height),
                           placement);
}

static struct value *inverse(struct pipeline *p, struct value *image, enum placement placement)
{
    struct value *result = sized(p, image->format, image->width, image->height, placement);
    NODE(p, VX_KERNEL_NOT, image, result);
    return result;
}

static struct value *cropped(struct pipeline *p, struct value *image, int margin)
{
    int width = image->width - 2 * margin, height = image->height - 2 * margin;
    struct value *result = sized(p, image->format, width, height, VIRTUAL);
    NODE(p, RVX_KERNEL_CROP, image, NUMBER(p, margin), NUMBER(p, margin), NUMBER(p, width),
         NUMBER(p, height), result);
    return result;
}

static struct value *padded(struct pipeline *p, struct value *image, int across, int down,
                            struct value *value)
{
    struct value *result =
        sized(p, image->format, image->width + 2 * across, image->height + 2 * down, VIRTUAL);
    NODE(p, RVX_KERNEL_PAD, image, NUMBER(p, across), NUMBER(p, down), NUMBER(p, across),
         NUMBER(p, down), result, value);
    return result;
}

TEST(a_crop_a_flip_and_a_pad_fuse_with_points_before_and_windows_after)
{
    for (size_t s = 0; s < ARRAY_COUNT(schedules); s++) {
        struct pipeline *p = pipeline_new(schedules[s], true, (struct size){150, 70}, s);
        struct value *cut = cropped(p, inverse(p, pipeline_image(p, RGB, IN_ROI), VIRTUAL), 3);
        struct value *flipped = sized(p, RGB, cut->width, cut->height, VIRTUAL);
        NODE(p, RVX_KERNEL_FLIP, cut, OBJECT(p, ENUM(RVX_FLIP_BOTH)), flipped);
        NODE(p, VX_KERNEL_ERODE_3x3, padded(p, flipped, 3, 3, NULL), pipeline_image(p, RGB, REAL));
        assert_int_equal(pipeline_check(p), 1);
    }
}

TEST(what_is_stored_anyway_is_fetched_from_there)
{
    struct pipeline *p = pipeline_new("cpu", true, (struct size){50, 20}, 1);
    inverse(p, cropped(p, inverse(p, pipeline_image(p, U8, REAL), REAL), 2), REAL);
    assert_int_equal(pipeline_check(p), 2);
}

static int letterbox_launches(const char *schedule, int width, int height)
{
    struct pipeline *p = pipeline_new(schedule, true, (struct size){210, 90}, width);
    struct value *colour = pipeline_image(p, RGB, VIRTUAL),
                 *small = sized(p, RGB, width, height, VIRTUAL);
    NODE(p, VX_KERNEL_COLOR_CONVERT, pipeline_image(p, NV12, REAL), colour);
    NODE(p, RVX_KERNEL_RESIZE, colour, NUMBER(p, width), NUMBER(p, height),
         OBJECT(p, ENUM(RVX_INTERPOLATION_OPENCV_LINEAR)), small);
    inverse(p, padded(p, small, 0, 20, NUMBER(p, 114)), REAL);
    return pipeline_check(p);
}

/* With no launch on the video's own grid, no pixel can be converted that is not sampled. */
LARGE_TEST(a_letterbox_converts_only_what_it_samples)
{
    for (size_t s = 0; s < ARRAY_COUNT(schedules); s++) {
        assert_in_range(letterbox_launches(schedules[s], 70, 30), 1, 2);
        assert_in_range(letterbox_launches(schedules[s], 66, 28), 1, 2);
    }
}

LARGE_TEST(a_letterbox_that_samples_every_pixel_takes_one_launch_more)
{
    assert_in_range(letterbox_launches("cpu", 150, 64), 1, 3);
}
