/*
 * let, def and read() in scripts: how they mix with the other statements, and where errors point.
 */
#include <string.h>

#include "cli/suite_kit.h"

/* One kind of graph serves most of these. */
#define INPUT   "data a = image:4,2,U008:read,in.raw\n"
#define NEXT    INPUT "let b = u8(a + 1)\n"
#define FRAME_0 "abcdefg\xff"
#define NEXT_0  "bcdefgh\xff"

static struct outcome run(const char *script)
{
    write_text("in.raw", FRAME_0);
    return RUNVX(write_text("t.gdf", script));
}

static void assert_writes(const char *script, const char *bytes)
{
    write_text("out.raw", "");
    assert_exit(run(script), 0);
    assert_file_text("out.raw", bytes);
}

TEST(a_let_writes_what_is_declared_and_makes_what_is_not)
{
    assert_writes(NEXT "write b out.raw", NEXT_0);
    assert_writes(INPUT "data b = image:4,2,U008:write,out.raw\nlet b = a + 1", NEXT_0);
    write_text("t.gdf", "let $2 = $1 + 1");
    assert_exit(RUNVX("t.gdf", "image:4,2,U008:read,in.raw", "image:4,2,U008:write,two.raw"), 0);
    assert_file_text("two.raw", NEXT_0);
}

TEST(a_script_as_people_save_it_gives_the_same)
{
    write_text("parts/next.gdf", "\xEF\xBB\xBF"
                                 "DEF next(v) # (\r\n\r\n\t# one \"more\r\n\tLet w = v + \\ \r\n"
                                 "\t\t1\r\n\tReturn\tu8(\r\n\t\tw # )\r\n\t)");
    assert_writes(INPUT "include parts/next.gdf\nlet\tb=next(a)\r\nwrite b out.raw", NEXT_0);
}

TEST(a_name_serves_every_statement)
{
    assert_exit(run(NEXT "data c = image:4,2,U008:write,out.raw\nnode not b c"), 0);
    assert_file_bytes("out.raw", BYTES("\x9d\x9c\x9b\x9a\x99\x98\x97\0"));
    assert_writes(NEXT "rename b c\nwrite c out.raw", NEXT_0);
    assert_writes(NEXT "data r = image-from-roi:b,rect{1;0;3;2}:write,out.raw", "cdgh");
    assert_writes(NEXT "write b out.raw\ndata d = delay:b,2", NEXT_0);
    assert_writes(NEXT "data d = delay:b,2\nwrite b out.raw", NEXT_0);
    assert_writes(NEXT "graph launch\nwrite b out.raw\nread a in.raw\ngraph launch", NEXT_0);
    assert_writes(NEXT "write b out.raw\ngraph save-and-reset g\ngraph launch g", NEXT_0);

    write_text("t.gdf", NEXT "view b window\ncompare b next.raw");
    assert_contains(OUTPUT_OF(0, "--update", "--view-dir", "views", "t.gdf"), "UPDATE:");
    assert_file_text("next.raw", NEXT_0);
    assert_true(file_exists("views"));
    assert_contains(OUTPUT_OF(0, "-disable-virtual", "t.gdf"),
                    "OK: image COMPARE MATCHED for 1 frame(s) of b\n");
    assert_contains(OUTPUT_OF(0, "test", "t.gdf"), "1 passed");
    write_text("next.raw", FRAME_0);
    assert_fails(RUNVX("t.gdf"), 1, "t.gdf:4:1: error: 'b' differs from 'next.raw' in frame 0");
}

TEST(a_param_is_a_constant_that_keeps_its_kind)
{
    write_text("in.raw", FRAME_0);
    write_text("t.gdf", "param step = -0x10\n" INPUT "let b = u8(a + step)\nwrite b out.raw");
    assert_exit(RUNVX("t.gdf", "--set", "step=+1"), 0);
    assert_file_text("out.raw", NEXT_0);

    /* 2^24 + 1 is no FLOAT32. */
    write_text("t.gdf", "param n = .5\nexpect n + 16777216 == 16777216");
    assert_exit(RUNVX("t.gdf", "--set", "n=1"), 0);
    write_text("t.gdf", "param n = 0\nexpect n + 16777216 == 16777216");
    assert_exit(RUNVX("t.gdf", "--set", "n=1"), 1);
    assert_exit(RUNVX("t.gdf", "--set", "n=1.0"), 0);
}

