/* Tensors run through sequences, files of several frames and pipes. */
#include <stdio.h>
#include <string.h>

#include "cli/script_case.h"

#define PAIR "data t = tensor:1,{2},UINT8,0"

static struct outcome run_text(const char *script)
{
    return RUNVX(write_text("t.gdf", script));
}

TEST(a_numbered_sequence_runs_to_its_end)
{
    write_text("in0", "ab");
    write_text("in1", "cd");
    write_text("t.gdf", PAIR ":read,in%d:write,out%d:compare,g%d");
    assert_exit(RUNVX("--update", "t.gdf"), 0);
    assert_file_text("g1", "cd");
    assert_file_text("out1", "cd");
    assert_contains(OUTPUT_OF(0, "t.gdf"), "MATCHED for 2 frame(s)");
    write_text("g2", "ef");
    assert_fails(RUNVX("t.gdf"), 1, "g2");
    write_text("in2", "efgh");
    assert_fails(RUNVX("t.gdf"), 2, "'in2' holds more than one tensor of {2} UINT8");
}

TEST(every_format_records_and_compares_all_frames)
{
    static const char *const goldens[] = {"g.raw", "g.dat", "g.npy"};
    for (size_t i = 0; i < ARRAY_COUNT(goldens); i++) {
        write_text("in", "abcdef");
        write_text("t.gdf", scratch_printf(PAIR ":read,in:compare,%s", goldens[i]));
        assert_exit(RUNVX("--update", "t.gdf"), 0);
        assert_contains(OUTPUT_OF(0, "t.gdf"), "MATCHED for 3 frame(s)");
        write_text("in", "--cdeX");
        assert_exit(RUNVX("-frames:1:2", "t.gdf"), 0);
        assert_fails(RUNVX("-frames:1:3", "t.gdf"), 1, "in frame 2: 1 of 2 element(s) differ");
        write_text("in", "abcd");
        assert_fails(RUNVX("t.gdf"), 1, "has more frames than the run, which compared 2 of 't'");
        write_text("in", "abcdefgh");
        assert_fails(RUNVX("t.gdf"), 1, "ends before frame 3 of 't'");

        assert_exit(run_text(scratch_printf(PAIR ":read,%s:write,out", goldens[i])), 0);
        assert_file_text("out", "abcdef");
        assert_exit(RUNVX("-frames:2:3", "t.gdf"), 0);
        assert_file_text("out", "ef");
        assert_fails(RUNVX("-frames:3:4", "t.gdf"), 2, "ends before frame 3");
    }
}

TEST(a_leading_axis_counts_the_frames)
{
    static const char *const names[] = {"float32", "fortran", "big-endian", "float64"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        copy_numpy_file(names[i]);
        assert_exit(run_text(scratch_printf(
                        "data t = tensor:2,{4,3},FLOAT32,0:read,%s.npy:write,o.npy", names[i])),
                    0);
        assert_same_file("o.npy", "float32.npy");
    }
    assert_fails(run_text("data t = tensor:1,{4},FLOAT32,0:read,float32.npy:write,o"), 2,
                 "holds float32 of shape (2, 3, 4), expected float32 of shape (4,)");
}

TEST(a_file_of_one_tensor_serves_every_frame)
{
    write_text("clip", "abab");
    write_text("one", "ab");
    assert_contains(output_of(run_text(PAIR ":read,clip:compare,one\n"
                                            "data w = tensor:1,{2},UINT8,0:read,one:write,out"),
                              0, __FILE__, __LINE__),
                    "MATCHED for 2 frame(s)");
    assert_file_text("out", "abab");
    assert_exit(RUNVX("-frames:1:2", "t.gdf"), 0);
    write_text("clip", "abaX");
    assert_fails(RUNVX("t.gdf"), 1, "in frame 1");
    assert_exit(RUNVX("--update", write_text("t.gdf", PAIR ":read,clip:compare,one")), 0);
    assert_file_text("one", "abaX");
}

