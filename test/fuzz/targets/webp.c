/* WebP: its header, and the frames of an animation. */
#include "fuzz/kit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && *data == 'R')
        read_as_frames("picture.webp", data, size);
    return 0;
}