TEST(frame_is_the_number_of_the_frame_unless_the_script_has_its_own)
{
    write_text("t.gdf", "let n = s32(frame + 1)\nwrite n n.txt");
    assert_exit(RUNVX("-frames:3:6", "t.gdf"), 0);
    assert_file_text("n.txt", "4\n5\n6\n");
    write_text("t.gdf", "data frame = scalar:INT32,9\nlet n = s32(frame + 1)\nwrite n n.txt");
    assert_exit(RUNVX("-frames:2", "t.gdf"), 0);
    assert_file_text("n.txt", "10\n10\n");
    assert_writes(INPUT "let frame = a\nlet b = u8(frame + 1)\nwrite b out.raw", NEXT_0);
}

TEST(a_shell_takes_them_and_gives_another_try)
{
    write_text("in.raw", FRAME_0);
    struct outcome outcome = run_runvx(
        (const char *[]){"shell", NULL}, INPUT
        "let b = u8(a +\nlet b = u8(c + 1)\ndef next(v)\n  return u8(v + 1)\nlet b = next(\na)\n"
        "write b out.raw\ngraph launch\n");
    assert_fails(outcome, 2,
                 "<stdin>:2:11: error: the bracket is never closed\n<stdin>:3:12: error:");
    assert_file_text("out.raw", NEXT_0);
}

TEST(they_are_echoed_discarded_and_described)
{
    write_text("in.raw", FRAME_0);
    static const struct script_case cases[] = {
        {"-v t.gdf", INPUT "def f(v) # x\n  return v + 1\nlet b = u8(\n\tf(a))\nwrite b o.raw", 0,
         .out = ">>def f(v) return v + 1\n>>let b = u8( f(a))\n"},
        {"-discard-commands:def,let t.gdf", NOT "def f(v)\nlet w = ?\nreturn w\nlet c = (\n?)",
         .status = 0},
        {"shell", "help let", .out = "  let NAME[, NAME...] = EXPRESSION\n"},
    };
    RUN_CASES(cases);
}

TEST(an_error_has_its_line_and_caret_in_any_file)
{
    write_text("in.raw", FRAME_0);
    write_text("f.gdf", "\ndef f(v)\n\n\tlet w = (v +\r\n\t\t1 + unknown)\n\treturn w\n");
    write_text("t.gdf", INPUT "include f.gdf\nlet b = u8(1 +\n  f(a))\nwrite b out.raw");
    struct outcome outcome = RUNVX("check", "t.gdf");
    assert_fails(outcome, 2, "f.gdf:5:7: error: ");
    assert_contains(outcome.err, "\n    \t\t1 + unknown)\n    \t\t    ^\nt.gdf:4:3: note: ");
    assert_contains(outcome.out, "1 error(s)");

    assert_fails(run("data photo = image:4,2,U008\nlet b = phoot"), 2, "did you mean 'photo'?");
    assert_fails(run(INPUT "let edges = u8(a + 1)\nwrite egdes o.raw"), 2, "did you mean 'edges'?");
    assert_fails(run(INPUT "let b = a + 1\nwrite b o.raw"), 2, "t.gdf:3:7: error: ");
}

TEST(one_mistake_is_one_error)
{
    write_text("in.raw", FRAME_0);
    static const char *const mistakes[] = {
        "let b = u8(a + 1",
        "let b = u8(c)",
        "data b = image:4,2,U009",
        "let b = read(\"no.png\")",
        "param b = ?",
        "let b = u8($1)",
        "let b = read(\"a)",
        "def f(v)\npause\nlet b = f(a)",
    };
    for (size_t i = 0; i < ARRAY_COUNT(mistakes); i++) {
        write_text("t.gdf", scratch_printf(INPUT "%s\nlet d = u8(a + b)\nexpect count(d)\n"
                                                 "data e = image:4,2,U008\nnode not d e\n"
                                                 "write d out.raw",
                                           mistakes[i]));
        assert_contains(OUTPUT_OF(2, "check", "t.gdf"), " 1 error(s)");
    }
}

