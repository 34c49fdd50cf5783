/* --update. Images are two bytes of text. */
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
        assert_updates("0 created, 0 changed");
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
    write_text("range", "-1 5 1 1");
    write_text("g0.pgm", "P2 2 1 255 97 97 ");
    write_text("g1.pgm", "P2 2 1 255 0 0 ");
    write_script(X "compare x near err{-1;1}\ncompare x area rect{0;0;1;1}\ncompare x g%d.pgm\n"
                   "data s = scalar:INT32,1:compare,range,range");
    assert_updates("UPDATE: unchanged near\nUPDATE: unchanged area\nUPDATE: unchanged g0.pgm\n"
                   "UPDATE: changed g1.pgm: 'x' differs from 'g1.pgm' in frame 1: first at x=0");
    assert_file_text("near", "abba");
    assert_file_text("area", "a-b-");
    assert_file_text("range", "-1 5 1 1");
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

TEST(no_golden_is_ever_shortened)
{
    write_text("in", "aabbcc");
    write_script(X "compare x clip\ncompare x g%d");
    assert_updates("4 created");

    write_text("in", "aaBB");
    assert_contains(RUNVX("--update", "-frames:1", "t.gdf").out, "0 changed, 2 unchanged");
    struct outcome outcome = RUNVX("--update", "-frames:2", "t.gdf");
    assert_fails(outcome, 2, "cannot update 'clip': it has frames outside those of this run");
    assert_contains(outcome.out, "no golden was changed");
    assert_run_refused("--update", "cannot update 'g%d': 'g2' comes after the run's last frame");
    assert_int_equal(unlink(temp_path("g2")), 0);
    assert_run_refused("--update", "cannot update 'clip': it has frames outside those of this run");
    assert_file_text("clip", "aabbcc");
    assert_file_text("g1", "bb");

    assert_int_equal(unlink(temp_path("clip")), 0);
    assert_updates("1 created, 1 changed, 1 unchanged");
    assert_file_text("clip", "aaBB");
}

/* Each is recorded from six frames, and then cannot be read as the object of the second script. */
TEST(nor_is_one_that_no_longer_fits_its_object)
{
    static const char *const rows[][3] = {
        {"image:2,1,U008", "image:4,1,U008", "g.y4m"},
        {"image:2,1,U008", "image:4,1,U008", "g.tif"},
        {"image:2,1,U008", "image:4,1,U008", "g.npy"},
        {"image:2,1,U008", "image:5,1,U008", "g.raw"},
        {"tensor:1,{2},UINT8,0", "tensor:1,{4},UINT8,0", "t.npy"},
    };
    write_text("in", "aabbccddeeff");
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_script(scratch_printf("data x = %s:read,in:compare,%s", rows[i][0], rows[i][2]));
        assert_updates("1 created");
        ino_t inode = inode_of(rows[i][2]);
        write_text("one", i == 3 ? "abcde" : "abcd");
        write_script(scratch_printf("data x = %s:read,one:compare,%s", rows[i][1], rows[i][2]));
        assert_run_refused("--update", "which would be lost");
        assert_int_equal(inode_of(rows[i][2]), inode);

        write_text("six",
                   scratch_printf("%.*s", i == 3 ? 30 : 24, "123456789012345678901234567890"));
        write_script(scratch_printf("data x = %s:read,six:compare,%s", rows[i][1], rows[i][2]));
        assert_updates("1 changed");
    }
}

TEST(nor_one_that_is_damaged_or_not_fetched)
{
    static const char *const rows[][2] = {
        {"data s = scalar:INT32,7:compare,g", "junk\n1\n2\n"},
        {"data s = scalar:INT32,1234567890:compare,g", "1.5 2.5"},
        {"data x = uniform-image:8,8,U008:compare,g\nset frames 1", "aabbcc"},
        {X "set frames 1\ncompare x g checksum",
         "junk\n0cc175b9c0f1b6a831c399e269772661\n0cc175b9c0f1b6a831c399e269772661\n"},
        {"data x = uniform-image:99,99,U008:compare,g",
         "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 99\n"},
    };
    write_text("in", "aa");
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_script(rows[i][0]);
        write_text("g", rows[i][1]);
        assert_run_refused("--update", "which would be lost");
        assert_file_text("g", rows[i][1]);
    }
}

