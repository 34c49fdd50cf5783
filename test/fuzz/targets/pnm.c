/* PBM, PGM, PPM, PAM and PFM. Another first byte would choose another decoder. */
#include "fuzz/kit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && *data == 'P')
        read_as_frames("picture.pnm", data, size);
    return 0;
}