TEST(what_the_other_statements_refuse_is_named)
{
    write_text("in.raw", FRAME_0);
    static const struct script_case cases[] = {
        {NULL, NEXT "data b = image:4,2,U008", 2,
         .err =
             "t.gdf:3:6: error: 'b' is already declared\nt.gdf:2:5: note: 'b' was declared here\n"},
        {NULL, NEXT "param b = 1", 2,
         .err =
             "t.gdf:3:7: error: 'b' is already declared\nt.gdf:2:5: note: 'b' was declared here\n"},
        {NULL, "param n = 1\ngraph reset\nlet n = 2", 2,
         .err =
             "t.gdf:3:5: error: 'n' is already declared\nt.gdf:1:7: note: 'n' was declared here\n"},
        {NULL, NEXT "read b in.raw", 2,
         .err = "t.gdf:3:1: error: cannot read 'b', which a let computes\n"},
        {NULL, INPUT "let $2 = a", 2,
         .err =
             "t.gdf:2:5: error: '$2' was not given; describe it on the command line, after the script\n"},
        {NULL, "return 1", 2,
         .err =
             "t.gdf:1:1: error: this return ends no def; it belongs after 'def NAME(A, B)' and its let lines\n"},
        {NULL, NOT "graph launch\nlet c = u8(a + 1)", 2,
         .err =
             "t.gdf:5:1: error: this let never runs, because no launch of its graph follows it\n"},
    };
    RUN_CASES(cases);
}

TEST(an_input_that_nothing_fills_is_seen_through_lets)
{
    write_text("zeros.raw", "\1\1\1\1\1\1\1\1");
    const char *empty = "data a = image:4,2,U008\nlet c = a\nlet b = u8(c + 1)\n";
    assert_fails(run(scratch_printf("%scompare b zeros.raw", empty)), 2,
                 "error: nothing fills 'a' before this let reads it;");
    assert_fails(run("data a = image:4,2,U008\nexpect count(a) == 0"), 2,
                 "error: nothing fills 'a' before this expect reads it;");
    assert_fails(run("data a = image:4,2,NV12\nexpect count(a.y) == 0"), 2, "nothing fills 'a'");
    assert_fails(run(NEXT "compare b zeros.raw\ngraph save-and-reset g\nexpect 1\ngraph launch"), 2,
                 "'b' is compared, but nothing that runs fills it");

    assert_fails(run(NEXT "graph save-and-reset g\nexpect sum(b) == 0"), 2, "nothing fills 'b'");

    assert_fails(run(INPUT "data d = delay:a,2\nexpect count(d[-1]) == 0"), 2,
                 "nothing fills 'd[-1]'");
    assert_fails(run("data p = pyramid:2,half,8,4,U008\nexpect count(p[1]) == 0"), 2,
                 "nothing fills 'p[1]'");

    write_text("t.gdf", INPUT "data p = pyramid:2,half,4,2,U008\nlet p = gaussian_pyramid(a)\n"
                              "data d = delay:a,2\nnode not a d[0]\ngraph auto-age d\n"
                              "expect count(p[1]) + count(d[-1])");
    assert_contains(OUTPUT_OF(0, "check", "t.gdf"), " 0 error(s)");
    write_text("t.gdf", INPUT "let t = table(256, i, u8(i))\nlet m = threshold(u8(t[a]), 9)\n"
                              "let b = u8(m + previous(b))\ncompare b zeros.raw");
    assert_contains(OUTPUT_OF(0, "check", "t.gdf"), " 0 error(s)");
}

TEST(each_let_shows_by_its_name_and_line)
{
    write_text("in.raw", FRAME_0);
    write_text("parts/c.gdf", "\nlet c = not(b)\n");
    write_text("t.gdf", NEXT "include parts/c.gdf\nwrite c out.raw");
    const char *outputs[] = {OUTPUT_OF(0, "explain", "t.gdf"),
                             OUTPUT_OF(0, "explain", "--dot", "t.gdf"),
                             OUTPUT_OF(0, "-dump-profile", "--record-trace", "t.trace", "t.gdf"),
                             read_file("t.trace", NULL)};
    for (size_t i = 0; i < ARRAY_COUNT(outputs); i++) {
        assert_contains(outputs[i], "let b (line 2)");
        assert_contains(outputs[i], "let c (c.gdf line 2): not");
    }

    write_text("t.gdf", "# moved\n" NEXT "include parts/c.gdf\nwrite c out.raw");
    assert_exit(RUNVX("--check-trace", "t.trace", "t.gdf"), 0);
    write_text("in.raw", NEXT_0);
    assert_fails(RUNVX("--check-trace", "t.trace", "t.gdf"), 1,
                 "frame 0: let b (line 3): output 'b' is the first that differs from the trace");
}

