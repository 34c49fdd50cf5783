/* --record-trace and --check-trace. Images are eight bytes of text. */
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "cli/script_case.h"
#include "cli/user_kernels.h"

#define RECORD "--record-trace t.trace t.gdf"
#define CHECK  "--check-trace t.trace t.gdf"
#define CLIP   NOT "read a two.raw\n"
#define HELD   "OK: trace MATCHED"

static const char *hash_of(const void *bytes, size_t size)
{
    return scratch_printf("%016llx", (unsigned long long)XXH3_64bits(bytes, size));
}

static const char *hash_of_eight(int value)
{
    return hash_of(memset(scratch_alloc(8), value, 8), 8);
}

static const char *record(const char *script)
{
    write_text("two.raw", "aaaaaaaabbbbbbbb");
    run_cases(&(struct script_case){.arguments = RECORD, .script = script, .out = "trace SAVED"},
              1);
    return read_file("t.trace", NULL);
}

static struct outcome check(const char *script)
{
    write_text("t.gdf", script);
    return RUNVX("--check-trace", "t.trace", "t.gdf");
}

/* The nodes are written last to first. */
static const char *ten_nodes(int limit)
{
    struct text script = {0};
    text_printf(&script, "data a = image:4,2,U008:READ,two.raw\ndata b = image:4,2,U008\n");
    for (int i = 1; i <= 9; i++)
        text_printf(&script, "data v%d = virtual-image:0,0,U008\n", i);
    text_printf(&script, "data t = threshold:BINARY,U008,U008:INIT,%d\nnode not v9 b\n", limit);
    for (int i = 9; i > 1; i--)
        text_printf(&script, "node %s v%d %s v%d\n", i == 5 ? "threshold" : "not", i - 1,
                    i == 5 ? "t" : "", i);
    const char *whole = scratch_printf("%snode not a v1\n", text_string(&script));
    text_free(&script);
    return whole;
}

TEST(a_changed_threshold_among_ten_nodes_is_named)
{
    record(ten_nodes('a'));
    assert_exit(check(ten_nodes('a')), 0);

    /* Frame 0 is below both limits. */
    struct outcome outcome = check(ten_nodes('b'));
    assert_exit(outcome, 1);
    assert_contains(outcome.out, "ERROR: trace MISMATCHED for v5 with frame#1 of t.trace\n");
    assert_null(strstr(outcome.out, "PASS"));
    assert_string_equal(
        outcome.err,
        scratch_printf("t.gdf:18:6: error: frame 1: threshold: output 'v5' is the first that "
                       "differs from the trace\n"
                       "t.trace:18:33: note: the trace has %s, the run %s\n",
                       hash_of_eight(255), hash_of_eight(0)));
}

TEST(a_trace_does_not_depend_on_how_the_graph_runs)
{
    const char *trace = record(ten_nodes('a'));
    const char *const options[] = {"--no-fuse", "-disable-virtual", "--against=0"};
    for (size_t i = 0; i < ARRAY_COUNT(options); i++) {
        assert_exit(RUNVX(options[i], "--record-trace", "u.trace", temp_path("t.gdf")), 0);
        assert_file_text("u.trace", trace);
    }
    assert_string_equal(RUNVX("--record-trace", "-", "t.gdf").out, trace);
}

TEST(the_format_is_as_documented)
{
    assert_string_equal(record(CLIP "graph save-and-reset first\n"
                                    "graph launch first"),
                        scratch_printf("runvx-trace 1\n"
                                       "launch 1 frame 0 graph first\n"
                                       "    not b image:4x2:U008 %s\n"
                                       "launch 1 frame 1 graph first\n"
                                       "    not b image:4x2:U008 %s\n"
                                       "end\n",
                                       hash_of_eight(~'a'), hash_of_eight(~'b')));
}

