/* Statistics are of every pixel that a file gave, and do not fade in a loop. */
#include <string.h>

#include "cli/script_case.h"

#define OBJECTS                                          \
    "data a = image:8,8,U008\ndata b = image:8,8,U008\n" \
    "data mean = scalar:FLOAT32,0\ninit a ring.raw\n"
#define BLUR_ONCE(output) "node box_3x3 a " output "\ngraph launch\ngraph reset\n"
#define MEAN_OF(image)    "node mean_stddev " image " mean\nwrite mean mean.txt\n"

/* 28 pixels of 200 round 36 of 0. */
static void write_ring(const char *name)
{
    uint8_t pixels[8][8];
    memset(pixels, 200, sizeof pixels);
    for (int y = 1; y < 7; y++)
        memset(&pixels[y][1], 0, 6);
    write_file(name, pixels, sizeof pixels);
}

TEST(what_is_read_is_wholly_valid)
{
    static const char *const scripts[] = {
        BLUR_ONCE("b") "read b ring.raw\n" MEAN_OF("b") "graph launch\n",
        BLUR_ONCE("b") "init b ring.raw\n" MEAN_OF("b") "graph launch\n",
        "data roi = image-from-roi:b,rect{0;0;8;8}\n" BLUR_ONCE("b") "read b ring.raw\n" MEAN_OF(
            "roi") "graph launch\n",
        "data roi = image-from-roi:b,rect{0;0;8;8}\n" BLUR_ONCE("b") "read roi ring.raw\n" MEAN_OF(
            "b") "graph launch\n",
        "data p = pyramid:1,half,8,8,U008\n" BLUR_ONCE("p[0]") "read p ring.raw\n" MEAN_OF(
            "p[0]") "graph launch\n",
        "init b ring.raw\nnode box_3x3 a b\ngraph save-and-reset BLUR\n" MEAN_OF(
            "b") "graph save-and-reset MEAN\ngraph launch MEAN BLUR\n",
    };
    write_ring("ring.raw");
    for (size_t i = 0; i < ARRAY_COUNT(scripts); i++) {
        write_text("t.gdf", scratch_printf(OBJECTS "%s", scripts[i]));
        assert_exit(RUNVX("t.gdf"), 0);
        assert_file_text("mean.txt", "87.5\n");
    }
}

TEST(a_loop_over_two_graphs_keeps_its_statistics)
{
    uint8_t flat[64];
    write_file("ring.raw", memset(flat, 200, sizeof flat), sizeof flat);
    write_text("t.gdf",
               OBJECTS "node box_3x3 a b\ngraph save-and-reset A\nnode box_3x3 b a\n" MEAN_OF(
                   "a") "graph save-and-reset B\ngraph launch A B\n");
    assert_exit(RUNVX("-frames:4", "t.gdf"), 0);
    assert_file_text("mean.txt", "200\n200\n200\n200\n");
    assert_exit(RUNVX("-frames:4", "--against", "0", "t.gdf"), 0);
    assert_file_text("mean.txt", "200\n200\n200\n200\n");
}