TEST(a_value_inside_a_let_has_one_word_in_a_trace)
{
    write_text("in.raw", FRAME_0);
    write_text("t.gdf", INPUT "let c = not(u8(a + # \"\n 1))\nwrite c out.raw");
    assert_exit(RUNVX("--record-trace", "t.trace", "t.gdf"), 0);
    assert_contains(OUTPUT_OF(0, "--check-trace", "t.trace", "t.gdf"),
                    "MATCHED for 2 node output(s)");
}

TEST(the_frame_before_is_no_output_and_advances_once_a_frame)
{
    write_text("in.raw", "\1\1\1\1\1\1\1\2\3\3\3\3\3\3\3\4\5\5\5\5\5\5\5\6");
    write_text("t.gdf", INPUT "let total = u8(previous(total) + a)\nwrite total out.raw");
    assert_contains(OUTPUT_OF(0, "--against", "0", "--record-trace", "t.trace", "t.gdf"),
                    "against MATCHED for 3 node output(s)");
    assert_file_text("out.raw", "\1\1\1\1\1\1\1\2\4\4\4\4\4\4\4\6\11\11\11\11\11\11\11\14");
    assert_exit(RUNVX("--check-trace", "t.trace", "t.gdf"), 0);
}

TEST(the_colour_of_a_clip_passes_through_lets)
{
    write_text("in.y4m", "YUV4MPEG2 W2 H1 C444 XMATRIX=BT2020\nFRAME\nabcdefFRAME\nghijkl");
    assert_exit(run("let a = read(\"in.y4m\")\nlet wide = previous(a) + 1\nlet b = u8(wide)\n"
                    "write b out.y4m"),
                0);
    assert_contains(read_file("out.y4m", NULL), "XMATRIX=BT2020\nFRAME\n\1\1\1\1\1\1FRAME\nbcdefg");
}

TEST(the_nodes_of_lets_are_counted)
{
    struct text script = {0};
    text_printf(&script, IMAGES "def f(v) = not(not(not(not(v))))\ndef g(v) = f(f(f(f(v))))\n");
    for (int i = 0; i < 4100; i++)
        text_printf(&script, "let c%d = g(a)\n%s", i, i % 10 ? "" : "graph reset\n");
    write_text("t.gdf", text_string(&script));
    text_free(&script);
    assert_fails(RUNVX("check", "t.gdf"), 2, "error: the script has more than 65536 nodes");
}

TEST(another_graph_assumes_nothing_of_what_a_let_would_have_written)
{
    write_text("out.raw", "");
    assert_exit(run(INPUT "let high = u8(a // 2 + 100)\ngraph save-and-reset unused\n"
                          "let b = u8(high < 50 ? 65 : 66)\nwrite b out.raw"),
                0);
    assert_file_text("out.raw", "AAAAAAAA");
}

TEST(a_border_stays_with_a_declared_name_and_with_the_frame_before)
{
    assert_writes(INPUT "data m = image:4,2,U008\nlet m = border(a, MIRROR)\n"
                        "let b = m[2, 0]\nwrite b out.raw",
                  "cdcbg\xffgf");
    assert_writes(INPUT "let b = u8(previous(border(a, CONSTANT, 1))[2, 0] + 48)\nwrite b out.raw",
                  "00110011");
}

TEST(a_name_finds_its_own_past_to_be_a_colour_or_a_table)
{
    write_text("in.raw", "abc");
    write_text("t.gdf",
               "data a = image:1,1,U008:read,in.raw\n"
               "let trail = u8(rgb(a, max(previous(trail).r, 45), max(previous(trail).g, 45)))\n"
               "let counts = table(2, i, u8(previous(counts)[i] + i + 1))\n"
               "expect counts[1] == 2 * (frame + 1) && !previous(1) == (frame == 0)\n"
               "write trail out.raw");
    assert_exit(RUNVX("t.gdf"), 0);
    assert_file_text("out.raw", "a--ba-cba");
}
