/* Levels, distances and blobs, as scripts use them. */
#include "cli/script_case.h"

#define PICTURE  "data a = image:6,4,U008:read,in.raw\n"
#define LABELLED PICTURE "let labels, blobs = connected_components(a, 8)\n"
#define HEADER   "area,left,top,width,height,x,y\n"
#define BLOBS_CSV                                                                \
    HEADER "3,0,0,2,2,0.33333334,0.33333334\n2,5,0,1,2,5,0.5\n2,2,2,2,1,2.5,2\n" \
           "1,0,3,1,1,0,3\n"

#define FOUR_BLOBS \
    "\1\1\0\0\0\7" \
    "\1\0\0\0\0\7" \
    "\0\0\2\2\0\0" \
    "\1\0\0\0\0\0"
#define NO_BLOB "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"

static const char *script(const char *text)
{
    write_file("in.raw", BYTES(FOUR_BLOBS));
    return write_text("t.gdf", text);
}

TEST(blobs_are_written_and_read_in_every_form)
{
    OUTPUT_OF(0, script(LABELLED "write blobs b.csv\nwrite blobs b.txt\nwrite blobs b.bin\n"
                                 "write blobs b.npy\n"));
    assert_file_text("b.csv", BLOBS_CSV);
    static const char *const endings[] = {"txt", "bin", "npy"};
    for (size_t i = 0; i < ARRAY_COUNT(endings); i++)
        OUTPUT_OF(0, script(scratch_printf("data b = array:BLOB,4:read,b.%s:compare,b.csv\n"
                                           "expect count(b) == 4",
                                           endings[i])));
}

TEST(blobs_are_recorded_and_compared_exactly)
{
    OUTPUT_OF(0, "--update", script(LABELLED "compare blobs g.csv"));
    assert_file_text("g.csv", BLOBS_CSV);
    OUTPUT_OF(0, "t.gdf");
    write_text("g.csv", HEADER "3,0,0,2,2,0.33333334,0.3333333\n");
    assert_fails(RUNVX("t.gdf"), 1, "it has 4 item(s), expected 1; 4 of 4 item(s) differ");
}

TEST(a_blob_that_no_image_could_have_is_refused)
{
    script("data blobs = array:BLOB,2\nread blobs b.csv\nexpect max(blobs.left) > 0");
    write_text("b.csv", HEADER "1,5,0,1,1,5,0\n");
    OUTPUT_OF(0, "t.gdf");
    write_text("b.csv", HEADER "1,5,0,1,1,5,0\n1,4000000000,0,1,1,5,0\n");
    assert_fails(RUNVX("t.gdf"), 2,
                 "the left of item 1 is 4000000000, and no image gives more than");
}

TEST(blobs_are_traced)
{
    OUTPUT_OF(0, "--record-trace", "t.trace", script(LABELLED));
    assert_contains(read_file("t.trace", NULL), "array:4");
    OUTPUT_OF(0, "--check-trace", "t.trace", "t.gdf");
    write_file("in.raw", BYTES(NO_BLOB));
    assert_exit(RUNVX("--check-trace", "t.trace", "t.gdf"), 1);
}

TEST(fields_of_blobs_are_arrays_of_numbers)
{
    script(LABELLED "let b = blobs.area\n"
                    "expect count(blobs) + b[0] + blobs.left[1] + blobs.top[99] + blobs.width[2] + "
                    "blobs.height[1] + blobs.x[2] * blobs.y[1] == (frame ? 0 : 20.25)");
    write_file("in.raw", BYTES(FOUR_BLOBS NO_BLOB));
    assert_contains(OUTPUT_OF(0, "t.gdf"), "OK: expect MATCHED for 2 frame(s)");
}

TEST(only_the_items_that_there_are_count_towards_a_whole_array)
{
    script(LABELLED
           "let all = max(blobs.area) + 10 * min(blobs.width) + 100 * sum(blobs.area)\n"
           "expect all == (frame ? 0 : 813) && (frame || mean(blobs.left) + max(blobs.y) == 4.75)");
    write_file("in.raw", BYTES(FOUR_BLOBS NO_BLOB));
    assert_contains(OUTPUT_OF(0, "t.gdf"), "OK: expect MATCHED for 2 frame(s)");
}

/* In the second frame the array still holds the first one's blobs, beyond its end. */
TEST(arithmetic_on_fields_is_done_item_by_item)
{
    script(
        LABELLED
        "let fill = blobs.area / (blobs.width * blobs.height)\n"
        "expect count(blobs.area > 1) == (frame ? 0 : 3)\n"
        "expect count(blobs.area < 3 && blobs.top == 0) == (frame ? 0 : 1)\n"
        "expect sum(rgb(1, blobs.area, 2)).g + sum(rgb(1, blobs.area, 2)).b == (frame ? 0 : 16)\n"
        "expect count(blobs.left) == (frame ? 0 : 4)\n"
        "expect sum(blobs.area + 1) == (frame ? 0 : 12)\n"
        "expect min(fill) + fill[99] == (frame ? 0 : 1.75)\n"
        "expect max(table(4, i, 50 - 10 * i)[blobs.area]) == (frame ? 0 : 40)");
    write_file("in.raw", BYTES(FOUR_BLOBS NO_BLOB));
    assert_contains(OUTPUT_OF(0, "t.gdf"), "OK: expect MATCHED for 2 frame(s)");
}

