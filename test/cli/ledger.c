/* The ledger: nothing replaces a file that a run or a suite depends on, or writes one twice. */
#include <string.h>
#include <unistd.h>

#include "cli/suite_kit.h"

#define X "data x = image:2,1,U008:read,in\n"
#define Y "data y = image:2,1,U008:read,other\n"

static void write_inputs(void)
{
    write_text("in", "aabb");
    write_text("other", "yyzz");
}

TEST(an_output_may_not_name_what_the_run_reads)
{
    static const char *const rows[][2] = {
        {X "write x in", "the output 'in' would replace the input 'in'"},
        {X "write x sub/../in", "would replace the input 'in'"},
        {X "write x soft", "would replace the input 'in'"},
        {X "write x hard", "would replace the input 'in'"},
        {X "write x sub/up/in", "would replace the input 'in'"},
        {X "compare x in checksum-save-instead-of-test", "would replace the input 'in'"},
        {X "write x t.gdf", "would replace the script 't.gdf'"},
        {X "write x late\ngraph launch\ninclude late", "would replace the script"},
        {X "write x other.gdf", "'other.gdf' is a script's name"},
        {X "write x sub/runvx.ini", "'sub/runvx.ini' is the settings' name"},
        {"data x = image:2,1,U008:read,deep%d/f:write,in\nset frames 1", "the input 'deep%d/f'"},
        {X "compare x new/g\nwrite x new//sub/.././g", "would replace the golden 'new/g'"},
        {X "write x first\ngraph launch\nwrite x in\ngraph launch", "would replace the input"},
        {X "write x f%d\ndata y = image:2,1,U008:read,f1", "the output 'f1' would replace"},
        {"data x = image:2,1,U008:read,f%d:write,f1\nset frames 1", "replace the input 'f%d'"},
        {"data x = image:2,1,U008:read,f%d:write,f7\nset frames 1", "replace the input 'f%d'"},
        {"data x = image:2,1,U008:read,late%d,frames{2}:write,late3", "the input 'late%d'"},
        {"data x = image:2,1,U008:read,link%d:write,in\nset frames 1", "the input 'link%d'"},
        {"data t = tensor:1,{8},UINT8,0:init,@repeat~2~in:write,in", "would replace the input"},
        {X "write x runvx.ini", "the output 'runvx.ini' would replace the settings 'runvx.ini'"},
        {"data x = image:2,1,U008:init,in:write,in", "would replace the input 'in'"},
        {"data x = image:2,1,U008:init,{0}:compare,f0:write,f0\nset compare off",
         "the golden 'f0'"},
        {"data x = array:COORDINATES2D,1:init,{}:compare,f0,log{f0}",
         "would replace the golden 'f0'"},
        {"data p = pyramid:2,half,2,2,U008:write,f%d\ndata x = image:2,1,U008:read,f1", "'f1'"},
    };
    write_text("in", "aabb");
    write_text("f0", "00");
    write_text("f1", "1111");
    write_text("late", "");
    write_text("sub/file", "");
    write_text("runvx.ini", "[runvx]");
    write_text("link0", "00");
    assert_int_equal(symlink("in", temp_path("link5")), 0);
    write_text("deep0/f", "00");
    write_text("deep5/other", "");
    assert_int_equal(symlink("../in", temp_path("deep5/f")), 0);
    assert_int_equal(symlink("in", temp_path("soft")), 0);
    assert_int_equal(symlink("..", temp_path("sub/up")), 0);
    assert_int_equal(link(temp_path("in"), temp_path("hard")), 0);
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_script(rows[i][0]);
        assert_run_refused("file", rows[i][1]);
    }
    write_script(rows[0][0]);
    assert_run_refused("check", rows[0][1]);
    write_script(X);
    assert_run_refused("--record-trace=soft", "'soft' exists and is no trace");
    assert_file_text("in", "aabb");
    assert_file_text("f0", "00");
    assert_file_text("f1", "1111");
    assert_file_text("late", "");
    assert_false(file_exists("first"));
}

