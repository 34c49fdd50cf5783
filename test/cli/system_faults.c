/* Full disks and memory, closed streams, signals, and reports that are named like another file. */
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/mock.h"
#include "cli/suite_kit.h"
#include "report/junit.h"

/* Each frame is more than a pipe holds, so a reader of `fifo` knows how far the run has come. */
#define LARGE           "data x = image:1024,1100,U008:init,{0}"
#define TAKE_TWO_FRAMES "exec 3<fifo; head -c 2252800 <&3 >/dev/null\n"

enum {
    FRAME_BYTES = 1024 * 1100,
};

static void prepare(const char *script)
{
    use_mock();
    write_script(script);
    write_text("old", "old");
    write_text("old0", "old");
    assert_true(file_exists("fifo") || mkfifo(temp_path("fifo"), 0600) == 0);
}

static void assert_nothing_lost(void)
{
    assert_file_text("old", "old");
    assert_file_text("old0", "old");
}

static void assert_tidy_exit(struct outcome outcome, int status)
{
    assert_exit(outcome, status);
    assert_int_equal(count_temporaries(), 0);
}

/* A limit on the size of files is a disk that fills up in the middle of one. */
TEST(a_full_disk_leaves_every_old_file)
{
    static const char *const rows[][2] = {
        {LARGE ":write,old", ""},
        {LARGE ":write,old%d", ""},
        {LARGE "\ndata s = scalar:INT32,5:compare,old0\ncompare x old", "--update"},
        {"data x = tensor:1,{65536},INT16,0:init,@fill~u8~0:compare,old", "--update"},
        {"set frames 400", "--record-trace old.trace"},
        {"set frames 400", "--check-trace new --update"},
        {"", "--report report"},
        {"data x = image:2000,2000,RGB2:view,v", "--view-dir views"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        prepare(rows[i][0]);
        write_text("old.trace", "runvx-trace 1");
        struct outcome outcome =
            run_shell_script(scratch_printf("ulimit -f 4; \"$@\" %s t.gdf", rows[i][1]));
        assert_tidy_exit(outcome, 4);
        assert_contains(outcome.err, "File too large");
        assert_nothing_lost();
        assert_file_text("old.trace", "runvx-trace 1");
        assert_false(file_exists("new"));
    }
}

TEST(every_command_notices_that_its_lines_went_nowhere)
{
    static const char *const commands[] = {
        "t.gdf",         "check t.gdf", "explain t.gdf", "test",   "test --list",
        "test --json -", "devices",     "kernels",       "--help", "-frames:live -v t.gdf",
    };
    prepare("");
    for (size_t i = 0; i < ARRAY_COUNT(commands); i++) {
        assert_fails(run_shell_script(scratch_printf("\"$@\" %s >/dev/full", commands[i])), 4,
                     "cannot write");
    }
}

TEST(a_closed_pipe_ends_even_an_endless_run)
{
    static const char *const scripts[] = {LARGE ":write,old:write,-", "set verbose on"};
    for (size_t i = 0; i < ARRAY_COUNT(scripts); i++) {
        prepare(scripts[i]);
        struct outcome outcome =
            run_shell_script("\"$@\" -frames:live t.gdf >fifo & head -c 1 fifo; wait $!");
        assert_tidy_exit(outcome, 4);
        assert_contains(outcome.err, "cannot write");
        assert_nothing_lost();
    }
}

TEST(no_file_takes_the_place_of_a_closed_stream)
{
    prepare("data x = image:2,1,U008:read,in:write,out");
    write_text("in", "aabb");
    assert_exit(run_shell_script("\"$@\" -v -frames:2 t.gdf <&- >&- 2>&-"), 4);
    assert_file_text("out", "aabb");
}

TEST(a_signal_in_the_middle_of_an_update_leaves_every_old_file)
{
    static const struct {
        const char *command, *signal;
        int status;
    } rows[] = {
        {"t.gdf", "INT", 130},         {"t.gdf", "TERM", 143},         {"t.gdf", "HUP", 129},
        {"test --jobs 2", "INT", 130}, {"test --jobs 2", "TERM", 143},
    };
    prepare(LARGE ":compare,old%d:write,old:write,fifo\nset frames 99");
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        struct outcome outcome = run_shell_script(scratch_printf(
            "\"$@\" %s --update &\n" TAKE_TWO_FRAMES "workers=$(cat /proc/$!/task/$!/children)\n"
            "kill -%s $!; wait $!; status=$?\n"
            "for each in $workers; do test -e /proc/$each && exit 99; done; exit $status",
            rows[i].command, rows[i].signal));
        assert_tidy_exit(outcome, rows[i].status);
        assert_nothing_lost();
    }
}

