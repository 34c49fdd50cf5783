/* What the files of the video format share. */
#pragma once

#include "io/file.h"

/* Every conversion that is left to ffmpeg gives the same bytes on every processor. */
#define VIDEO_EXACT_SCALING "-sws_flags", "bicubic+accurate_rnd+bitexact"

enum status video_refuse_pipe(const struct frame_file *file);

/* Refuses a GIF or an MPEG transport stream that is cut short. `path` is where the file is now. */
enum status video_check_end(const struct frame_file *file, const char *path);

enum status video_start(struct frame_file *file);
enum status video_write(struct frame_file *file, const struct frame *frame);
enum status video_finish(struct frame_file *file);
