/* Every test that was asked for runs. */
#include <unistd.h>

#include "cli/suite_kit.h"

static void make_link(const char *name, const char *to)
{
    assert_int_equal(symlink(to, temp_path(name)), 0);
}

TEST(every_filter_counts)
{
    for (int name = 'a'; name <= 'c'; name++)
        write_text(scratch_printf("%c.gdf", name), NOT);
    assert_listed("a.gdf\nc.gdf\n", "--filter", "c.", "--filter", "a*", "--filter", "a.");
    assert_listed("c.gdf\n", "--filter", "c.", "--filter", "a*", "--shard", "2/2");
    assert_fails(RUNVX("test", "--filter", "z", "--filter", "a"), 2, "no test's name matches 'z'");
    assert_fails(RUNVX("test", "--filter", "a", "--filter", "z"), 2, "no test's name matches 'z'");
}

TEST(a_nearer_file_hides_no_case_of_one_above)
{
    write_text("t/sub/p.gdf", NOT);
    write_text("t/sub/p.script", NOT);
    write_text("t/q.gdf", NOT);
    write_text("t/sub/runvx.ini", "[case near]\nscript = p.gdf\n");
    write_text("t/runvx.ini", "[case far]\nscript = sub/p.gdf\n[case other]\nscript = q.gdf\n"
                              "[case ending]\nscript = sub/p.script\n");
    assert_listed("t/runvx.ini[ending]\nt/runvx.ini[far]\nt/sub/runvx.ini[near]\n", "t/sub");
    assert_listed("t/runvx.ini[far]\nt/sub/runvx.ini[near]\n", "t/sub/p.gdf");
    assert_listed("t/sub/runvx.ini[near]\n", "t/sub/runvx.ini");
    assert_contains(run_shell_script("cd t/sub && \"$@\" test --list").out, "/t/runvx.ini[far]\n");
}

TEST(a_script_runs_as_its_cases_wherever_in_the_project_they_are)
{
    write_text("src/p.gdf", NOT);
    write_text("src/q.gdf", NOT);
    write_text("tests/deep/runvx.ini", "[case p]\nscript = ../../src/p.gdf\n");
    assert_listed("src/q.gdf\ntests/deep/runvx.ini[p]\n", ".");
    assert_listed("src/q.gdf\ntests/deep/runvx.ini[p]\n", "src");
    assert_listed("tests/deep/runvx.ini[p]\n", "src/p.gdf");

    write_text(".git", "");
    assert_contains(run_shell_script("cd src && \"$@\" test --list p.gdf").out,
                    "/tests/deep/runvx.ini[p]\n");
    write_text("src/.git", "");
    assert_listed("src/p.gdf\n", "src/p.gdf");
}

TEST(a_mistake_in_a_distant_file_counts_if_it_has_a_case_of_ours)
{
    write_text("src/p.gdf", NOT);
    write_text("tests/runvx.ini", "devise = 0\n[case a]\nscript = gone.gdf\n");
    assert_listed("src/p.gdf\n", "src");
    write_text("tests/runvx.ini", "devise = 0\n[case a]\nscript = ../src/p.gdf\n");
    assert_fails(RUNVX("test", "src"), 2, "tests/runvx.ini:1: error: unknown key 'devise'");
    write_text("tests/runvx.ini", "[csae a]\nscript = ../src/p.gdf\n");
    assert_fails(RUNVX("test", "src"), 2, "tests/runvx.ini:1: error: expected [runvx] or");
    write_text("tests/runvx.ini", "[case a]\nscript = ../src/gone.gdf\n");
    assert_fails(RUNVX("test", "src"), 2,
                 "runvx.ini:2: error: cannot open 'tests/../src/gone.gdf'");
}

TEST(a_script_that_is_named_runs_although_it_is_included)
{
    write_text("runvx.ini", "included = b.gdf\n");
    write_text("a.gdf", NOT);
    write_text("b.gdf", NOT);
    assert_listed("a.gdf\n", ".");
    assert_listed("a.gdf\nb.gdf\n", ".", "b.gdf");
}

TEST(an_entry_of_included_that_matches_nothing_is_named)
{
    write_text("t[1]/a.gdf", NOT);
    write_text("t[1]/parts/b.gdf", NOT);
    write_text("t[1]/runvx.ini", "included = p*/ \"parts *.gdf\"\n");
    struct outcome outcome = RUNVX("test", "--list");
    assert_string_equal(outcome.out, "t[1]/a.gdf\n");
    assert_string_equal(
        outcome.err,
        "t[1]/runvx.ini:1: warning: 'included' has 'parts *.gdf', which matches nothing\n");
}

TEST(every_path_must_yield_a_test)
{
    write_text("a.gdf", NOT);
    write_text("parts/b.gdf", NOT);
    write_text("data/in.raw", "");
    write_text("runvx.ini", "included = parts\n");
    static const char *const paths[] = {"parts", "data", "runvx.ini"};
    for (size_t i = 0; i < ARRAY_COUNT(paths); i++)
        assert_fails(RUNVX("test", "a.gdf", paths[i]), 2,
                     scratch_printf("no tests found in '%s'", paths[i]));
    assert_listed("a.gdf\n", ".", "a.gdf", ".");
}

TEST(a_link_that_leads_nowhere_is_an_error)
{
    static const char *const links[][2] = {
        {"t/more", "../moved"}, {"t/v1.2", "../moved"}, {"t/b.gdf", "moved.gdf"}, {"t/me", "me"}};
    write_text("t/a.gdf", NOT);
    for (size_t i = 0; i < ARRAY_COUNT(links); i++) {
        make_link(links[i][0], links[i][1]);
        assert_fails(RUNVX("test", "t"), 2,
                     scratch_printf("the link '%s' leads nowhere", links[i][0]));
        assert_int_equal(unlink(temp_path(links[i][0])), 0);
    }

    make_link("t/out", "../build");
    write_text("runvx.ini", "included = t/out\n");
    assert_listed("t/a.gdf\n", "t");
    assert_fails(RUNVX("test", "t/a.gdf", "t/out"), 2, "the link 't/out' leads nowhere");

    make_link("t/runvx.ini", "../moved.ini");
    assert_fails(RUNVX("test", "t/a.gdf"), 2, "cannot open 't/runvx.ini'");
    assert_fails(RUNVX("t/a.gdf"), 2, "cannot open 't/runvx.ini'");
}

TEST(cases_are_not_lost_to_a_capital_letter)
{
    write_text("a.gdf", NOT);
    write_text("Runvx.INI", "[case a]\nscript = a.gdf\n");
    assert_fails(RUNVX("test"), 2, "'./Runvx.INI' would not be read; name it runvx.ini");
}

TEST(a_submodule_is_searched_unless_it_is_included)
{
    write_five();
    write_text(".git/HEAD", "");
    write_text("t.gdf", PASSES);
    write_text("tools/vendor/.git", "");
    write_text("tools/vendor/broken.gdf", "nod");
    assert_string_equal(OUTPUT_OF(0, "test", "--list"), "t.gdf\ntools/vendor/broken.gdf\n");
    write_text("gone.txt", "5");
    assert_string_equal(OUTPUT_OF(0, "test", "--unused", "t.gdf"), "gone.txt\n");
    write_text("runvx.ini", "[runvx]\nincluded = tools\n");
    assert_string_equal(OUTPUT_OF(0, "test", "--list"), "t.gdf\n");
}
