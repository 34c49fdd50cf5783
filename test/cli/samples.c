/* The samples, run from a copy so that results land in the temporary folder. */
#include <png.h>
#include <string.h>

#include "cli/script_case.h"

TEST(every_sample_matches_its_golden)
{
    copy_samples();
    for (char **script = find_files("samples/*.gdf"); *script; script++) {
        struct outcome outcome = RUNVX(*script);
        assert_exit(outcome, 0);
        assert_contains(outcome.out, "COMPARE MATCHED for ");
        assert_string_equal(outcome.err, "");
    }
}

TEST(corners_and_sharpen_are_one_launch_each)
{
    static const char *const scripts[] = {"samples/corners.gdf", "samples/sharpen.gdf"};
    for (size_t i = 0; i < ARRAY_COUNT(scripts); i++) {
        const char *plan = OUTPUT_OF(0, "explain", source_path(scripts[i]));
        assert_contains(plan, "launch 0: ");
        assert_true(!strstr(plan, "launch 1"));
    }
}

TEST(the_camera_is_at_most_three_launches_and_the_letterbox_two)
{
    assert_true(!strstr(OUTPUT_OF(0, "explain", source_path("samples/camera.gdf")), "launch 3"));
    const char *plan = OUTPUT_OF(0, "explain", source_path("samples/letterbox.gdf"));
    assert_true(!strstr(plan, "launch 2"));
    assert_contains(plan, "96x64");
    assert_true(!strstr(plan, "288x192")); /* nothing runs on the video's own grid */
}

static void change_pixel(const char *name, int x, int y)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, temp_path(name)));
    assert_int_equal(image.format, PNG_FORMAT_GRAY);
    uint8_t *pixels = scratch_alloc(PNG_IMAGE_SIZE(image));
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    pixels[y * image.width + x] ^= 1;
    assert_true(png_image_write_to_file(&image, temp_path(name), 0, pixels, 0, NULL));
}

TEST(one_changed_golden_pixel_fails_and_is_located)
{
    copy_samples();
    change_pixel("samples/goldens/edges.png", 357, 213);
    struct outcome outcome = RUNVX("samples/edges.gdf");
    assert_exit(outcome, 1);
    assert_contains(outcome.out, "COMPARE MISMATCHED edges plane#0 1-pixel(s)");
    assert_contains(scratch_printf("%s%s", outcome.out, outcome.err), "x=357, y=213");
}
