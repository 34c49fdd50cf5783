/* What the files of the video format share. */
#pragma once

#include "io/file.h"

/* Every conversion that is left to ffmpeg gives the same bytes on every processor. */
#define VIDEO_EXACT_SCALING "-sws_flags", "bicubic+accurate_rnd+bitexact"

/* Of a format that ffmpeg is asked for, and how many bits its samples use. NULL if unknown. */
const struct frame_format *video_pixels_named(const char *name, int *depth);

/* The name of the one in which an image is sent to it. */
const char *video_pixels_for(const struct frame_format *image);

enum status video_refuse_pipe(const struct frame_file *file);

/* Refuses a GIF or an MPEG transport stream that is cut short. `path` is where the file is now. */
enum status video_check_end(const struct frame_file *file, const char *path);

const char *video_lossless_endings(const struct frame_format *image);
enum status video_start(struct frame_file *file);
enum status video_write(struct frame_file *file, const struct frame *frame);
enum status video_finish(struct frame_file *file);
