/* runvx.ini. */
#include <string.h>

#include "cli/suite_kit.h"

#define FIFTY "12345678901234567890123456789012345678901234567890"

TEST(cases_run_one_script_with_their_own_objects_and_options)
{
    write_text("src/not.gdf", "node not $1 $2\n");
    write_text("t/in.raw", "AAAAAAAABBBBBBBB");
    write_text("t/my out.raw", "\xbe\xbe\xbe\xbe\xbe\xbe\xbe\xbe????????");
    write_text("t/parts/a.gdf", "nod");
    write_text("t/b-part.gdf", "nod");
    const char *common = "script = ../src/not.gdf\nobjects = image:4,2,U008:READ,in.raw\n"
                         "objects = \"image:4,2,U008:COMPARE,my out.raw\"\n";
    write_text("t/runvx.ini", scratch_printf("included = ./parts/ *-part.gdf\n[case one]\n%s"
                                             "options = -frames:1\n[case all]\n%s",
                                             common, common));
    const char *names = "t/runvx.ini[all]\nt/runvx.ini[one]\n";
    assert_string_equal(OUTPUT_OF(0, "test", "--list", "t"), names);
    assert_string_equal(OUTPUT_OF(0, "test", "--list", "src", "t"), names);

    assert_contains(OUTPUT_OF(1, "test", "t"), "FAIL t/runvx.ini[all]\n");
    assert_contains(OUTPUT_OF(0, "test", "--filter", "[one]"), "1 passed");
    assert_contains(OUTPUT_OF(1, "test", "-frames:2"), "0 passed, 2 failed");
}

TEST(a_case_checks_a_trace_beside_its_file)
{
    write_text("t/t.gdf", NOT);
    write_text("t/runvx.ini", "[case a]\nscript = t.gdf\noptions = --check-trace t.trace\n");
    assert_exit(RUNVX("--record-trace", "t/t.trace", "t/t.gdf"), 0);
    assert_contains(OUTPUT_OF(0, "test"), "1 passed");
    write_text("t/t.gdf", NOT "init a ones.raw\n");
    write_text("t/ones.raw", "11111111");
    assert_contains(OUTPUT_OF(1, "test", "--report", "r"), "1 failed");

    write_text("u.gdf", NOT);
    assert_fails(RUNVX("test", "--record-trace", "all.trace"), 2,
                 "a trace is of one test, and there are 2");
}

TEST(a_flag_beats_the_environment_which_beats_the_file)
{
    write_text("runvx.ini", "[runvx]\ndevice = from the file\n");
    write_text("deep/t.gdf", NOT);
    scratch_setenv("RUNVX_DEVICE", NULL);
    assert_contains(RUNVX("deep/t.gdf").err, "'from the file'");
    assert_contains(RUNVX("test").out, "'from the file'");
    scratch_setenv("RUNVX_DEVICE", "from the environment");
    assert_contains(RUNVX("deep/t.gdf").err, "'from the environment'");
    assert_contains(RUNVX("test").out, "'from the environment'");
    assert_contains(RUNVX("--device=from a flag", "deep/t.gdf").err, "'from a flag'");
    assert_contains(RUNVX("--device=from a flag", "test").out, "'from a flag'");
}

TEST(the_cache_is_where_it_is_asked_to_be)
{
    write_text("t/runvx.ini", "cache = kept/here\n");
    write_text("t/t.gdf", NOT);
    scratch_setenv("RUNVX_CACHE_DIR", temp_path("own"));
    assert_exit(RUNVX("t/t.gdf"), 0);
    assert_true(file_exists("own") && !file_exists("t/kept"));
    scratch_setenv("RUNVX_CACHE_DIR", NULL);
    assert_exit(RUNVX("test"), 0);
    assert_true(file_exists("t/kept/here"));
}

TEST(a_default_tolerance_reaches_only_its_own_scripts)
{
    const char *script = NOT "compare b ../golden.raw\n";
    write_text("golden.raw", "\xfe\xff\xff\xff\xff\xff\xff\xff");
    write_text("runvx.ini", "tolerance = err{-1;1}\n");
    write_text("a/t.gdf", script);
    write_text("nearer/runvx.ini", "");
    write_text("nearer/t.gdf", script);
    write_text("repository/.git", "");
    write_text("repository/t.gdf", script);
    assert_exit(RUNVX("a/t.gdf"), 0);
    assert_exit(RUNVX("nearer/t.gdf"), 1);
    assert_exit(RUNVX("repository/t.gdf"), 1);
    assert_contains(OUTPUT_OF(1, "test", "--jobs", "1", "--json", "r"), "1 passed, 2 failed");
    assert_string_equal(json_at("r", "tests/0/default_tolerance"), "err{-1;1}");
}

