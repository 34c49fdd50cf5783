/* EXR: the choice of channels, and laying out its chunks. */
#include "fuzz/kit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && *data == 'v')
        read_as_frames("picture.exr", data, size);
    return 0;
}