TEST(a_later_launch_reads_back_what_an_earlier_one_wrote)
{
    write_text("in", "aabb");
    write_text("f0.png", "stale");
    write_script(
        X "write x f%d.png\ngraph launch\nread x in\nwrite x /dev/null\n"
          "data y = image:2,1,U008:read,./f%d.png:write,copy\ncompare x f%d.png\ngraph launch");
    struct outcome outcome = RUNVX("--update", "t.gdf");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "MATCHED for 2 frame(s) of x");
    assert_file_text("copy", "aabb");
}

TEST(but_the_rest_of_that_sequence_is_still_depended_on)
{
    write_text("in", "aabb");
    write_text("one", "aa");
    write_text("g1", "11");
    write_script("data x = image:2,1,U008:read,one:write,g%d\ngraph launch\n"
                 "read x in\ncompare x g%d\ngraph launch");
    assert_fails(RUNVX("t.gdf"), 2, "the output 'g1' would replace the golden 'g%d'");
    assert_file_text("g1", "11");
}

TEST(two_writers_of_one_file_are_refused)
{
    static const char *const scripts[] = {
        X Y "write x out\nwrite y ./out",
        X "write x out\nwrite x out",
        X Y "write x out%d\nwrite y out1",
        X Y "write x out%d\nwrite y out%01d",
        X Y "write x out\nset frames 1\ngraph launch\nwrite y out\ngraph launch",
        X "set frames 1\nwrite x out\ngraph launch\nwrite x out\ngraph launch",
        X "write x out\ncompare x out checksum-save-instead-of-test",
        X "write x out\ndata p = array:KEYPOINT,1:init,{}:compare,/dev/null,log{out}",
    };
    write_inputs();
    for (size_t i = 0; i < ARRAY_COUNT(scripts); i++) {
        write_script(scripts[i]);
        assert_run_refused("file", "would replace the output");
        assert_false(file_exists("out") || file_exists("out0"));
    }
    write_script(X "write x out");
    assert_run_refused("--record-trace=out", "would replace the output");
    assert_fails(RUNVX("t.gdf", "--report", "r", "--junit", "r/index.html"), 2,
                 "--junit and --report both name");

    const char *session = X "set frames 1\nwrite x out\ngraph launch\nwrite x out\ngraph launch\n";
    assert_exit(run_runvx((const char *[]){"shell", NULL}, session), 0);
    assert_file_text("out", "bb");
}

TEST(no_output_replaces_a_module)
{
    copy_file(build_path("lib/runvx/libturn.so"), "module");
    write_script("import ./module\nwrite b module");
    assert_run_refused("file", "would replace the module './module'");
}

TEST(no_test_replaces_a_file_of_another)
{
    static const char *const rows[][3] = {
        {"write x g", "compare y g", "the golden 'g' of the test z.gdf"},
        {"write x other", "", "the input 'other' of the test z.gdf"},
        {"write x s%d", "compare y s1", "the golden 's1' of the test z.gdf"},
        {"write x s1", "compare y s%d", "the golden 's%d' of the test z.gdf"},
        {"write x part", "include part", "the script 'part' of the test z.gdf"},
        {"write x g", "nod\ncompare y g misspelt", "the golden 'g' of the test z.gdf"},
        {"write x g", "data typo = image:2,1,U088:compare,g", "the golden 'g' of the test z.gdf"},
        {"write x g", "include missing\ncompare unknown g", "the golden 'g' of the test z.gdf"},
        {"compare x g checksum-save-instead-of-test", "compare y g", "the golden 'g' of"},
    };
    static const char *const selections[] = {"--jobs=2", "--filter=a.gdf", "--shard=1/2"};
    write_inputs();
    write_text("g", "yyzz");
    write_text("s1", "zz");
    write_text("part", "# empty");
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_text("a.gdf", scratch_printf(X "%s", rows[i][0]));
        write_text("z.gdf", scratch_printf(Y "write y /dev/null\n%s", rows[i][1]));
        for (size_t j = 0; j < ARRAY_COUNT(selections); j++)
            assert_contains(OUTPUT_OF(2, "test", selections[j]), rows[i][2]);
    }
    assert_file_text("g", "yyzz");
    assert_file_text("other", "yyzz");
    assert_file_text("s1", "zz");
    assert_file_text("part", "# empty");

    write_text("a.gdf", X "compare x other");
    assert_contains(
        OUTPUT_OF(2, "test", "--update", "--filter=a.gdf"),
        "updating the golden 'other' would replace the input 'other' of the test z.gdf");
    assert_file_text("other", "yyzz");
}

