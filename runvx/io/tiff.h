/* What must be known of a TIFF file before ffmpeg is trusted with it. */
#pragma once

#include <stdbool.h>

/* Whether its first picture is compressed as JPEG, which ffmpeg decodes as black, silently. */
bool tiff_holds_jpeg(const char *path);
