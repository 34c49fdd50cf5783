/* Four of the benchmark's graphs, and others: their bytes, borders included, and their launches. */
#include "harness/pipeline.h"

/* A graph being described. Its windows all have the same border. */
struct builder {
    struct pipeline *pipeline;
    vx_enum border;
};

#define POINT(b, kernel, ...) \
    PIPELINE_NODE((b)->pipeline, VX_KERNEL_##kernel, VX_BORDER_UNDEFINED, __VA_ARGS__)
#define FILTER(b, kernel, ...) \
    PIPELINE_NODE((b)->pipeline, VX_KERNEL_##kernel##_3x3, (b)->border, __VA_ARGS__)

static struct value *real(struct builder *b, vx_enum format)
{
    return pipeline_image(b->pipeline, format, REAL);
}

static struct value *inner(struct builder *b, vx_enum format)
{
    return pipeline_image(b->pipeline, format, VIRTUAL);
}

static void edges(struct builder *b)
{
    struct value *blurred = inner(b, U8), *gx = inner(b, S16), *gy = inner(b, S16);
    struct value *strength = inner(b, S16), *narrow = inner(b, U8);
    FILTER(b, GAUSSIAN, real(b, U8), blurred);
    FILTER(b, SOBEL, blurred, gx, gy);
    POINT(b, MAGNITUDE, gx, gy, strength);
    POINT(b, CONVERTDEPTH, strength, narrow, OBJECT(b->pipeline, SATURATE),
          OBJECT(b->pipeline, FIXED(VX_TYPE_INT32, 0)));
    POINT(b, THRESHOLD, narrow,
          OBJECT(b->pipeline, THRESHOLD(BINARY, U8, U8, .low = 40, .high = 200)), real(b, U8));
}

static void unsharp(struct builder *b)
{
    struct value *input = real(b, U8), *once = inner(b, U8), *twice = inner(b, U8);
    struct value *detail = inner(b, S16), *sharp = inner(b, S16),
                 *policy = OBJECT(b->pipeline, SATURATE);
    FILTER(b, GAUSSIAN, input, once);
    FILTER(b, GAUSSIAN, once, twice);
    POINT(b, SUBTRACT, input, twice, policy, detail);
    POINT(b, ADD, input, detail, policy, sharp);
    POINT(b, CONVERTDEPTH, sharp, real(b, U8), policy,
          OBJECT(b->pipeline, FIXED(VX_TYPE_INT32, 0)));
}

static struct value *extract(struct builder *b, struct value *image, vx_enum channel)
{
    struct value *plane = inner(b, U8);
    POINT(b, CHANNEL_EXTRACT, image, OBJECT(b->pipeline, ENUM(channel)), plane);
    return plane;
}

static void greenscreen(struct builder *b)
{
    static const double margins[] = {12, 0, 255, 0}, exposures[] = {60, 250, 255, 0};
    struct value *margin = OBJECT(b->pipeline, THRESHOLD(BINARY, U8, U8, .values = margins));
    struct value *input = real(b, RGB), *g = extract(b, input, VX_CHANNEL_G), *beats[2];
    for (int i = 0; i < 2; i++) {
        struct value *other = extract(b, input, i ? VX_CHANNEL_B : VX_CHANNEL_R);
        struct value *over = inner(b, U8);
        beats[i] = inner(b, U8);
        POINT(b, SUBTRACT, g, other, OBJECT(b->pipeline, SATURATE), over);
        POINT(b, THRESHOLD, over, margin, beats[i]);
    }
    struct value *lit = inner(b, U8), *green = inner(b, U8), *screen = inner(b, U8);
    POINT(b, THRESHOLD, g, OBJECT(b->pipeline, THRESHOLD(RANGE, U8, U8, .values = exposures)), lit);
    POINT(b, AND, beats[0], beats[1], green);
    POINT(b, AND, green, lit, screen);
    POINT(b, NOT, screen, real(b, U8));
}

static void despeckle(struct builder *b)
{
    struct value *median = inner(b, U8), *eroded = inner(b, U8), *opened = inner(b, U8);
    struct value *dilated = inner(b, U8);
    FILTER(b, MEDIAN, real(b, U8), median);
    FILTER(b, ERODE, median, eroded);
    FILTER(b, DILATE, eroded, opened);
    FILTER(b, DILATE, opened, dilated);
    FILTER(b, ERODE, dilated, real(b, U8));
}

static void blurred_luma(struct builder *b)
{
    b->pipeline->width += b->pipeline->width % 2;
    b->pipeline->height += b->pipeline->height % 2;
    struct value *yuv = inner(b, IYUV);
    POINT(b, COLOR_CONVERT, real(b, RGB), yuv);
    FILTER(b, GAUSSIAN, extract(b, yuv, VX_CHANNEL_Y), real(b, U8));
}

static void with_dead_branch(struct builder *b)
{
    struct value *input = real(b, U8), *unused = inner(b, U8);
    FILTER(b, MEDIAN, input, unused);
    FILTER(b, SOBEL, unused, inner(b, S16), inner(b, S16));
    POINT(b, NOT, input, real(b, U8));
}

static void with_real_intermediate(struct builder *b)
{
    struct value *blurred = real(b, U8);
    FILTER(b, GAUSSIAN, real(b, U8), blurred);
    POINT(b, NOT, blurred, real(b, U8));
}

/* Checks the graph at every size, and returns the most launches that any took. */
static int launches(void (*describe)(struct builder *), const char *schedule, bool is_fused,
                    vx_enum border)
{
    int most = 0;
    for (int i = 0; trial_size(i); i++) {
        struct builder builder = {pipeline_new(schedule, is_fused, trial_size(i)->size, i), border};
        describe(&builder);
        int count = pipeline_check(builder.pipeline);
        most = count > most ? count : most;
    }
    return most;
}

static void assert_one_launch(void (*describe)(struct builder *), size_t border_count)
{
    for (size_t s = 0; s < ARRAY_COUNT(schedules); s++)
        for (size_t i = 0; i < border_count; i++)
            assert_int_equal(launches(describe, schedules[s], true, border_modes[i]), 1);
}

TEST(edges_is_one_launch)
{
    assert_one_launch(edges, ARRAY_COUNT(border_modes));
}

TEST(unsharp_is_one_launch)
{
    assert_one_launch(unsharp, ARRAY_COUNT(border_modes));
}

TEST(greenscreen_is_one_launch)
{
    assert_one_launch(greenscreen, 1);
}

TEST(blurring_the_luma_of_rgb_is_one_launch)
{
    assert_one_launch(blurred_luma, 2);
}

TEST(a_real_intermediate_does_not_split_its_group)
{
    assert_one_launch(with_real_intermediate, 1);
}

TEST(despeckle_is_one_launch_on_a_cpu_and_at_most_two_on_a_gpu)
{
    for (size_t i = 0; i < ARRAY_COUNT(border_modes); i++) {
        assert_int_equal(launches(despeckle, "cpu", true, border_modes[i]), 1);
        assert_in_range(launches(despeckle, "gpu", true, border_modes[i]), 1, 2);
    }
}

LARGE_TEST(without_fusion_each_node_is_a_launch)
{
    for (size_t s = 0; s < ARRAY_COUNT(schedules); s++) {
        assert_int_equal(launches(edges, schedules[s], false, VX_BORDER_UNDEFINED), 5);
        assert_int_equal(launches(unsharp, schedules[s], false, VX_BORDER_UNDEFINED), 5);
        assert_int_equal(launches(greenscreen, schedules[s], false, VX_BORDER_UNDEFINED), 11);
        assert_int_equal(launches(despeckle, schedules[s], false, VX_BORDER_UNDEFINED), 5);
    }
}

TEST(dead_nodes_launch_nothing)
{
    assert_one_launch(with_dead_branch, 1);
    assert_int_equal(launches(with_dead_branch, "cpu", false, VX_BORDER_UNDEFINED), 1);
}

/* Counters are cleared for many frames at once. */
LARGE_TEST(a_reduction_starts_from_zero_on_every_frame)
{
    struct builder builder = {pipeline_new("cpu", true, trial_size(0)->size, 1),
                              VX_BORDER_UNDEFINED};
    POINT(&builder, EQUALIZE_HISTOGRAM, real(&builder, U8), real(&builder, U8));
    for (int frame = 0; frame < 100; frame++) {
        pipeline_randomize(builder.pipeline);
        pipeline_run(builder.pipeline);
    }
    pipeline_release(builder.pipeline);
}