TEST(two_tests_cannot_write_one_file)
{
    write_inputs();
    write_text("a.gdf", X "write x out%d");
    write_text("b.gdf", Y "write y out1");
    assert_contains(OUTPUT_OF(2, "test"), "0 passed, 0 failed, 2 error(s)");
    assert_contains(OUTPUT_OF(2, "test", "--shard=2/2"), "the output 'out%d' of the test a.gdf");
    assert_false(file_exists("out0") || file_exists("out1"));

    assert_exit(RUNVX("test", "--filter=b.gdf"), 0);
    assert_exit(RUNVX("test", "-frames:1"), 0);
    assert_file_text("out0", "aa");
    assert_file_text("out1", "yy");
}

TEST(tests_that_share_a_golden_must_record_it_alike)
{
    static const char *const goldens[][2] = {{"g", "g"}, {"s%d", "s0"}};
    write_inputs();
    for (size_t i = 0; i < ARRAY_COUNT(goldens); i++) {
        write_text("a.gdf", scratch_printf(X "compare x %s", goldens[i][0]));
        write_text("b.gdf", scratch_printf(Y "compare y ./%s", goldens[i][0]));
        assert_contains(OUTPUT_OF(2, "test", "--update"),
                        "the test b.gdf, which records it differently");
        assert_exit(RUNVX("test", "--update", "--shard=1/2"), 2);
        assert_false(file_exists(goldens[i][1]));

        /* One that holds is not given up for the other. */
        assert_exit(RUNVX("test", "--update", "--filter=b.gdf"), 0);
        const char *recorded = read_file(goldens[i][1], NULL);
        assert_contains(OUTPUT_OF(2, "test", "--update", "--jobs=1"),
                        "1 passed, 0 failed, 1 error");
        write_text("b.gdf", scratch_printf(Y "read y none\ncompare y %s", goldens[i][0]));
        assert_contains(OUTPUT_OF(2, "test", "--update"), "b.gdf, which could not record it");
        assert_file_text(goldens[i][1], recorded);

        write_text("b.gdf", scratch_printf(X "compare x %s", goldens[i][0]));
        assert_exit(RUNVX("test", "--update"), 0);
        assert_contains(OUTPUT_OF(0, "test"), "2 passed");
    }
    assert_int_equal(count_temporaries(), 0);
}

TEST(however_they_spell_it_and_wherever_they_end)
{
    static const char *const rows[][2] = {
        {X "compare x new/g", Y "compare y new//g"},
        {X "compare x s%d", "data x = image:2,1,U008:read,one:compare,s%d"},
        {X "set frames 10:11\nread x long\ncompare x s%d",
         Y "set frames 11\nread y wide\ncompare y s%02d"},
    };
    write_inputs();
    write_text("one", "aa");
    write_text("long", "aaaaaaaaaaaaaaaaaaaaaa");
    write_text("wide", "bbbbbbbbbbbbbbbbbbbbbb");
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_text("a.gdf", rows[i][0]);
        write_text("b.gdf", rows[i][1]);
        assert_contains(OUTPUT_OF(2, "test", "--update"), "which records it differently");
        assert_false(file_exists("new/g") || file_exists("s1") || file_exists("s10"));
    }
}

