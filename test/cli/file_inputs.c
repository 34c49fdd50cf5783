/* read("file") in expressions. None of these scripts has a node, so nothing is compiled. */
#include "cli/suite_kit.h"

#define GREY(pixels) "P5 2 2 255\n" pixels

static struct outcome run(const char *script)
{
    write_text("t/t.gdf", script);
    return RUNVX("t/t.gdf");
}

TEST(size_and_format_come_from_the_file)
{
    static const char *const rows[][3] = {
        {GREY("abcd"), "", "abcd"},
        {GREY("abcd"), ", RGB2", "aaabbbcccddd"},
        {"P6 1 2 255\nabcdef", "", "abcdef"},
        {"P5 2 1 65535\nabcd", "", "badc"},
        {"P6 1 1 65535\nabcdef", "", "badcfe"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_text("t/in.pnm", rows[i][0]);
        assert_exit(run(scratch_printf("let a = read(\"in.pnm\"%s)\nwrite a out.raw", rows[i][1])),
                    0);
        assert_file_text("t/out.raw", rows[i][2]);
    }
}

TEST(it_is_compared_by_the_name_of_its_let)
{
    write_text("t/in.pgm", GREY("abcd"));
    write_text("t/golden.raw", "abcd");
    struct outcome outcome = run("let photo = read(\"in.pgm\")\ncompare photo golden.raw");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "OK: image COMPARE MATCHED for 1 frame(s) of photo\n");
    assert_contains(OUTPUT_OF(0, "test"), "1 passed");
    write_text("t/golden.raw", "abcdabcd");
    assert_exit(RUNVX("t/t.gdf"), 1);
}

TEST(a_sequence_or_a_clip_gives_the_frames)
{
    write_text("t/in-0.pgm", GREY("abcd"));
    write_text("t/in-1.pgm", GREY("efgh"));
    assert_exit(run("let a = read(\"in-%d.pgm\")\nwrite a out.raw"), 0);
    assert_file_text("t/out.raw", "abcdefgh");
    ffmpeg("-i t/in-%d.pgm -c:v ffv1 t/in.mkv");
    assert_exit(run("let a = read(\"in.mkv\")\nwrite a again.raw"), 0);
    assert_file_text("t/again.raw", "abcdefgh");

    write_text("t/late-7.pgm", GREY("ijkl"));
    assert_exit(run("let a = read(\"late-%d.pgm\")\nset frames 7:8\nwrite a out.raw"), 0);
    assert_file_text("t/out.raw", "ijkl");

    write_text("t/in.y4m", "YUV4MPEG2 W2 H2 C420 XMATRIX=BT2020\nFRAME\nabcdefFRAME\nghijkl");
    assert_exit(run("let a = read(\"in.y4m\")\nwrite a out.y4m"), 0);
    assert_contains(read_file("t/out.y4m", NULL), "XMATRIX=BT2020\nFRAME\nabcdefFRAME\nghijkl");
}

TEST(an_npy_file_is_a_tensor_unless_a_format_is_given)
{
    static const char *const rows[][2] = {
        {"int16", "3,{4,3,2},INT16"}, {"float64", "3,{4,3,2},FLOAT32"}, {"scalar", "1,{1},INT32"}};
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        copy_file(numpy_file(rows[i][0]), scratch_printf("t/%s.npy", rows[i][0]));
        assert_exit(run(scratch_printf("let t = read(\"%s.npy\")\nwrite t t.dat", rows[i][0])), 0);
        assert_exit(run(scratch_printf("data t = tensor:%s,0:read,t.dat:compare,%s.npy", rows[i][1],
                                       rows[i][0])),
                    0);
    }
    copy_file(numpy_file("uint8"), "t/uint8.npy");
    assert_exit(run("let a = read(\"uint8.npy\", RGBA)\nwrite a %d-%dx%d.pam"), 0);
    assert_true(file_exists("t/0-3x2.pam"));
    assert_fails(run("let a = read(\"uint8.npy\", U008)\nwrite a a.raw"), 2,
                 "holds uint8 of shape (2, 3, 4), expected uint8 of shape (2, 3)");
}

TEST(a_param_names_the_file)
{
    write_text("t/a, \"b\" %d.pgm", GREY("abcd"));
    write_text("t/t.gdf", "param in = \"x\"\nlet a = read(\"${in}.pgm\")\nwrite a out.raw");
    assert_exit(RUNVX("t/t.gdf", "--set", "in=a, \"b\" %d"), 0);
    assert_file_text("t/out.raw", "abcd");

    write_text("t/e\\\"-0.pgm", GREY("efgh"));
    write_text("t/t.gdf", "param in = \"x\"\nlet a = read(in)\nwrite a out.raw");
    assert_exit(RUNVX("t/t.gdf", "--set", "in=e\\\"-%d.pgm"), 0);
    assert_file_text("t/out.raw", "efgh");
}

TEST(a_file_that_tells_no_size_is_refused)
{
    write_text("t/in.raw", "abcd");
    write_text("t/in.pgm", GREY("abcd"));
    write_text("t/deep.pam", "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 65535\nTUPLTYPE RGB_ALPHA\n"
                             "ENDHDR\nabcdefgh");
    copy_file(numpy_file("vector"), "t/vector.npy");
    static const char *const rows[][2] = {
        {"\"in.raw\"",
         "read() cannot tell the size of 't/in.raw', which is raw or a pipe; declare it with: data NAME = image:W,H,FORMAT:read,FILE\n"},
        {"\"-.png\"", "read() cannot tell the size of '-.png', which is raw or a pipe;"},
        {"\"no.png\"", "cannot open 't/no.png': No such file or directory\n"},
        {"\"no.npy\"", "cannot open 't/no.npy': No such file or directory\n"},
        {"\"\"", "read() needs the name of a file\n"},
        {"\"in.pgm\", VIRT", "no file holds a VIRT image\n"},
        {"\"deep.pam\"", "no image format holds the 16-bit RGBA of 't/deep.pam'; choose one"},
        {"\"vector.npy\", U008", "'t/vector.npy' holds uint8 of shape (3,), which no image can\n"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        struct outcome outcome =
            run(scratch_printf("\nlet a = read(%s)\nwrite a o.raw", rows[i][0]));
        assert_fails(outcome, 2, rows[i][1]);
        assert_contains(outcome.err, "t/t.gdf:2:");
    }
}

TEST(the_ledger_guards_the_file)
{
    write_text("t/in.pgm", GREY("abcd"));
    assert_fails(run("let a = read(\"in.pgm\")\nwrite a in.pgm"), 2, "in.pgm");

    write_text("t/writer.gdf", NOT "write b in.pgm");
    static const char *const readers[] = {
        "let a = read(\"in.pgm\")",
        "param in = \"in.pgm\"\nlet a = read(in)",
        "param in = \"in\"\ndef load() = read(\"${in}.pgm\")\nlet a = load()",
    };
    for (size_t i = 0; i < ARRAY_COUNT(readers); i++) {
        write_text("t/t.gdf", scratch_printf("%s\nwrite a out.raw", readers[i]));
        assert_contains(OUTPUT_OF(2, "test", "--filter", "writer"), "t/t.gdf");
        assert_file_text("t/in.pgm", GREY("abcd"));
    }
}
