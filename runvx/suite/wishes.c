#include "suite/wishes.h"

#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "report/earlier.h"
#include "report/record.h"
#include "suite/names.h"

static bool exists(const char *path)
{
    return lstat(path, &(struct stat){0}) == 0;
}

/* `name` is `given` without its escapes. */
static enum status add_wish(struct wish_list *list, const char *given, const char *name,
                            struct arena *arena, struct place place)
{
    const char *label = name_label(name);
    const char *file = arena_printf(arena, "%.*s", (int)(label - name), name);
    struct wish wish = {.given = arena_printf(arena, "%s", given)};
    if (file && exists(file)) {
        wish.file = arena_keep(arena, path_absolute(file));
        wish.name = wish.file ? arena_keep(arena, name_of_test(wish.file, label)) : NULL;
        if (!wish.name)
            return fail_memory(place);
    }
    return file && wish.given && VEC_PUSH(*list, wish) ? STATUS_OK : fail_memory(place);
}

static enum status read_operand(struct wishes *wishes, const char *given, struct arena *arena,
                                struct place place)
{
    const char *name = arena_keep(arena, record_bytes(given));
    if (!name)
        return fail_memory(place);
    if (exists(given) && !exists(name))
        name = given;
    if (*name_label(name))
        return add_wish(&wishes->names, given, name, arena, place);
    return VEC_PUSH(wishes->paths, name) ? STATUS_OK : fail_memory(place);
}

static enum status read_record(struct wishes *wishes, const char *report, const json_t *record,
                               struct arena *arena, struct place place)
{
    if (!record_has_failed(record))
        return STATUS_OK;
    if (!*record_string(record, "script"))
        return fail_input(place,
                          "'%s' does not say which tests failed: its run stopped, or was of no "
                          "script; run them all, without --failed",
                          report);
    const char *given = record_string(record, "name");
    const char *name = arena_keep(arena, record_bytes(given));
    return name ? add_wish(&wishes->failed, given, name, arena, place) : fail_memory(place);
}

/* With no failure, running nothing must not look like a pass. */
static enum status read_failed(struct wishes *wishes, const char *report, struct arena *arena,
                               struct place place)
{
    json_t *document;
    enum status status = earlier_read(report, &document, place);
    const json_t *records = json_object_get(document, "tests");
    for (size_t i = 0; status == STATUS_OK && i < json_array_size(records); i++)
        status = read_record(wishes, report, json_array_get(records, i), arena, place);
    json_decref(document);
    if (status == STATUS_OK && wishes->failed.count == 0)
        return fail_input(place, "no test failed in '%s', so there is none to run again", report);
    return status;
}

enum status wishes_read(struct wishes *wishes, const struct suite_request *request,
                        struct arena *arena, struct place place)
{
    const char *report = request->options.failed;
    enum status status = report ? read_failed(wishes, report, arena, place) : STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < request->path_count; i++)
        status = read_operand(wishes, request->paths[i], arena, place);
    if (status == STATUS_OK && request->path_count == 0 && !report && !VEC_PUSH(wishes->paths, "."))
        return fail_memory(place);
    return status;
}

void wishes_free(struct wishes *wishes)
{
    VEC_FREE(wishes->paths);
    VEC_FREE(wishes->names);
    VEC_FREE(wishes->failed);
}
