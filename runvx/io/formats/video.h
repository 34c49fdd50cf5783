/* The writing half of the video format. */
#pragma once

#include "io/file.h"

/* Every conversion that is left to ffmpeg gives the same bytes on every processor. */
#define VIDEO_EXACT_SCALING "-sws_flags", "bicubic+accurate_rnd+bitexact"

enum status video_refuse_pipe(const struct frame_file *file);

enum status video_start(struct frame_file *file);
enum status video_write(struct frame_file *file, const struct frame *frame);
enum status video_finish(struct frame_file *file);
