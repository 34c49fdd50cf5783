/* YUV4MPEG2 clips. */
#include "fuzz/kit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as_frames("clip.y4m", data, size);
    return 0;
}
