/* Short cuts that only fusion opens: values known to be small, and two pixels in a register. */
#include "harness/pipeline.h"

#define NODE(p, kernel, ...) PIPELINE_NODE(p, VX_KERNEL_##kernel, VX_BORDER_UNDEFINED, __VA_ARGS__)

static void check(void (*describe)(struct pipeline *))
{
    static const struct size sizes[] = {{37, 19}, {64, 16}, {640, 203}};
    for (size_t s = 0; s < ARRAY_COUNT(schedules); s++) {
        for (size_t i = 0; i < ARRAY_COUNT(sizes); i++) {
            struct pipeline *pipeline = pipeline_new(schedules[s], true, sizes[i], i);
            describe(pipeline);
            assert_int_equal(pipeline_check(pipeline), 1);
        }
    }
}

/* Nearly black or nearly white, so that slopes are steep, and yet of many lengths. */
static void harsh(struct value *image, struct call *call)
{
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            set_pixel(image, x, y, rng_int(call->rng, -30, 30) & 255);
}

static void slope_lengths(struct pipeline *p)
{
    struct value *gx = pipeline_image(p, S16, VIRTUAL), *gy = pipeline_image(p, S16, VIRTUAL);
    NODE(p, SOBEL_3x3, OBJECT(p, IMAGE_IN(U8, .fill = harsh)), gx, gy);
    NODE(p, MAGNITUDE, gx, gy, pipeline_image(p, S16, REAL));
}

LARGE_TEST(the_magnitude_of_a_slope_is_rounded_exactly)
{
    check(slope_lengths);
}

static void narrow(struct pipeline *p, struct value *wide, int least_shift, int most_shift)
{
    struct value *shift =
        OBJECT(p, SCALAR_IN(VX_TYPE_INT32, .low = least_shift, .high = most_shift));
    NODE(p, CONVERTDEPTH, wide, pipeline_image(p, U8, REAL), OBJECT(p, SATURATE), shift);
}

/* 1020 doubled five times still fits; the sixth time it must saturate. */
static void doubled_slope(struct pipeline *p)
{
    struct value *value = pipeline_image(p, S16, VIRTUAL), *policy = OBJECT(p, SATURATE);
    NODE(p, SOBEL_3x3, OBJECT(p, IMAGE_IN(U8, .fill = harsh)), value, NULL);
    for (int i = 1; i <= 6; i++) {
        struct value *twice = pipeline_image(p, S16, i < 5 ? VIRTUAL : REAL);
        NODE(p, ADD, value, value, policy, twice);
        if (i == 5) {
            narrow(p, twice, 0, 6);
            narrow(p, twice, 7, 15);
        }
        value = twice;
    }
}

LARGE_TEST(sums_saturate_as_soon_as_they_might_not_fit)
{
    check(doubled_slope);
}

static void outlines(struct pipeline *p)
{
    struct value *input = pipeline_image(p, U8, REAL), *blurred = pipeline_image(p, U8, VIRTUAL);
    struct value *eroded = pipeline_image(p, U8, VIRTUAL);
    NODE(p, GAUSSIAN_3x3, input, blurred);
    NODE(p, ERODE_3x3, blurred, eroded);
    NODE(p, SUBTRACT, input, eroded, OBJECT(p, SATURATE), pipeline_image(p, U8, REAL));
    NODE(p, ABSDIFF, input, eroded, pipeline_image(p, U8, IN_ROI));
}

LARGE_TEST(differences_of_filtered_bytes_do_not_borrow_from_other_pixels)
{
    check(outlines);
}
