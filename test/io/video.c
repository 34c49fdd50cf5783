/* What is asked of ffmpeg and made of its answers. A shell script stands in for it. */
#include <sys/stat.h>

#include "io/kit.h"

static void mock_ffmpeg(const char *body)
{
    const char *script =
        scratch_printf("#!/bin/sh\nprintf '[%%s]' \"$@\" >'%s'\n%s\n", temp_path("words"), body);
    assert_int_equal(chmod(write_text("bin/ffmpeg", script), 0755), 0);
    scratch_setenv("PATH", scratch_printf("%s:/bin:/usr/bin", temp_path("bin")));
}

TEST(a_name_is_one_word_and_never_a_protocol)
{
    mock_ffmpeg("printf 'P5 2 1 255\\nabP5 2 1 255\\ncd'");
    const char *path = write_text("-i $(x) concat:a.MP4", "");
    assert_loads(request_for("-i $(x) concat:a.MP4", "U008", 2, 1), BYTES("abcd"));
    assert_contains(read_file("words", NULL), scratch_printf("[-i][file:%s]", path));
}

TEST(a_camera_fills_a_yuv_image)
{
    mock_ffmpeg("printf 'YUV4MPEG2 W2 H2 C420jpeg\\nFRAME\\nyyyyuv'");
    write_text("lens", "");
    struct frames_request *request = request_for("lens", "NV21", 2, 2);
    request->is_camera = true;
    assert_loads(request, BYTES("yyyyvu"));
    assert_contains(read_file("words", NULL), "[-f][v4l2][-i]");
}

TEST(a_complaint_is_an_error_whatever_the_exit_status)
{
    mock_ffmpeg("printf 'P5 2 1 255\\nab'; echo File ended prematurely >&2");
    write_text("cut.mkv", "");
    assert_load_fails(request_for("cut.mkv", "U008", 2, 1), STATUS_BAD_INPUT,
                      "cut.mkv': File ended prematurely");
}

TEST(a_failed_encoder_leaves_the_old_file)
{
    write_text("out.avi", "old");
    mock_ffmpeg("exit 1");
    assert_int_equal(save(request_for("out.avi", "U008", 2, 1), BYTES("ab")), STATUS_SYSTEM);
    assert_file_text("out.avi", "old");

    mock_ffmpeg("for last; do :; done; cat >\"${last#file:}\"");
    assert_int_equal(save(request_for("out.avi", "U008", 2, 1), BYTES("ab")), STATUS_OK);
    assert_contains(read_file("out.avi", NULL), "ENDHDR\nab");
}

TEST(without_ffmpeg_the_message_says_so)
{
    scratch_setenv("PATH", temp_folder());
    write_text("a.mp4", "");
    assert_load_fails(request_for("a.mp4", "U008", 2, 1), STATUS_SYSTEM, "without ffmpeg");
}
