#include "report/earlier.h"

#include <ctype.h>
#include <sys/stat.h>

#include "report/record.h"
#include "report/reports.h"

char *earlier_file(const char *path)
{
    struct stat info;
    bool is_folder = stat(path, &info) == 0 && S_ISDIR(info.st_mode);
    struct text name = {0};
    text_printf(&name, "%s%s", path, is_folder ? "/" RESULTS_NAME : "");
    return text_take(&name);
}

/* Its strings will be printed, so they must be as safe as those that record_text makes. */
static bool is_printable(json_t *value)
{
    for (const unsigned char *at = (const void *)json_string_value(value); at && *at; at++) {
        if ((iscntrl(*at) && *at != '\n' && *at != '\t') || (*at == 0xc2 && at[1] < 0xa0))
            return false;
    }
    size_t index;
    const char *key;
    json_t *member;
    bool is_well = true;
    json_array_foreach(value, index, member)
        is_well = is_well && is_printable(member);
    json_object_foreach(value, key, member)
        is_well = is_well && is_printable(member);
    return is_well;
}

/* The document starts at the first brace, in the page's script as in a JSON file. */
static enum status parse(FILE *file, const char *name, json_t **document, struct place place)
{
    (void)!fscanf(file, "%*[^{]");
    json_error_t error;
    *document = json_loadf(file, JSON_DISABLE_EOF_CHECK, &error);
    if (!*document)
        return fail_input(place, "'%s' is no report of runvx: %s", name, error.text);

    json_int_t schema = record_integer(*document, "schema");
    if (schema == 0 || !json_is_array(json_object_get(*document, "tests")))
        return fail_input(place, "'%s' is no report of runvx: it has no schema or no tests", name);
    if (schema > SCHEMA_VERSION)
        return fail_input(place, "'%s' has schema %lld, which needs a newer runvx", name, schema);
    return is_printable(*document)
               ? STATUS_OK
               : fail_input(place, "'%s' is damaged: it has a control character", name);
}

enum status earlier_read(const char *path, json_t **document, struct place place)
{
    *document = NULL;
    char *name = earlier_file(path);
    if (!name)
        return fail_memory(place);
    FILE *file = fopen(name, "rbe");
    enum status status = file ? parse(file, name, document, place)
                              : fail_file(place, STATUS_BAD_INPUT, "open", name);
    if (file)
        (void)fclose(file);
    if (status != STATUS_OK) {
        json_decref(*document);
        *document = NULL;
    }
    free(name);
    return status;
}
