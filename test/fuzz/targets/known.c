/* The first bytes of a file that is named as raw. */
#include "fuzz/kit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as_frames("frames.raw", data, size);
    return 0;
}
