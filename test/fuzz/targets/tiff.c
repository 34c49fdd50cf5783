/* TIFF: libtiff reads the file, but laying out its strips and tiles is ours. */
#include "fuzz/kit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && (*data == 'I' || *data == 'M'))
        read_as_frames("picture.tif", data, size);
    return 0;
}