/* `cat` ends only when no process is left to write to the FIFO. */
TEST(workers_tidy_up_after_a_suite_that_is_killed)
{
    prepare(LARGE ":compare,old%d:write,old:write,fifo\nset frames live");
    assert_tidy_exit(run_shell_script("trap '' TERM; \"$@\" test --update &\n" TAKE_TWO_FRAMES
                                      "kill -KILL $!; cat <&3 >/dev/null; wait $!"),
                     137);
    assert_nothing_lost();
}

/* A busy machine may use up the time before there is anything to tidy. It then gets more. */
TEST(a_test_that_times_out_tidies_up)
{
    prepare(LARGE ":write,old:write,fifo");
    int fifo = open(temp_path("fifo"), O_RDWR | O_NONBLOCK | O_CLOEXEC);
    assert_true(fifo >= 0);
    for (int tenths = 3; read(fifo, &(char){0}, 1) != 1; tenths *= 2) {
        struct outcome outcome = RUNVX("test", "--timeout", scratch_printf("%g", tenths / 10.0));
        assert_tidy_exit(outcome, 4);
        assert_contains(outcome.out, "timed out");
        assert_nothing_lost();
    }
    close(fifo);
}

TEST(sigkill_leaves_temporaries_that_harm_nothing)
{
    prepare(LARGE ":compare,old%d:write,old:write,fifo\nset frames 99");
    assert_exit(
        run_shell_script("\"$@\" --update t.gdf &\n" TAKE_TWO_FRAMES "kill -KILL $!; wait $!"),
        137);
    assert_nothing_lost();
    prepare(LARGE ":compare,old%d");
    assert_exit(RUNVX("t.gdf"), 1);
    assert_exit(RUNVX("--update", "t.gdf"), 0);
    assert_exit(RUNVX("t.gdf"), 0);
}

/* The signal comes twice, as from timeout(1). */
TEST(ctrl_c_keeps_the_frames_of_a_live_run_but_records_no_golden)
{
    prepare(LARGE ":compare,old%d:write,clip:write,f%d.png:write,fifo");
    struct outcome outcome =
        run_shell_script("\"$@\" -frames:live --update --json r.json t.gdf &\n" TAKE_TWO_FRAMES
                         "kill -INT $!; kill -INT $!; cat <&3 >/dev/null; wait $!");
    assert_tidy_exit(outcome, 130);
    assert_nothing_lost();
    assert_string_equal(json_at("r.json", "tests/0/reason"), "it was interrupted");

    int frames = (int)strtol(json_at("r.json", "tests/0/frames/end"), NULL, 10);
    assert_true(frames >= 2);
    assert_int_equal(file_size("clip"), (size_t)frames * FRAME_BYTES);
    assert_true(file_exists(scratch_printf("f%d.png", frames - 1)));
    assert_contains(outcome.err, scratch_printf("interrupted after %d frame(s)", frames));
}

TEST(ctrl_c_keeps_a_video_though_it_reaches_ffmpeg_too)
{
    prepare(LARGE ":write,clip.avi:write,fifo");
    assert_tidy_exit(run_shell_script("\"$@\" -frames:live t.gdf &\n" TAKE_TWO_FRAMES
                                      "kill -INT $! $(cat /proc/$!/task/$!/children)\n"
                                      "cat <&3 >/dev/null; wait $!"),
                     130);
    prepare(LARGE ":read,clip.avi");
    struct outcome outcome = RUNVX("-frames:2", "t.gdf");
    assert_exit(outcome, 0);
    assert_string_equal(outcome.err, "");
}

TEST(ctrl_c_keeps_the_whole_frames_of_an_input_that_it_breaks_off)
{
    prepare(LARGE ":read,fifo:write,clip");
    assert_tidy_exit(
        run_shell_script("\"$@\" -frames:live t.gdf & exec 3>fifo\n"
                         "head -c 3379199 /dev/zero >&3; kill -INT $!; exec 3>&-; wait $!"),
        130);
    assert_int_equal(file_size("clip"), 2 * FRAME_BYTES);
}

TEST(a_later_ctrl_c_ends_a_live_run_that_is_stuck)
{
    prepare(LARGE ":write,old:write,fifo");
    struct outcome outcome = run_shell_script(
        "\"$@\" -frames:live t.gdf & run=$!; exec 3<fifo; head -c 1 <&3\n"
        "while kill -INT $run; do sleep 0.1; done & wait $run; status=$?; wait; exit $status");
    assert_tidy_exit(outcome, 130);
    assert_nothing_lost();
}

