/* JPEG: its padding, its EXIF segment and its trailers. */
#include "fuzz/kit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && *data == 0xff)
        read_as_frames("picture.jpg", data, size);
    return 0;
}
