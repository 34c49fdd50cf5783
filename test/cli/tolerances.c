/* A tolerance excuses only what it names, and one that nothing could fail is refused. */
#include "cli/script_case.h"

#define FLOATS "data t = tensor:1,{2},FLOAT32,0:init,{0.5;0.5}:compare,floats"
#define BYTES_ "data t = tensor:1,{2},UINT8,0:init,{97;99}:compare,ab"

static void write_goldens(void)
{
    write_file("floats", (float[]){0.5F, 0.75F}, 8);
    write_file("halves", (float[]){0.5F, 0.5F}, 8);
    write_text("ab", "ab");
}

TEST(a_default_err_and_what_stands_beside_it_are_for_integers)
{
    static const char *const defaults[] = {"err{-1;1}", "err{-1;1} outliers{50;40}",
                                           "err{-1;1} psnr{5}"};
    write_goldens();
    for (size_t i = 0; i < ARRAY_COUNT(defaults); i++) {
        write_text("runvx.ini", scratch_printf("[runvx]\ntolerance = %s\n", defaults[i]));
        assert_contains(OUTPUT_OF(0, write_text("t.gdf", BYTES_)), "used the default tolerance");
        assert_exit(RUNVX(write_text("t.gdf", FLOATS)), 1);
        assert_exit(
            RUNVX(write_text("t.gdf", "data x = image:2,1,F032:read,halves:compare,floats")), 1);
    }
    static const struct script_case cases[] = {
        {.script = "data x = image:2,1,F032:read,halves:compare,halves", .absent = "NOTE"},
        {.script = FLOATS ",err{-1;1}", .absent = "NOTE"},
    };
    RUN_CASES(cases);
    write_text("runvx.ini", "[runvx]\ntolerance = close{0.25;0}\n");
    assert_contains(OUTPUT_OF(0, write_text("t.gdf", FLOATS)), "used the default tolerance");
}

TEST(a_tolerance_that_no_integer_could_fail_is_refused)
{
    static const char *const idle[] = {BYTES_ ",maxerr=255", BYTES_ ",avgerr=65025",
                                       BYTES_ ",err{-300;300}"};
    write_goldens();
    for (size_t i = 0; i < ARRAY_COUNT(idle); i++)
        assert_fails(RUNVX(write_text("t.gdf", idle[i])), 2, "so the comparison cannot fail");
    assert_exit(RUNVX(write_text("t.gdf", BYTES_ ",maxerr=255,avgerr=1")), 0);
    assert_exit(RUNVX(write_text("t.gdf", BYTES_ ",maxerr=255,avgerr=0.1")), 1);
}

TEST(a_relative_bound_sees_the_last_bit_of_a_large_integer)
{
    write_file("g", (int64_t[]){INT64_C(1) << 62}, 8);
#define LARGE "data t = tensor:1,{1},INT64,0:init,{4611686018427387906}:compare,g"
    assert_exit(RUNVX(write_text("t.gdf", LARGE ",close{0;4e-19}")), 1);
    assert_exit(RUNVX(write_text("t.gdf", LARGE ",close{0;5e-19}")), 0);
}

TEST(a_scalars_zero_has_a_sign_unless_it_is_in_a_range)
{
    write_text("in", "-0");
    write_text("g", "0");
    write_text("range", "0 0");
    assert_fails(RUNVX(write_text("t.gdf", "data s = scalar:FLOAT32,1:read,in:compare,g")), 1,
                 "it is -0, expected 0");
    assert_exit(RUNVX(write_text("t.gdf", "data s = scalar:FLOAT32,1:read,in:compare,range,range")),
                0);
}
