#pragma once

#include "io/file.h"

/*
 * For a raw file that has just been opened: refuses one that is no whole number of frames, unless
 * it is an input whose frames are whole with the chroma of an odd size rounded up, or one frame of
 * YUV whose luma is wanted. Then the file is given a format that reads it so.
 */
enum status raw_check_size(struct frame_file *file);

/* Reports that only `got` bytes of frame `index` are there. */
enum status raw_fail_partial(const struct frame_file *file, int64_t index, size_t got);