TEST(layout_and_spelling_do_not_matter)
{
    record(CLIP "data c = image:4,2,U008\nnode not a c");
    static const struct script_case cases[] = {
        {.arguments = CHECK,
         .script = "# moved\n\ndata c = image:4,2,U008\n" IMAGES "read a two.raw\n"
                   "node org.khronos.openvx.not a c\nnode not a b",
         .out = "OK: trace MATCHED for 4 node output(s) in t.trace\n"},
        {.arguments = "--check-trace t.trace shell",
         .script = CLIP "data c = image:4,2,U008\nnode not a c\ngraph launch",
         .out = HELD},
    };
    RUN_CASES(cases);
}

TEST(other_frames_or_nodes_never_pass)
{
    record(CLIP "data c = image:4,2,U008\nnode not a c");
    write_text("three.raw", "aaaaaaaabbbbbbbbcccccccc");
#define BOTH NOT "data c = image:4,2,U008\nnode not a c\n"
    static const struct script_case cases[] = {
        {"-frames:1 " CHECK, BOTH "read a two.raw", 1, .absent = "PASS",
         .err = "t.trace:5:1: error: the run has ended, but the trace goes on to "
                "'launch 1 frame 1'\n"},
        {CHECK, BOTH "read a three.raw", 1, .absent = "PASS",
         .err = "t.trace:8:1: error: the trace has ended, but the run goes on to "
                "'launch 1 frame 2'\n"},
        {"-frames:1:2 " CHECK, BOTH "read a two.raw", 1,
         .err = "t.trace:2:1: error: the trace has 'launch 1 frame 0' where the run has "
                "'launch 1 frame 1'\n"},
        {"-frames:3 " CHECK, BOTH "read a two.raw", 1,
         .err = "t.gdf:6:1: error: input 'two.raw' ends after 2 of the 3 frame(s) that were asked "
                "for\n"},
        {"--check-trace t.trace shell", BOTH, 1,
         .err = "t.trace:2:1: error: the run has ended, but the trace goes on to "
                "'launch 1 frame 0'\n"},
        {CHECK, CLIP, 1,
         .err = "t.trace:4:5: error: frame 0: the trace has an output 'c' of not, which the run "
                "does not\n"},
        {"-discard-compare-errors " CHECK,
         BOTH "read a two.raw\ndata d = image:4,2,U008\nnode not a d", 1,
         .err = "t.gdf:8:6: error: frame 0: not: output 'd' is not in the trace\n"},
        {CHECK,
         "data a = image:2,4,U008:READ,two.raw\ndata b = image:2,4,U008\n"
         "data c = image:2,4,U008\nnode not a b\nnode not a c",
         1,
         .err = "t.gdf:4:6: error: frame 0: not: output 'b' is the first that differs from the "
                "trace\nt.trace:3:11: note: the trace has image:4x2:U008, the run "
                "image:2x4:U008\n"},
    };
    RUN_CASES(cases);
}