TEST(a_later_launch_carries_on_seeks_and_reads_what_was_written)
{
    write_text("in", "abcdefgh");
    assert_exit(run_text(PAIR ":read,in:write,o.npy\n"
                              "set frames 1\ngraph launch\ngraph launch\n"
                              "set frames 3:4\ngraph launch\nset frames 1:2\ngraph launch\n"
                              "data u = tensor:1,{2},UINT8,0:read,o.npy:write,out\n"
                              "set frames 2\ngraph launch\n"),
                0);
    assert_file_text("out", "abcd");
    assert_exit(run_text(PAIR ":read,o.npy:write,out"), 0);
    assert_file_text("out", "abcdghcdefgh");
}

TEST(pipes_carry_frames)
{
    write_text("raw.gdf", PAIR ":read,-:write,-");
    struct outcome outcome = run_runvx((const char *[]){"raw.gdf", NULL}, "abcdef");
    assert_exit(outcome, 0);
    assert_string_equal(outcome.out, "abcdef");
    assert_fails(run_runvx((const char *[]){"raw.gdf", NULL}, "abc"), 2,
                 "has 3 bytes, expected 2 for each frame");

    write_text("to.gdf", PAIR ":read,-:write,-.npy");
    write_text("from.gdf", PAIR ":read,-.npy:write,-");
    const char *argv[] = {"sh", "-c", "\"$0\" to.gdf | \"$0\" from.gdf", build_path("bin/runvx"),
                          NULL};
    assert_string_equal(run_program(argv, "abcdef").out, "abcdef");
}

TEST(a_file_of_a_known_format_is_not_raw)
{
    static const char *const endings[] = {"png", "npz", "csv", "txt"};
    for (size_t i = 0; i < ARRAY_COUNT(endings); i++) {
        write_text(scratch_printf("a.%s", endings[i]), "1\n");
        assert_fails(run_text(scratch_printf(PAIR ":read,a.%s", endings[i])), 2, "cannot use");
        assert_fails(run_text(scratch_printf(PAIR ":init,a.%s", endings[i])), 2, "cannot use");
        assert_fails(run_text(scratch_printf(PAIR ":init,{1;2}:write,o.%s", endings[i])), 2,
                     "cannot use");
    }
    write_text("png.bin", "\x89PNG\r\n\x1a\n");
    assert_fails(run_text(PAIR ":read,png.bin:write,o"), 2, "is a PNG picture");
    write_text("lfs.npy", "version https://git-lfs.github.com/spec/v1\n");
    assert_fails(run_text(PAIR ":read,lfs.npy:write,o"), 2, "Git LFS");

    assert_exit(run_text(PAIR ":init,{97;98}:write,t.npy:write,t.dat"), 0);
    write_file("npy.bin", read_file("t.npy", NULL), 128 + 2);
    write_file("dat.bin", read_file("t.dat", NULL), 24 + 2);
    assert_exit(run_text(PAIR ":read,npy.bin:compare,dat.bin:write,out"), 0);
    assert_file_text("out", "ab");
    assert_fails(run_text("data t = tensor:1,{1},INT16,0:read,dat.bin:write,o"), 2,
                 "has the header of another tensor than {1} INT16");
}

static void write_double(const char *name, double number)
{
    char file[128 + sizeof number];
    (void)snprintf(file, sizeof file, "\x93NUMPY\1%c\x76%c%-117s\n", 0, 0,
                   "{'descr': '<f8', 'fortran_order': False, 'shape': (1,), }");
    memcpy(file + 128, &number, sizeof number);
    write_file(name, file, sizeof file);
}

#define TENTH "data t = tensor:1,{1},FLOAT32,0:read,tenth.npy"

TEST(float64_is_rounded_except_as_an_exact_golden)
{
    write_double("tenth.npy", 0.1);
    write_double("rounded.npy", 0.1F);
    write_double("huge.npy", 1e300);
    assert_exit(run_text(TENTH ":compare,rounded.npy"), 0);
    assert_fails(run_text(TENTH ":compare,tenth.npy"), 1,
                 "holds 0.10000000000000001, which is no FLOAT32; save the golden in that type");
    assert_exit(run_text(TENTH ":compare,tenth.npy,close{0;1e-7}"), 0);
    assert_fails(run_text("data t = tensor:1,{1},FLOAT32,0:init,{inf}:compare,huge.npy,maxerr=1"),
                 1, "which is no FLOAT32");
    assert_exit(run_text("data t = tensor:1,{1},FLOAT16,0:read,tenth.npy:write,half"), 0);
    assert_file_bytes("half", "\x66\x2E", 2);
}
