/* What users stored with release dabd435 still works. See test/released/README.md. */
#include <ctype.h>
#include <string.h>

#include "cli/suite_kit.h"

static void copy_released(void)
{
    const char *argv[] = {"cp", "-R", source_path("test/released/."), ".", NULL};
    assert_exit(run_program(argv, ""), 0);
    /* The cache that its runvx.ini names would be cold. */
    scratch_setenv("RUNVX_CACHE_DIR", scratch_printf("%s/runvx", getenv("XDG_CACHE_HOME")));
}

static void assert_all_pass_untouched(const char *out)
{
    assert_contains(out, "25 passed, 0 failed, 0 error(s), 0 unverified\n");
    assert_contains(out, "NOTE: 3 test(s) took their tolerance from runvx.ini\n");
    const char *argv[] = {"diff", "-rq", "-x", ".std*", source_path("test/released"), ".", NULL};
    assert_exit(run_program(argv, ""), 0);
}

TEST(every_test_passes_and_an_update_changes_nothing)
{
    copy_released();
    assert_all_pass_untouched(OUTPUT_OF(0, "test"));
    assert_all_pass_untouched(OUTPUT_OF(0, "test", "--update"));
}

TEST(tests_keep_their_names)
{
    copy_released();
    assert_string_equal(
        OUTPUT_OF(0, "test", "--list", "--filter", "runvx.ini"),
        "runvx.ini[a name that is far longer than the forty-nine bytes which inih keeps of a "
        "section: one]\n"
        "runvx.ini[a name that is far longer than the forty-nine bytes which inih keeps of a "
        "section: two]\n"
        "runvx.ini[indented]\nrunvx.ini[launches]\nrunvx.ini[lists add up]\nrunvx.ini[quotes]\n"
        "runvx.ini[rooted]\nrunvx.ini[tolerant]\nrunvx.ini[trace]\nwindows/runvx.ini[crlf]\n");
}

/* The first digit of the last word that has one. */
static size_t last_number(const char *text, size_t size)
{
    size_t at = size - 1;
    while (!isdigit(text[at]))
        at--;
    while (at > 0 && !isspace(text[at - 1]))
        at--;
    return at + strcspn(text + at, "0123456789");
}

/* The change is at the file's end, which a reader that stops early would miss. */
static void spoil(const char *golden)
{
    size_t size;
    char *bytes = read_file(golden, &size);
    bool is_text = strstr(golden, ".txt") || strstr(golden, ".md5") || strstr(golden, ".trace");
    bytes[is_text ? last_number(bytes, size) : size - 1] ^= 1;
    write_file(golden, bytes, size);
}