TEST(no_report_or_view_replaces_a_file_of_the_run)
{
    static const struct {
        const char *script, *options, *file, *contents, *message;
    } rows[] = {
        {"read a f", "--json f", "f", "{\n  \"schema\": 1}",
         "the report 'f' would replace the input 'f'"},
        {"compare a f", "--junit ./f", "f", JUNIT_OPENING, "would replace the golden 'f'"},
        {"compare a f\nnod", "--junit f", "f", JUNIT_OPENING, "would replace the golden 'f'"},
        {"compare a f", "--json f --update", "f", "", "would replace the golden 'f'"},
        {"write a f", "--json f", "f", "", "would replace the output 'f'"},
        {"compare a r/viewer.js", "--report r", "r/viewer.js", "", "would replace the golden"},
        {"", "--json f", "f", "{\n  \"name\": 1\n}", "'f' exists and is no such report"},
        {"", "--junit f", "f", "<?xml version=\"1.0\"?><a/>", "'f' exists and is no such report"},
        {"", "--report s", "s/index.html", "mine", "'s/index.html' exists and is no such report"},
        {"", "--report t", "t/pictures/1-1-actual.png", "mine", "is from no report"},
        {"", "--json f --junit ./f", "f", "", "--junit and --json both name"},
        {"compare a v/t.gdf/w-%04d.png\nview a w", "--view-dir v$own", "v/t.gdf/w-0000.png", "mine",
         "the output 'v/t.gdf/w-0000.png' would replace the golden"},
        {"data s = scalar:INT32,1:compare,v/t.gdf/w-0001.png\nview a w\nset compare off\n"
         "graph launch\ngraph launch",
         "--view-dir v$own", "v/t.gdf/w-0001.png", "mine",
         "would replace the golden 'v/t.gdf/w-0001.png'"},
    };
    static const char *const commands[] = {"own=/t.gdf; \"$@\" file", "own=; \"$@\" test"};
    for (size_t i = 0; i < 2 * ARRAY_COUNT(rows); i++) {
        const size_t row = i / 2;
        prepare(rows[row].script);
        write_text(rows[row].file, rows[row].contents);
        struct outcome outcome = run_shell_script(
            scratch_printf("%s %s t.gdf 2>&1", commands[i % 2], rows[row].options));
        assert_tidy_exit(outcome, 2);
        assert_contains(outcome.out, rows[row].message);
        assert_file_text(rows[row].file, rows[row].contents);
    }
}

#ifndef __SANITIZE_ADDRESS__ /* where nothing can take the memory away */
TEST(an_object_that_is_legal_but_does_not_fit_is_the_systems_fault)
{
    static const char *const objects[] = {
        "tensor:1,{2146435072},UINT8,0:init,@fill~u8~1",
        "array:UINT8,2146435072:write,x",
        "remap:1,1,32768,32768:init,same",
        "image:32768,32768,RGBA:init,t.gdf",
        "image-from-handle:U008,{32768;32768;1;32768},VX_MEMORY_TYPE_HOST",
    };
    for (size_t i = 0; i < ARRAY_COUNT(objects); i++) {
        write_script(scratch_printf("data x = %s", objects[i]));
        struct outcome outcome = run_capped(512, "file");
        assert_exit(outcome, 4);
        assert_memory_equal(outcome.err, "t.gdf:4:", 8);
        assert_contains(outcome.err, "out of memory");
    }
}

TEST(memory_that_a_graph_lacks_is_blamed_on_its_largest_object)
{
    /* The driver needs addresses of its own, and more for each of its threads. */
    scratch_setenv("POCL_MAX_PTHREAD_COUNT", "1");
    write_text("t.gdf", "data small = image:32768,32768,U008\n"
                        "data large = image:32768,32768,U032\n"
                        "node integral_image small large\n");
    struct outcome outcome = run_capped(3072, "--device=cpu");
    assert_fails(outcome, 4, "t.gdf:2:6: error: ");
    assert_contains(outcome.err, "'large'");
}
#endif

/* A short video reaches the disk only when ffmpeg closes it. */
TEST(a_full_disk_at_the_end_of_a_video_is_a_failure)
{
    static const char *const names[] = {"full.mkv", "full.webm", "full.mpg", "full.avi",
                                        "full.mp4", "full.gif",  "full.tif"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        prepare(scratch_printf("data x = image:64,64,RGB2:write,%s", names[i]));
        assert_int_equal(symlink("/dev/full", temp_path(names[i])), 0);
        assert_fails(RUNVX("t.gdf"), 4, scratch_printf("cannot write '%s'", names[i]));
    }
}