TEST(files_are_read_as_people_save_them)
{
    static const char *const files[] = {
        "\xef\xbb\xbf[case " FIFTY " x]\r\nscript = t.gdf\r\ntimeout=5\r\n",
        "timeout = 5\n\f[case " FIFTY " x]\n\vscript = t.gdf\n",
        "; old Mac\r[case " FIFTY " x]\rscript: t.gdf\r",
        "# " FIFTY FIFTY FIFTY FIFTY FIFTY "\n[runvx]\n\t[ Case  " FIFTY " x ] ; note\n"
        "    timeout = 5 ; note\n    SCRIPT = \"t.gdf\" # note",
    };
    write_text("t.gdf", NOT);
    for (size_t i = 0; i < ARRAY_COUNT(files); i++) {
        write_text("runvx.ini", files[i]);
        assert_string_equal(OUTPUT_OF(0, "test", "--list"), "runvx.ini[" FIFTY " x]\n");
    }
}

TEST(a_semicolon_in_quotes_starts_no_comment)
{
    write_text("a ;b.gdf", NOT);
    write_text("runvx.ini", "[case a ;b]\nscript = \"a ;b.gdf\" ; a \"note");
    assert_string_equal(OUTPUT_OF(0, "test", "--list"), "runvx.ini[a ;b]\n");
}

TEST(a_key_ends_at_its_first_colon_or_equals_sign)
{
    write_text("a=b:c.gdf", NOT);
    write_text("runvx.ini", "[case a]\nscript\t: a=b:c.gdf \t\n[case b]\nscript=a=b:c.gdf");
    assert_string_equal(OUTPUT_OF(0, "test", "--list"), "runvx.ini[a]\nrunvx.ini[b]\n");
}

TEST(a_mistake_is_an_error_with_its_line)
{
    static const char *const rows[][2] = {
        {"\n\ndevise = cpu", "3: error: unknown key 'devise'; did you mean 'device'?"},
        {"[tests]", "1: error: expected [runvx] or [case NAME], alone on its line"},
        {"[case ]", "1: error: expected [runvx] or [case NAME], alone on its line"},
        {"[case a\nscript = t.gdf", "1: error: expected [runvx] or [case NAME], alone on its line"},
        {"[case a]\nscript = t.gdf\n[case b]", "3: error: the case 'b' has no script"},
        {"device = ; none", "1: error: 'device' has no value"},
        {"devise = cpu\ntimeout = 0", "2: error: the time-out is '0'"},
        {"[runvx] device = cpu", "1: error: expected [runvx] or [case NAME], alone on its line"},
        {"device = cpu\n  gpu", "2: error: expected KEY = VALUE"},
        {"device = cpu\ndevice = gpu", "2: error: 'device' is given twice in this section"},
        {"device =", "1: error: 'device' has no value"},
        {"device = \"cpu", "1:1: error: the quote is never closed"},
        {"timeout = 1,5", "1: error: the time-out is '1,5'"},
        {"tolerance = err{1;-1}", "1: error: err{1;-1} allows nothing"},
        {"script = t.gdf", "1: error: 'script' belongs under a [case NAME]"},
        {"[case a]\ncache = c", "2: error: 'cache' belongs under [runvx]"},
        {"[case a]\n[case b]\nscript = t.gdf", "1: error: the case 'a' has no script"},
        {"[case a]\nscript = u.gdf", "2: error: cannot open 'u.gdf': No such file or directory"},
        {"[case a]\nscript = t.gdf\n[case a]", "3: error: there is a case 'a' on line 1 already"},
        {"[case a]\nscript = t.gdf\noptions = --jobs 2",
         "3: error: --jobs cannot be among a case's options"},
        {"[case a]\nscript = t.gdf\noptions = --update",
         "3: error: --update cannot be among a case's options"},
        {"[case a]\nscript = t.gdf\noptions = --against 0\noptions = --against 1",
         "4: error: --against is given twice, as '0' and '1'; a run takes one"},
        {"[case a]\nscript = t.gdf\noptions = -frames 2", "3: error: -frames needs a value"},
    };
    write_text("t.gdf", NOT);
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_text("runvx.ini", rows[i][0]);
        assert_fails(RUNVX("test"), 2, scratch_printf("runvx.ini:%s", rows[i][1]));
    }
    write_text("runvx.ini", "timeout = 1,5");
    assert_exit(RUNVX("t.gdf"), 2);
}

/* The object is at the very end, where a line that was cut would lose it. */
TEST(a_line_may_have_65536_bytes)
{
    static const char format[] = "[case a]\nscript = t.gdf\nobjects =%*s\n";
    const int room = 65536 - strlen("objects =");
    write_text("t.gdf", "data a = image:4,4,U008\nnode not a $1\n");
    write_text("runvx.ini", scratch_printf(format, room, "image:4,4,U008"));
    assert_exit(RUNVX("test"), 0);
    write_text("runvx.ini", scratch_printf(format, room + 1, "image:4,4,U008"));
    assert_contains(RUNVX("test").err, "runvx.ini:3: error: the line is longer than 65536 bytes");
}
