/* --update, and the guard on inputs and goldens. Images are two bytes of text. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/script_case.h"

#define X "data x = image:2,1,U008:read,in\n"

static ino_t inode_of(const char *name)
{
    struct stat info;
    assert_int_equal(stat(temp_path(name), &info), 0);
    return info.st_ino;
}

/* Updates t.gdf, and checks that it then passes. */
static void assert_updates(const char *line)
{
    struct outcome outcome = RUNVX("--update", "t.gdf");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, line);
    assert_contains(outcome.out, "UPDATE: goldens were updated, not verified: ");
    assert_null(strstr(outcome.out, "MATCHED"));
    assert_exit(RUNVX("t.gdf"), 0);
}

static void assert_run_refused(const char *option, const char *message)
{
    assert_fails(RUNVX(option, "t.gdf"), 2, message);
    assert_int_equal(count_temporaries(), 0);
}

TEST(every_kind_of_golden_is_recorded_and_renewed)
{
    static const struct {
        const char *object, *golden, *file;
    } rows[] = {
        {"image:2,2,U008:read,in", "new/folder/g.raw", "new/folder/g.raw"},
        {"image:2,2,U008:read,in", "g.y4m", "g.y4m"},
        {"image:2,2,U008:read,in", "g%d_%dx%d.png", "g1_2x2.png"},
        {"image:2,2,U008:read,in", "g%d.jpg err{-9;9}", "g1.jpg"},
        {"image:2,2,U008:read,in", "g.md5 checksum rect{1;0;2;2}", "g.md5"},
        {"image:4,2,U008:read,in", "g.pgm", "g.pgm"},
        {"image:2,1,F032:read,in", "g.f32 close{0;1e-6}", "g.f32"},
        {"pyramid:2,half,2,2,U008:read,in%d", "level%d", "level1"},
        {"pyramid:2,half,2,2,U008:read,in%d", "level%d.md5 checksum", "level1.md5"},
        {"scalar:INT32,0:read,number", "g.txt", "g.txt"},
        {"array:COORDINATES2D,4:read,in", "points%d.txt err{1;1} log{log}", "points0.txt"},
        {"array:UINT8,8:read,in", "bytes ascii", "bytes"},
        {"matrix:INT32,2,1:read,in", "matrix.txt", "matrix.txt"},
        {"lut:UINT8,8:read,in", "lut.txt binary", "lut.txt"},
        {"distribution:2,0,256:read,in", "bins", "bins"},
        {"tensor:1,{8},UINT8,0:read,in", "t%d.npy psnr{40}", "t0.npy"},
        {"remap:1,1,1,1:read,in", "remap", "remap"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_script(scratch_printf("data x = %s\ncompare x %s", rows[i].object, rows[i].golden));
        for (int pass = 0; pass < 2; pass++) {
            write_text("in", pass ? "aaaazzzz" : "aaaabbbb");
            write_text("in0", "aaaabbbb");
            write_text("in1", pass ? "az" : "ab");
            write_text("number", pass ? "2" : "1");
            struct outcome before = RUNVX("t.gdf");
            assert_exit(before, 1);
            assert_int_equal(strstr(before.err, "--update records") != NULL, pass == 0);
            assert_updates(
                scratch_printf("UPDATE: %s %s", pass ? "changed" : "created", rows[i].file));
        }
        ino_t inode = inode_of(rows[i].file);
        assert_updates("0 created, 0 changed, 0 removed");
        assert_int_equal(inode_of(rows[i].file), inode);
    }
    assert_file_text("new/folder/g.raw", "aaaazzzz");
    assert_file_text("g.pgm", "P5\n4 2\n255\naaaazzzz");
    assert_int_equal(count_temporaries(), 0);
}

TEST(a_golden_that_holds_is_left_alone)
{
    write_text("in", "aabb");
    write_text("near", "abba");
    write_text("area", "a-b-");
    write_text("range", "-1 5 0 0");
    write_text("g0.pgm", "P2 2 1 255 97 97 ");
    write_text("g1.pgm", "P2 2 1 255 0 0 ");
    write_script(X "compare x near err{-1;1}\ncompare x area rect{0;0;1;1}\ncompare x g%d.pgm\n"
                   "data s = scalar:INT32,0:compare,range,range");
    assert_updates("UPDATE: unchanged near\nUPDATE: unchanged area\nUPDATE: unchanged g0.pgm\n"
                   "UPDATE: changed g1.pgm: 'x' differs from 'g1.pgm' in frame 1: first at x=0");
    assert_file_text("near", "abba");
    assert_file_text("area", "a-b-");
    assert_file_text("range", "-1 5 0 0");
    assert_file_text("g0.pgm", "P2 2 1 255 97 97 ");
}

TEST(ranges_are_created_but_never_replaced)
{
    write_script("data s = scalar:INT32,7:compare,range,range");
    assert_updates("created range");
    assert_file_text("range", "7 7\n");
    write_text("range", "1 5");
    assert_run_refused("--update", "cannot update 'range': its ranges would be lost");
    assert_file_text("range", "1 5");
}

TEST(surplus_frames_go_only_if_the_input_ended)
{
    write_text("in", "aabbcc");
    write_script(X "compare x clip\ncompare x g%d");
    assert_updates("4 created");

    write_text("in", "aaBB");
    assert_contains(RUNVX("--update", "-frames:1", "t.gdf").out, "0 removed, 2 unchanged");
    struct outcome outcome = RUNVX("--update", "-frames:2", "t.gdf");
    assert_fails(outcome, 2, "cannot update 'clip': it has frames outside those of this run");
    assert_contains(outcome.out, "no golden was changed");
    assert_file_text("g1", "bb");

    assert_updates("UPDATE: removed g2: the run ends before that frame");
    assert_file_text("clip", "aaBB");
    write_text("in", "aa");
    assert_updates("changed clip: the golden 'clip' has more frames than the run");
}

TEST(a_run_that_starts_late_keeps_the_frames_before_it)
{
    write_text("in", "aabbcc");
    write_text("g0", "00");
    write_text("g2", "22");
    write_script(X "set frames 1:2\ncompare x g%d\ncompare x clip");
    assert_updates("2 created, 0 changed, 0 removed");
    assert_file_text("g0", "00");
    assert_file_text("g2", "22");
    assert_file_text("clip", "bbbb");

    write_text("clip", "00--");
    assert_run_refused("--update", "it has frames outside those of this run");
    assert_file_text("clip", "00--");
}

TEST(a_golden_that_could_not_pass_is_not_recorded)
{
    static const char *const rows[][2] = {
        {X "compare x g.png", "'g.png' ends before frame 1"},
        {X "compare x g err{1;2}", "the new golden would fail too"},
        {X "compare x g\ndata y = image:2,1,U008:compare,./g", "'y' differs from './g' in frame 0"},
        {X "compare x g.mp4 psnr{30}", "video is not recorded"},
        {"data x = image:2,2,NV12:compare,g.pgm,psnr{30}", "cannot hold a NV12 image"},
        {X "data s = array:UINT8,1:read,n%d:compare,g", "'s' differs from 'g' in frame 1"},
        {X "set frames 1\ncompare x g%d\ngraph launch\ngraph launch",
         "differs from 'g0' in frame 0"},
        {X "compare b g\ndata y = image:1,1,U008:compare,in", "would replace the input 'in'"},
    };
    write_text("in", "aabb");
    write_text("n0", "0");
    write_text("n1", "1");
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_script(rows[i][0]);
        assert_run_refused("--update", rows[i][1]);
        assert_false(file_exists("g") || file_exists("g0") || file_exists("g.png"));
    }
}