TEST(nor_any_file_of_a_sequence_or_a_pyramid)
{
    static const char *const rows[][3] = {
        {X "compare x g%d", "g0", "version https://git-lfs.github.com/spec/v1\n"},
        {X "compare x g%d.pgm", "g0.pgm", "P5 2 1 255 00P5 2 1 255 11"},
        {"data p = pyramid:2,half,2,2,U008:init,{0}:compare,p%d", "p1", "123"},
    };
    write_text("in", "aa");
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_script(rows[i][0]);
        write_text(rows[i][1], rows[i][2]);
        assert_run_refused("--update", "which would be lost");
        assert_file_text(rows[i][1], rows[i][2]);
    }
}

TEST(a_value_is_renewed_however_long_the_old_one_is)
{
    write_script("data s = scalar:INT32,1:compare,g");
    write_text("g", "1.5000\n");
    assert_updates("1 changed");
}

TEST(a_golden_that_ends_early_is_lengthened_however_it_is_laid_out)
{
    write_text("numbers", "1 2");
    write_text("g", "          1          ");
    write_script("data s = scalar:INT32,0:read,numbers:compare,g");
    assert_updates("1 changed");
    assert_file_text("g", "1\n2\n");
}

TEST(a_run_that_starts_late_keeps_the_frames_before_it)
{
    write_text("in", "aabbcc");
    write_text("g0", "00");
    write_text("g2", "22");
    write_script(X "set frames 1:2\ncompare x g%d\ncompare x clip");
    assert_updates("2 created, 0 changed");
    assert_file_text("g0", "00");
    assert_file_text("g2", "22");
    assert_file_text("clip", "bbbb");

    write_text("clip", "00--");
    assert_run_refused("--update", "it has frames outside those of this run");
    assert_file_text("clip", "00--");
}

TEST(one_late_frame_is_recorded_as_one_page)
{
    write_script(X "set frames 1:2\ncompare x g.tif");
    write_text("in", "aabbcc");
    assert_updates("1 created");
    write_text("in", "aaddcc");
    assert_updates("1 changed");
    write_text("only", "dd");
    assert_exit(RUNVX("diff", "only", "g.tif", "image:2,1,U008"), 0);

    write_script(X "compare x pages.tif");
    assert_updates("1 created");
    write_text("in", "aabbcc");
    write_script(X "set frames 1:2\ncompare x pages.tif");
    assert_run_refused("--update", "it has frames outside those of this run");
}

TEST(a_golden_that_could_not_pass_is_not_recorded)
{
    static const char *const rows[][2] = {
        {X "compare x g.png", "'g.png' ends before frame 1"},
        {X "compare x g err{1;2}", "the new golden would fail too"},
        {X "compare x g\ndata y = image:2,1,U008:init,{0}:compare,./g",
         "'y' differs from './g' in frame 0"},
        {X "compare x g.png checksum", "checksums need another ending"},
        {X "compare x g.mp4 psnr{30}", "video is not recorded"},
        {"data x = image:2,2,NV12:init,{0}:compare,g.pgm,psnr{30}", "cannot hold a NV12 image"},
        {X "data s = array:UINT8,1:read,n%d:compare,g", "'s' differs from 'g' in frame 1"},
        {X "set frames 1\ncompare x g%d\ngraph launch\ngraph launch",
         "differs from 'g0' in frame 0"},
        {X "compare b g\ndata y = image:2,1,U008:init,{0}:compare,in",
         "would replace the input 'in'"},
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
    write_script(
        "data x = image:256,256,U008:init,{0}:compare,g%d:write,out%d:write,fifo\nset frames 99");
    assert_exit(run_shell_script("\"$@\" --update t.gdf & exec <fifo\n"
                                 "head -c 200000 >seen; kill $!; wait $!"),
                143);
    assert_file_text("g0", "old");
    assert_file_text("out0", "old");
    assert_int_equal(count_temporaries(), 0);
}

TEST(a_clip_is_recorded_where_each_launch_will_look)
{
    write_text("in", "aabbccddee");
    write_script(X "compare x g\nset frames 2\ngraph launch\nset frames 4:5\ngraph launch\n"
                   "set frames 1:2\ngraph launch\n");
    assert_updates("created g");
    assert_file_text("g", "aabbeeeeee");
}

TEST(a_run_of_one_frame_cuts_no_clip)
{
    write_text("g", "rgbrgb");
    write_script("data x = uniform-image:2,1,U008,120:compare,g");
    assert_run_refused("--update", "which would be lost");
    assert_file_text("g", "rgbrgb");
}
