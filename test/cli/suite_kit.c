#include "cli/suite_kit.h"

#include <jansson.h>
#include <string.h>

void write_five(void)
{
    write_text("five.txt", "5");
}

const char *json_at(const char *file, const char *path)
{
    json_error_t error;
    json_t *root = json_loads(read_file(file, NULL), JSON_REJECT_DUPLICATES, &error), *part = root;
    for (char *rest = scratch_printf("%s", path), *step; part && (step = strsep(&rest, "/"));)
        part = json_is_array(part) ? json_array_get(part, strtoul(step, NULL, 10))
                                   : json_object_get(part, step);
    if (!part)
        FAIL("%s has no %s %s", file, path, root ? "" : error.text);

    char *dumped = json_dumps(part, JSON_COMPACT | JSON_ENCODE_ANY);
    const char *text =
        scratch_printf("%s", json_is_string(part) ? json_string_value(part) : dumped);
    free(dumped);
    json_decref(root);
    return text;
}