TEST(a_spoilt_golden_of_each_kind_fails)
{
    /* Where a changed byte would be damage or padding, another golden takes the file's place. */
    static const struct {
        const char *test, *golden, *other;
    } rows[] = {
        {"pictures.gdf", "pictures/u008.png", "pictures/u001.png"},
        {"pictures.gdf", "pictures/u016.tif", "pictures/s016.tif"},
        {"pictures.gdf", "pictures/s016.tif", "pictures/u016.tif"},
        {"pictures.gdf", "pictures/rgba.pam", NULL},
        {"pictures.gdf", "pictures/s016.pgm", NULL},
        {"pictures.gdf", "pictures/rgba.bmp", NULL},
        {"jpeg.gdf", "jpeg/colour.jpeg", "jpeg/grey.jpg"},
        {"clips.gdf", "clips/u001.raw", NULL},
        {"clips.gdf", "clips/f332.raw", NULL},
        {"clips.gdf", "clips/nv21.y4m", NULL},
        {"clips.gdf", "clips/yuyv.md5", NULL},
        {"odd.gdf", "odd/iyuv.yuv", NULL},
        {"rects.gdf", "rects/u001.md5", NULL},
        {"rects.gdf", "rects/nv12-odd.md5", NULL},
        {"sequences.gdf", "sequences/grey-0002.png", "sequences/grey-0001.png"},
        {"pyramids.gdf", "pyramids/level-2.raw", NULL},
        {"pyramids.gdf", "pyramids/rect-2.md5", NULL},
        {"scalars.gdf", "scalars/uint64.txt", NULL},
        {"scalars.gdf", "scalars/string.txt", NULL},
        {"scalars.gdf", "scalars/enum.txt", "scalars/int8.txt"},
        {"scalars.gdf", "scalars/int32-range.txt", NULL},
        {"arrays.gdf", "arrays/keypoint.txt", "numbered/corners-002.txt"},
        {"arrays.gdf", "arrays/coordinates2d.bin", NULL},
        {"arrays.gdf", "arrays/digit-pairs.txt", NULL},
        {"arrays.gdf", "arrays/float64.txt", NULL},
        {"tables.gdf", "tables/matrix-float32.txt", NULL},
        {"tables.gdf", "tables/convolution.txt", NULL},
        {"tables.gdf", "tables/convolution-scaled.bin", NULL},
        {"tables.gdf", "tables/lut-int16.txt", NULL},
        {"tables.gdf", "tables/distribution.bin", NULL},
        {"tables.gdf", "tables/remap.txt", NULL},
        {"tensors.gdf", "tensors/int64.raw", NULL},
        {"tensors.gdf", "tensors/float16.dat", NULL},
        {"numbered.gdf", "numbered/tensor-2.npy", NULL},
        {"constant.gdf", "constant/sum.npy", NULL},
        {"[trace]", "traced/objects.trace", NULL},
        {"[quotes]", "cases/a ;b #c=d.raw", NULL},
    };
    copy_released();
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        const char *golden = scratch_printf("goldens/%s", rows[i].golden);
        if (rows[i].other)
            copy_file(scratch_printf("goldens/%s", rows[i].other), golden);
        else
            spoil(golden);
        const char *filter = rows[i].test;
        if (*filter == '[')
            filter = scratch_printf("runvx.ini%s", filter);
        struct outcome outcome = RUNVX("test", "--filter", filter);
        if (outcome.status != 1 || !strstr(outcome.out, golden))
            FAIL("%s: exit status %d\n%s%s", golden, outcome.status, outcome.out, outcome.err);
        copy_file(source_path(scratch_printf("test/released/%s", golden)), golden);
    }
}

TEST(the_json_report_has_every_member_of_schema_1)
{
    /* NULL stands for a value that may vary. The last byte of u008.raw is 182. */
    static const char *const members[][2] = {
        {"schema", "1"},
        {"version", NULL},
        {"exit_status", "1"},
        {"milliseconds", NULL},
        {"summary/passed", "0"},
        {"summary/unverified", "0"},
        {"summary/failed", "1"},
        {"summary/error", "0"},
        {"tests/0/name", "clips.gdf"},
        {"tests/0/script", "clips.gdf"},
        {"tests/0/outcome", "failed"},
        {"tests/0/reason", NULL},
        {"tests/0/exit_status", "1"},
        {"tests/0/milliseconds", NULL},
        {"tests/0/comparisons", "48"},
        {"tests/0/default_tolerance", "null"},
        {"tests/0/frames/first", "0"},
        {"tests/0/frames/end", "3"},
        {"tests/0/messages", NULL},
        {"tests/0/output", NULL},
        {"tests/0/mismatch_count", "1"},
        {"tests/0/mismatches/0/object", "u008"},
        {"tests/0/mismatches/0/golden", "goldens/clips/u008.raw"},
        {"tests/0/mismatches/0/script", "clips.gdf"},
        {"tests/0/mismatches/0/line", "12"},
        {"tests/0/mismatches/0/frame", "2"},
        {"tests/0/mismatches/0/level", "0"},
        {"tests/0/mismatches/0/detail", NULL},
        {"tests/0/mismatches/0/differing", "1"},
        {"tests/0/mismatches/0/compared", "60"},
        {"tests/0/mismatches/0/largest_error", "1"},
        {"tests/0/mismatches/0/first/x", "9"},
        {"tests/0/mismatches/0/first/y", "5"},
        {"tests/0/mismatches/0/first/plane", "0"},
        {"tests/0/mismatches/0/first/channel", "0"},
        {"tests/0/mismatches/0/first/expected", "183"},
        {"tests/0/mismatches/0/first/actual", "182"},
        {"tests/0/mismatches/0/pictures", "null"},
    };
    copy_released();
    spoil("goldens/clips/u008.raw");
    assert_exit(RUNVX("test", "clips.gdf", "--json", "report.json"), 1);
    for (size_t i = 0; i < ARRAY_COUNT(members); i++) {
        const char *value = json_at("report.json", members[i][0]);
        if (members[i][1] && strcmp(value, members[i][1]) != 0)
            FAIL("%s is %s, expected %s", members[i][0], value, members[i][1]);
    }
}