TEST(an_array_that_is_too_small_fails_the_run)
{
    static const char *const kinds[] = {"array", "virtual-array"};
    for (size_t i = 0; i < ARRAY_COUNT(kinds); i++) {
        const char *text = scratch_printf("data blobs = %s:BLOB,3\n" LABELLED, kinds[i]);
        assert_fails(RUNVX(script(text)), 2,
                     "connected_components: blobs 'blobs' has room for 3 item(s), but there are 4; "
                     "give it a larger capacity\n");
    }
    OUTPUT_OF(0, script("data blobs = array:BLOB,4\n" LABELLED));
}

TEST(an_undeclared_array_holds_the_most_blobs_that_there_can_be)
{
    write_file("checks.raw", BYTES("\1\0\1\0\1\0\1\0\1"));
    write_file("dots.raw", BYTES("\1\0\1\0\0\0\1\0\1"));
    OUTPUT_OF(0, script("data a = image:3,3,U008:read,checks.raw\n"
                        "data b = image:3,3,U008:read,dots.raw\n"
                        "let c, checks = connected_components(a, 4)\n"
                        "let d, dots = connected_components(b, 8)\n"
                        "write checks checks.csv\nwrite dots dots.csv"));
    assert_contains(read_file("checks.csv", NULL), "1,1,1,1,1,1,1\n1,0,2,1,1,0,2\n1,2,2,1,1,2,2\n");
    assert_contains(read_file("dots.csv", NULL), "1,0,2,1,1,0,2\n1,2,2,1,1,2,2\n");
}

/* Three even thirds would tie. One pixel decides, where the gap has more than 64 bits. */
TEST(otsu_is_exact_for_a_large_image)
{
    OUTPUT_OF(0, "-frames:2",
              script("let nudge = x == 2 && y == 0 ? 2 * (frame % 2) - 1 : 0\n"
                     "expect otsu(grid(6600, 6600, u16(x // 2200 * 32767 + 1 - nudge))) == "
                     "(frame ? 1 : 32768)"));
}

TEST(what_is_out_of_range_is_refused)
{
    static const char *const cases[][2] = {
        {"let c = connected_components(a, 6)", "is 6, expected 4 or 8"},
        {"let c = clahe(a, -1)", "is -1, expected a number above 0, or 0 for no limit"},
        {"let c = clahe(a, 2, 0)", "is 0, expected 1 to 128"},
        {"let c = clahe(a, 2, 8, 129)", "is 129, expected 1 to 128"},
        {"let c = clahe(u16(a), 2, 33, 32)", "is U016, which takes at most 1024 tiles, not 33x32"},
        {"let c = distance_transform(a, WRAP)", "is WRAP, expected NORM_L1 or NORM_L2"},
        {"data s = scalar:INT16,0\nnode org.runvx.otsu a s", "is INT16, expected UINT8"},
        {"expect blobs.size[0]", "has no 'size'; it has area, left, top, width, height, x and y"},
        {"data k = array:KEYPOINT,1\nexpect k.x[0]", "only an array of BLOB or BOX has fields"},
        {"expect blobs.area > 1", "this is an array, expected one number"},
        {"expect blobs.area.width", "'blobs.area' is an array, which has no width"},
        {"let c = blobs.area + 1\ngraph save-and-reset g\nexpect sum(c)",
         "'c' is arithmetic on an array, which lasts only for its own graph"},
        {"expect count(blobs[blobs.area > 1])", "as in b.area[0] and count(b.area > 100)"},
        {"expect sum(blobs.area + a)", "an array meets an image of 6x4"},
        {"expect sum(blobs.area + table(6, i, i))", "an array meets a table of 6"},
        {"let c, d = connected_components(a, 4)\nexpect sum(blobs.area + d.area)",
         "an array meets an array; both must come from the same one"},
        {"expect sum(previous(blobs.area))", "previous() takes no array"},
        {"let c = s32(previous(c) + blobs.area)", "'c' is an array, and so has no previous()"},
        {"let c = copy(blobs.area)", "'blobs.area' is made from an array, which no kernel takes"},
        {"let c = blobs.area\nwrite c c.npy",
         "is made from an array, and has no object; use the whole array"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++)
        assert_fails(RUNVX(script(scratch_printf(LABELLED "%s", cases[i][0]))), 2, cases[i][1]);
}