TEST(compares_that_agree_share_a_golden)
{
    write_text("in", "aabb");
    write_text("g", "a-b-");
    write_script(X "compare x g rect{0;0;1;1}\ndata y = image:2,1,U008:read,in:compare,./g");
    assert_updates("0 created, 1 changed");
    assert_file_text("g", "aabb");
}

TEST(a_failed_run_leaves_every_old_file)
{
    write_text("in", "aabbc");
    write_text("g0", "00");
    write_text("out0", "00");
    write_text("items", "00");
    write_script(X "compare x g%d\nwrite x out%d\ndata l = lut:UINT8,2:write,items");
    assert_run_refused("--update", "'in' ends 1 bytes into its frame 2");
    assert_file_text("g0", "00");
    assert_file_text("out0", "00");
    assert_file_text("items", "00");
    assert_false(file_exists("g1") || file_exists("out1"));
}

/*
 * Unlike cli/system_faults, on a real driver, which may set signal handlers of its own. The FIFO
 * takes less than the run writes, so the signal comes while frames are under way.
 */
TEST(a_killed_run_leaves_every_old_file)
{
    write_text("g0", "old");
    write_text("out0", "old");
    assert_int_equal(mkfifo(temp_path("fifo"), 0600), 0);
    write_script("data x = image:256,256,U008:compare,g%d:write,out%d:write,fifo\nset frames 99");
    assert_exit(run_shell_script("\"$@\" --update t.gdf & exec <fifo\n"
                                 "head -c 200000 >seen; kill $!; wait $!"),
                143);
    assert_file_text("g0", "old");
    assert_file_text("out0", "old");
    assert_int_equal(count_temporaries(), 0);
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
        {X "write x late.gdf\ngraph launch\ninclude late.gdf", "would replace the script"},
        {X "write x first\ngraph launch\nwrite x in\ngraph launch", "would replace the input"},
        {X "write x f%d\ndata y = image:2,1,U008:read,f1", "the output 'f1' would replace"},
        {"data x = image:2,1,U008:read,f%d:write,f1\nset frames 1", "replace the input 'f%d'"},
        {"data x = image:2,1,U008:init,in:write,in", "would replace the input 'in'"},
        {"data x = image:2,1,U008:compare,f0:write,f0\nset compare off", "the golden 'f0'"},
        {"data x = array:COORDINATES2D,1:compare,f0,log{f0}", "would replace the golden 'f0'"},
        {"data p = pyramid:2,half,2,2,U008:write,f%d\ndata x = image:2,1,U008:read,f1", "'f1'"},
    };
    write_text("in", "aabb");
    write_text("f0", "00");
    write_text("f1", "1111");
    write_text("late.gdf", "");
    write_text("sub/file", "");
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
    assert_file_text("late.gdf", "");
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