TEST(a_missing_or_damaged_trace_never_passes)
{
    const char *frame =
        scratch_printf("launch 1 frame 0\n    not b image:4x2:U008 %s\n", hash_of_eight(255));
    assert_contains(check(NOT).err,
                    "the trace 't.trace' is missing; record it with --record-trace");
    assert_exit(check(NOT), 1);

    static const struct {
        const char *before, *after, *error;
    } cases[] = {
        {"", "end\n", "t.trace:1:1: error: this is not a trace"},
        {"runvx-trace 2\n", "end\n", "t.trace:1:13: error: the trace has version 2, but"},
        {"runvx-trace 1\n", "", "t.trace:4: error: the trace is cut short"},
        {"runvx-trace 1\n", "not c image:4x2:U008 12\nend", "t.trace:4:1: error: the trace is dam"},
        {"runvx-trace 1\n<<<<<<< ours\n", "end\n", "t.trace:2:1: error: the trace is damaged"},
        {"runvx-trace 1\n", "end\nend\n", "t.trace:5:1: error: the trace is damaged: there is"},
        {"runvx-trace 1\n", "\"end\n", "t.trace:4:1: error: the quote is never closed"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        write_text("t.trace", scratch_printf("%s%s%s", cases[i].before, frame, cases[i].after));
        assert_fails(check(NOT), 1, cases[i].error);
    }
    write_text("t.trace", "");
    assert_exit(check(NOT), 1);

    write_text("t.trace", scratch_printf("\uFEFFrunvx-trace 1\r\n# by hand\r\nlaunch 1 frame 0\r\n"
                                         "\tnot b image:4x2:U008 %s \r\n\r\nend",
                                         hash_of_eight(255)));
    assert_exit(check(NOT), 0);
}

TEST(a_run_that_fails_leaves_the_old_trace)
{
    const char *trace = record(CLIP);
    write_text("t.gdf", CLIP "compare b two.raw");
    assert_fails(RUNVX("--record-trace", "t.trace", "t.gdf"), 1,
                 "the run failed, so the trace 't.trace' was not recorded");

    static const struct script_case cases[] = {
        {"--record-trace t.trace shell", NOT, 2,
         .err = "runvx: error: no node wrote anything, so there is nothing to record\n"},
        {"check " RECORD, NOT, 2,
         .err = "runvx: error: --record-trace, --check-trace and --against need a script to run\n"},
    };
    RUN_CASES(cases);
    assert_file_text("t.trace", trace);
}

TEST(update_renews_a_checked_trace)
{
    const char *trace = record(CLIP);
    static const struct script_case cases[] = {
        {"--update " CHECK, CLIP, .out = "UPDATE: unchanged t.trace\n", .absent = HELD},
        {"--update -frames:2 " CHECK, NOT, .out = "UPDATE: changed t.trace: "},
        {"-frames:2 " CHECK, NOT, .out = HELD},
        {"--update --check-trace u.trace t.gdf", CLIP, .out = "UPDATE: created u.trace\n"},
        {"--update --check-trace u.trace -frames:3 t.gdf", NOT "read a two.raw", 1,
         .err = "t.gdf:4:1: error: input 'two.raw' ends after 2 of the 3 frame(s) that were asked "
                "for\n"},
    };
    RUN_CASES(cases);
    assert_file_text("u.trace", trace);
}

TEST(no_trace_replaces_a_file_of_the_run_or_is_replaced)
{
    const char *trace = record(CLIP);
    assert_exit(RUNVX("--record-trace", "t.gdf", "t.gdf"), 2);
    assert_exit(RUNVX("--record-trace", "two.raw", "t.gdf"), 2);
    assert_exit(RUNVX("--update", "--check-trace", "two.raw", "t.gdf"), 2);
    assert_exit(check(CLIP "write b t.trace"), 2);
    assert_fails(RUNVX("--record-trace", "t.trace", write_script("read a t.trace")), 2,
                 "would replace the input 't.trace'");
    assert_file_text("t.trace", trace);
    assert_exit(check(CLIP), 0);
}

TEST(each_node_is_traced_by_what_it_wrote)
{
    const char *trace = record(IMAGES "read a two.raw\n"
                                      "data d = delay:a,2\n"
                                      "data wide = image:8,2,U008\n"
                                      "data left = image-from-roi:wide,rect{0;0;4;2}\n"
                                      "data right = image-from-roi:wide,rect{4;0;8;2}\n"
                                      "node not a d[0]\n"
                                      "node not d[0] left\n"
                                      "node not d[-1] right\n"
                                      "graph auto-age d\n"
                                      "graph save-and-reset one\n"
                                      "node not a left\n"
                                      "graph save-and-reset two\n"
                                      "graph launch one two");
    assert_contains(trace, scratch_printf("launch 1 frame 1 graph one\n"
                                          "    not d[0] image:4x2:U008 %s\n"
                                          "    not left image:4x2:U008 %s\n"
                                          "    not right image:4x2:U008 %s\n"
                                          "launch 1 frame 1 graph two\n"
                                          "    not left image:4x2:U008 %s\n",
                                          hash_of_eight(~'b'), hash_of_eight('b'),
                                          hash_of_eight('a'), hash_of_eight(~'b')));
}

TEST(every_type_of_object_is_traced)
{
    static const uint8_t zeros[64];
    const struct {
        const char *description, *entry;
        const void *bytes;
        size_t size;
    } cases[] = {
        {"scalar:INT32,7", "x scalar:1", &(int32_t){7}, 4},
        {"scalar:TENSOR_MATRIX_MULTIPLY_PARAMS,{0,1,0}", "x scalar:12", (int32_t[]){0, 1, 0}, 12},
        {"user-data-object:t,9:INIT,one.raw", "x user-data-object:4", "\xff\xff\xff\xff", 4},
        {"array:UINT8,9:INIT,one.raw", "x array:4", "\xff\xff\xff\xff", 4},
        {"array:KEYPOINT,9", "x array:0", zeros, 0},
        {"matrix:UINT8,2,2:INIT,one.raw", "x matrix:2x2", "\xff\xff\xff\xff", 4},
        {"lut:UINT8,4:INIT,one.raw", "x lut:4", "\xff\xff\xff\xff", 4},
        {"distribution:4,0,256", "x distribution:4", zeros, 16},
        {"remap:2,2,3,1", "x remap:3x1", zeros, 24},
        {"convolution:3,3", "x convolution:3x3", (uint8_t[22]){1}, 22},
        {"threshold:RANGE,U008,U008:INIT,3,9", "x threshold:4", (uint32_t[]){255, 0, 3, 9}, 16},
        {"tensor:3,{1,2,2},UINT8,0:INIT,one.raw", "x tensor:1x2x2", "\xff\xff\xff\xff", 4},
        {"image:4,2,NV12", "x image:4x2:NV12", zeros, 12},
        {"image:11,2,U001:INIT,one.raw", "x image:11x2:U001", "\xff\x07\xff\x07", 4},
        {"pyramid:2,half,8,4,U008", "x[1] image:4x2:U008", zeros, 8},
    };
    /* It claims an object of any type as its output, and leaves it as it was. */
    build_writer("claim", "VX_TYPE_REFERENCE", "return VX_SUCCESS;");
    write_text("one.raw", "\xff\xff\xff\xff");
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        const char *script =
            scratch_printf("import claim\ndata x = %s\nnode my.claim x", cases[i].description);
        assert_contains(record(script), scratch_printf("    my.claim %s %s\n", cases[i].entry,
                                                       hash_of(cases[i].bytes, cases[i].size)));
        assert_exit(RUNVX("--against", "0", "--check-trace", "t.trace", "t.gdf"), 0);
    }
}

