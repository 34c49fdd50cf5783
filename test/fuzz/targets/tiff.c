/* The directories of a TIFF file. Its pixels are ffmpeg's to read. */
#include "io/formats/tiff.h"

#include "fuzz/kit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sandbox_put("picture.tif", data, size);
    tiff_outline("picture.tif");
    return 0;
}
