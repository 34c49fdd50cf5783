/* Descriptions of objects, one on each line, as a command line gives them. */
#include <string.h>

#include "fuzz/kit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, split_off_data(data, size)), *rest = text;
    const char *objects[4];
    size_t count = 0;
    while (rest && count < ARRAY_COUNT(objects))
        objects[count++] = strsep(&rest, "\n");
    sandbox_put("empty.gdf", "", 0);
    check_script("empty.gdf", objects, count);
    free(text);
    return 0;
}
