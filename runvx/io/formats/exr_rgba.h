/* EXR files that the core library cannot decode: DWA compression, and luminance with chroma. */
#pragma once

#include "io/seekable.h"

/* Fills a picture of halves from the data window that starts at (`left`, `top`). */
enum status exr_read_rgba(struct frame_file *file, const struct seekable *bytes, int left, int top,
                          struct picture *picture);
