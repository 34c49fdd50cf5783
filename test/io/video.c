/* What is asked of ffmpeg and made of its answers. A shell script stands in for it. */
#include <sys/stat.h>

#include "io/kit.h"

static void mock_ffmpeg(const char *body)
{
    const char *script = scratch_printf(
        "#!/bin/sh\nprintf '[%%s]' \"$@\" >'%s'\n"
        "report() { printf '%%s\\n' \"$@\" >>/proc/self/fd/3; }\n"
        "note() { report \"n: 0 fmt:$1 sar:1/1 s:$2 i:P\" 'color_range:pc color_space:bt709'; }\n"
        "send() { report 'Stream mapping:'; note $1 $2; note $1 $2; printf $3; }\n%s\n",
        temp_path("words"), body);
    assert_int_equal(chmod(write_text("bin/ffmpeg", script), 0755), 0);
    scratch_setenv("PATH", scratch_printf("%s:/bin:/usr/bin", temp_path("bin")));
}

TEST(a_name_is_one_word_and_never_a_protocol)
{
    mock_ffmpeg("send gray 2x1 ab; send gray 2x1 cd");
    const char *path = write_text("-i $(x) concat:a.MP4", "");
    assert_loads(request_for("-i $(x) concat:a.MP4", "U008", 2, 1), BYTES("abcd"));
    assert_contains(read_file("words", NULL), scratch_printf("[-i][file:%s]", path));
}

TEST(a_camera_fills_a_yuv_image)
{
    mock_ffmpeg("send yuv420p 2x2 yyyyuv");
    write_text("lens", "");
    struct frames_request *request = request_for("lens", "NV21", 2, 2);
    request->is_camera = true;
    assert_loads(request, BYTES("yyyyvu"));
    assert_contains(read_file("words", NULL), "[-f][v4l2][-i]");
}

TEST(a_complaint_is_an_error_whatever_the_exit_status)
{
    mock_ffmpeg("send gray 2x1 ab; echo File ended prematurely >&2");
    write_text("cut.mkv", "");
    assert_load_fails(request_for("cut.mkv", "U008", 2, 1), STATUS_BAD_INPUT,
                      "cut.mkv': File ended prematurely");
}

TEST(a_frame_that_follows_a_complaint_is_not_delivered)
{
    mock_ffmpeg("echo CRC mismatch >&2; send gray 2x1 ab");
    write_text("a.mkv", "");
    struct loaded loaded = load(request_for("a.mkv", "U008", 2, 1));
    assert_int_equal(loaded.status, STATUS_BAD_INPUT);
    assert_int_equal(loaded.size, 0);
}

TEST(neither_a_title_nor_another_thread_confuses_the_report)
{
    mock_ffmpeg(
        "report '    title: n: 0 fmt:rgb24 sar:1/1 s:9x9 color_space:bt709'\n"
        "report 'Stream mapping:' '  Stream #0:0n: 0 fmt:gray sar:1/1 s:2x1 i:P'\n"
        "report 'color_range:pcOutput #0' ' color_space:unknown'; note gray 2x1; printf ab");
    write_text("a.mkv", "");
    assert_loads(request_for("a.mkv", "U008", 2, 1), BYTES("ab"));
}

TEST(frames_that_are_not_described_are_not_guessed_at)
{
    mock_ffmpeg("printf ab");
    write_text("a.mkv", "");
    assert_load_fails(request_for("a.mkv", "U008", 2, 1), STATUS_SYSTEM, "does not describe");
}

TEST(a_failed_encoder_leaves_the_old_file)
{
    write_text("out.avi", "old");
    mock_ffmpeg("exit 1");
    assert_int_equal(save(request_for("out.avi", "U008", 2, 1), BYTES("ab")), STATUS_SYSTEM);
    assert_file_text("out.avi", "old");

    mock_ffmpeg("for last; do :; done; cat >\"${last#file:}\"");
    assert_int_equal(save(request_for("out.avi", "U008", 2, 1), BYTES("ab")), STATUS_OK);
    assert_file_text("out.avi", "ab");
}

TEST(without_ffmpeg_the_message_says_so)
{
    scratch_setenv("PATH", temp_folder());
    write_text("a.mp4", "");
    assert_load_fails(request_for("a.mp4", "U008", 2, 1), STATUS_SYSTEM, "without ffmpeg");
}
