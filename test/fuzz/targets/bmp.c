/* Windows bitmaps. Another first byte would choose another decoder. */
#include "fuzz/kit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && *data == 'B')
        read_as_frames("picture.bmp", data, size);
    return 0;
}
