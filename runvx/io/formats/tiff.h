/* What must be known of a TIFF file before ffmpeg is trusted with it. */
#pragma once

#include <stdbool.h>

struct tiff_outline {
    bool holds_jpeg;     /* in its first page; ffmpeg decodes that as black, silently */
    bool has_more_pages; /* ffmpeg passes them over */
};

/* All false for a file that cannot be read, which is left to ffmpeg to report. */
struct tiff_outline tiff_outline(const char *path);
