/* Animated PNG. Each chunk gets its right CRC first, or libpng would refuse every mutation. */
#include <png.h>
#include <string.h>
#include <zlib.h>

#include "fuzz/kit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *copy = size > 0 && *data == 0x89 ? malloc(size) : NULL;
    if (!copy)
        return 0;
    memcpy(copy, data, size);
    for (size_t at = 8, length; at + 12 <= size; at += length + 12) {
        length = png_get_uint_32(copy + at);
        if (at + length + 12 <= size)
            png_save_uint_32(copy + at + 8 + length, crc32(0, copy + at + 4, length + 4));
    }
    read_as_frames("picture.png", copy, size);
    free(copy);
    return 0;
}