TEST(a_trace_replaces_nothing_but_a_trace)
{
    write_text("t.gdf", NOT);
    write_text("other.gdf", NOT);
    assert_fails(RUNVX("--record-trace", "other.gdf", "t.gdf"), 2,
                 "'other.gdf' exists and is no trace");
    assert_fails(RUNVX("--update", "--check-trace", "other.gdf", "t.gdf"), 2, "is no trace");
    assert_file_text("other.gdf", NOT);
    assert_exit(RUNVX("--update", "--check-trace", "new/folder/t.trace", "t.gdf"), 0);
    assert_exit(RUNVX("--record-trace", "new/folder/t.trace", "t.gdf"), 0);
}

TEST(an_update_keeps_a_trace_that_holds_or_would_lose_frames)
{
    const char *annotated = scratch_printf("# of the clip\n%s", record(CLIP));
    write_text("t.trace", annotated);
    assert_contains(OUTPUT_OF(0, "--update", "--check-trace", "t.trace", "t.gdf"),
                    "unchanged t.trace");
    assert_fails(RUNVX("--update", "--check-trace", "t.trace", "-frames:1", "t.gdf"), 2,
                 "would be lost");
    assert_fails(RUNVX("--update", "--check-trace", "t.trace", "-frames:1:2", "t.gdf"), 2,
                 "would be lost");
    assert_file_text("t.trace", annotated);

    write_file("t.trace", annotated, strlen(annotated) + 1);
    assert_contains(OUTPUT_OF(0, "--update", "--check-trace", "t.trace", "t.gdf"),
                    ": changed t.trace");

    write_text("two.raw", "aaaaaaaa");
    assert_fails(RUNVX("--update", "--check-trace", "t.trace", "t.gdf"), 2, "would be lost");
    assert_file_text("t.trace", annotated + strlen("# of the clip\n"));
}