TEST(a_test_may_read_back_its_own_output_in_a_suite)
{
    write_inputs();
    write_text("a.gdf", X "write x out%d\ngraph launch\nread x in\nwrite x /dev/null\n"
                          "compare x out%d\ngraph launch");
    write_text("b.gdf", Y "compare y other");
    for (int run = 0; run < 2; run++)
        assert_contains(OUTPUT_OF(0, "test"), "2 passed");
}

TEST(a_report_keeps_its_hands_off_a_picture_that_became_a_golden)
{
    write_inputs();
    write_text("t.gdf", X "set frames 1\ncompare x other");
    assert_exit(RUNVX("test", "--report", "r"), 1);
    write_text("t.gdf", X "set frames 1\ncompare x r/pictures/1-1-actual.png");
    assert_fails(RUNVX("test", "--report", "r"), 2, "would replace the golden 'r/pictures/1-1-");
    assert_fails(RUNVX("t.gdf", "--report", "r"), 2, "would replace the golden 'r/pictures/1-1-");
    assert_exit(RUNVX("t.gdf"), 0);
}

TEST(a_difference_replaces_no_frame_of_either_side)
{
    write_text("a0.pgm", "P5 1 1 255 a");
    write_text("a1.pgm", "P5 1 1 255 a");
    write_text("b.ppm", "P6 1 1 255 bbb");
    assert_int_equal(symlink("b.ppm", temp_path("link.ppm")), 0);
    assert_fails(RUNVX("diff", "a0.pgm", "b.ppm", "--difference", "link.ppm"), 2,
                 "the difference 'link.ppm' would replace the input 'b.ppm'");
    write_text("c0.ppm", "P6 1 1 255 ccc");
    write_text("c1.ppm", "P6 1 1 255 ccc");
    assert_fails(RUNVX("diff", "a%d.pgm", "c%d.ppm", "--difference", "c1.ppm"), 2,
                 "would replace the input 'c%d.ppm'");
    assert_file_text("c1.ppm", "P6 1 1 255 ccc");
    assert_fails(RUNVX("diff", "a0.pgm", "b.ppm", "--difference", "runvx.ini"), 2,
                 "the settings' name");
}

TEST(a_run_that_stops_early_leaves_no_old_pass)
{
#define REPORTS "--junit j.xml --json r.json --report r"
    static const char *const commands[] = {
        "\"$@\" test --bogus " REPORTS,
        "\"$@\" test " REPORTS " --filter nothing",
        "echo 'wrong = 1' >runvx.ini; \"$@\" test " REPORTS,
        "echo 'wrong = 1' >runvx.ini; \"$@\" t.gdf " REPORTS,
        "rm five.txt; mkfifo five.txt; \"$@\" t.gdf " REPORTS
        " & exec 3>five.txt; kill -9 $!; wait $!",
        "rm five.txt; mkfifo five.txt; \"$@\" test " REPORTS " & exec 3>five.txt; kill $!; wait $!",
    };
    write_text("t.gdf", PASSES);
    for (size_t i = 0; i < ARRAY_COUNT(commands); i++) {
        assert_exit(run_shell_script("rm -f runvx.ini five.txt; echo 5 >five.txt\n"
                                     "\"$@\" test " REPORTS),
                    0);
        assert_string_equal(json_at("r.json", "exit_status"), "0");
        assert_int_not_equal(run_shell_script(commands[i]).status, 0);
        assert_string_equal(json_at("r.json", "tests/0/outcome"), "error");
        assert_string_equal(json_at("r.json", "summary/passed"), "0");
        assert_contains(read_file("j.xml", NULL), "errors=\"1\"");
        assert_contains(read_file("r/results.js", NULL), "stopped before it could write");
    }
}
