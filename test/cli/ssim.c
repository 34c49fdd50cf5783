/* ssim{} in scripts, runvx.ini and runvx diff. test/io/ssim.c checks its arithmetic. */
#include "cli/script_case.h"

/* scikit-image gives 0.2917428614 for the two cats. */
static void copy_cats(void)
{
    copy_file(source_path("samples/cat.png"), "cat.png");
    copy_file(source_path("samples/cat-speckled.png"), "cat-speckled.png");
}

static struct outcome run(const char *script)
{
    return RUNVX(write_text("t.gdf", script));
}

#define CATS "data x = image:360,240,U008:read,cat-speckled.png\ncompare x cat.png "

TEST(a_photograph_holds_up_to_its_ssim)
{
    static const struct script_case cases[] = {
        {.script = CATS "ssim{0.291742861}", .out = "MATCHED for 1 frame(s)"},
        {"diff cat.png cat-speckled.png ssim{0.29}", .out = " dB, SSIM 0.291742\n"},
        {"diff cat.png cat-speckled.png ssim{0.3}", .status = 1,
         .out = "; SSIM 0.291742, below 0.3\n"},
        {"diff cat.png cat-speckled.png ssim{0.29} psnr{40}", .status = 1, .out = "below 40\n"},
        {"diff cat.png cat-speckled.png ssim{0.29} err{-1;1}", .status = 1},
        {"diff cat.png cat.png ssim{1}", .out = "PSNR inf dB, SSIM 1.000000\n"},
    };
    copy_cats();
    RUN_CASES(cases);
    assert_fails(run(CATS "ssim{0.291742862}"), 1, "; SSIM 0.291742, below 0.291742862\n");

    assert_contains(OUTPUT_OF(0, "--update", write_text("t.gdf", CATS "ssim{0.2}")),
                    "0 changed, 1 unchanged");
    assert_contains(OUTPUT_OF(0, "--update", write_text("t.gdf", CATS "ssim{0.3}")),
                    "1 changed, 0 unchanged");
    assert_exit(run(CATS), 0);
}

/* Flat pictures a and b score (2ab + C) / (a^2 + b^2 + C), with C = (peak / 100)^2. */
TEST(each_frame_channel_and_level_counts)
{
    static const struct script_case cases[] = {
        {"diff ddd dd2 image:1,1,U008 ssim{0.8}", .out = "lowest SSIM 0.800103\n"},
        {"diff ddd dd2 image:1,1,U008 ssim{0.81}", .status = 1, .out = "ERROR: 2 of 3 frame(s)"},
        {"diff ddd dd2 image:1,1,RGB2 ssim{0.95}", .status = 1,
         .out = "; SSIM 0.933367, below 0.95 (channel B has 0.800103)\n"},
        {"diff ddd dd0 image:1,1,RGB2 ssim{0.6}", .status = 1,
         .out = "; SSIM 0.666883, but channel B has 0.000649, below half of 0.6\n"},
        {"diff a.pgm b.pgm ssim{0.5}", .out = "SSIM 0.801660\n"},
        {"diff a.pgm b.pgm ssim{0.5} psnr{1;255}", .out = "SSIM 0.800103\n"},
        {.script = "data x = image:3,1,U008:read,dd2:compare,ddd,ssim{1},rect{0;0;2;1}"},
    };
    write_text("ddd", "ddd");
    write_text("dd2", "dd2");
    write_file("dd0", BYTES("dd\0"));
    write_text("a.pgm", "P2 1 1 1023 100 ");
    write_text("b.pgm", "P2 1 1 1023 50 ");
    RUN_CASES(cases);

    write_text("g0", "dddd");
    write_text("g1", "2");
#define PYRAMID "data p = pyramid:2,half,2,2,U008:init,{100}:compare,g%d,"
    assert_exit(run(PYRAMID "ssim{0.8}"), 0);
    assert_fails(run(PYRAMID "ssim{0.81}"), 1, "level 1 differs");
}

TEST(what_the_image_cannot_hold_must_be_similar_too)
{
    write_text("ddd", "ddd");
    write_text("g.pam", "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 255\nENDHDR\ndddd");
#define OPAQUE "data x = image:1,1,RGB2:read,ddd:compare,g.pam,"
    assert_exit(run(OPAQUE "ssim{0.67}"), 0);
    assert_fails(
        run(OPAQUE "ssim{0.68}"), 1,
        "has transparency, which a RGB2 image cannot match within the tolerance; largest error 155, SSIM 0.679801");
}

TEST(an_ssim_that_checks_nothing_is_refused)
{
    static const char *const wrong[] = {CATS "ssim{0}", CATS "ssim{95}", CATS "ssim{0.9;0}"};
    for (size_t i = 0; i < ARRAY_COUNT(wrong); i++)
        assert_fails(run(wrong[i]), 2, "needs a minimum above 0, up to 1");
    assert_fails(run(CATS "ssim{0.00009}"), 2, "so the comparison cannot fail");
    assert_fails(run(CATS "ssim{0.5;65535}"), 2, "so the comparison cannot fail");
    assert_fails(run(CATS "ssim{0.9} ssim{0.1}"), 2, "would replace an earlier option");
    assert_fails(run(CATS "ssim{0.9;255} psnr{30;1}"), 2, "gives a second peak");
    assert_fails(run(CATS "ssim{0.9} checksum"), 2, "a checksum is exact");
    assert_fails(run("data t = tensor:2,{8,8},UINT8,0:compare,g,ssim{0.9}"), 2,
                 "ssim{} is for images");
    assert_fails(run("data s = scalar:INT32,1:compare,g,ssim{0.9}"), 2,
                 "has no option 'ssim{0.9}'");
}

TEST(a_default_with_ssim_is_for_images_only)
{
    static const char *const defaults[] = {"ssim{0.9}", "err{-1;1} ssim{0.9}"};
    write_text("a", "a");
    write_text("b", "b");
    for (size_t i = 0; i < ARRAY_COUNT(defaults); i++) {
        write_text("runvx.ini", scratch_printf("tolerance = %s\n", defaults[i]));
        assert_contains(
            OUTPUT_OF(0, write_text("t.gdf", "data x = image:1,1,U008:read,a:compare,b")),
            "used the default tolerance");
        assert_fails(run("data t = tensor:1,{1},UINT8,0:read,a:compare,b"), 1,
                     "1 of 1 element(s) differ");
    }
}