TEST(frames_are_dropped_only_after_every_input_has_ended)
{
    static const char *const inputs[] = {
        X "data still = image:2,1,U008:read,still.pgm\n",
    };
    static const char *const goldens[] = {"clip", "g%d"};
    write_text("in", "aabb");
    write_text("still.pgm", "P5 2 1 255 aa");
    for (size_t i = 0; i < ARRAY_COUNT(inputs) * ARRAY_COUNT(goldens); i++) {
        write_text("clip", "yyzz");
        write_text("g0", "yy");
        write_text("g1", "zz");
        write_script(
            scratch_printf("%sdata y = image:2,1,U008:compare,%s", inputs[i / 2], goldens[i % 2]));
        assert_run_refused("--update", "it has frames outside those of this run");
        assert_file_text("clip", "yyzz");
        assert_file_text("g1", "zz");
    }
}

TEST(two_outputs_in_one_file_get_a_warning)
{
    assert_fails(RUNVX(write_script("write a out\nwrite b ./out")), 0,
                 "t.gdf:5:9: warning: './out' is also written from 'a', and only one");
    write_script("write a out\ngraph launch\nwrite a out\ngraph launch");
    assert_string_equal(RUNVX("t.gdf").err, "");
}

TEST(a_clip_is_recorded_where_each_launch_will_look)
{
    write_text("in", "aabbccddee");
    write_script(X "compare x g\nset frames 2\ngraph launch\nset frames 4:5\ngraph launch\n"
                   "set frames 1:2\ngraph launch\n");
    assert_updates("created g");
    assert_file_text("g", "aabbeeeeee");
}

TEST(the_golden_of_one_frame_may_become_smaller)
{
    write_text("g", "rgbrgb");
    write_script("data x = uniform-image:2,1,U008,120:compare,g");
    assert_updates("changed g");
    assert_file_text("g", "xx");
}

TEST(nor_is_a_golden_cut_while_a_pipe_or_a_later_launch_may_have_more)
{
#define STILL "data still = image:2,1,U008:read,still.pgm\ndata y = image:2,1,U008:compare,clip\n"
    write_text("still.pgm", "P5 2 1 255 aa");
    write_text("in", "aabbcc");
    write_text("clip", "yyzz");
    write_script(X STILL "graph launch\ncompare y other\ngraph launch");
    assert_run_refused("--update", "would be lost");
    write_script(STILL "data x = image:2,1,U008:read,-");
    assert_fails(run_shell_script("cat in | \"$@\" --update t.gdf"), 2, "would be lost");
    assert_file_text("clip", "yyzz");
}

TEST(a_sequence_is_guarded_from_its_own_first_frame)
{
    write_text("f2", "aa");
    write_text("f3", "bb");
    write_script("data x = image:2,1,U008:read,f%d,frames{2}:write,f3");
    assert_run_refused("file", "the output 'f3' would replace the input 'f%d'");
}
