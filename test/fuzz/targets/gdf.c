/* Whole scripts, as far as the checks of their graphs. */
#include "fuzz/kit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sandbox_put("script.gdf", data, split_off_data(data, size));
    check_script("script.gdf", NULL, 0);
    return 0;
}
