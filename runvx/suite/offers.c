#include "suite/offers.h"

#include <string.h>

#include "base/arena.h"
#include "base/path.h"
#include "report/record.h"
#include "suite/names.h"

struct choice_of_tests {
    const json_t *records;
    const char *root;
    struct place place;
    bool *is_wanted; /* for each record */
};

static const char *name_in(const json_t *record)
{
    const char *name = record_string(record, "project_name");
    return *name ? name : record_string(record, "name");
}

static bool has_offer(const json_t *record)
{
    return json_array_size(json_object_get(json_object_get(record, "accept"), "goldens")) > 0;
}

/* The gate's error, or NULL. Only its first line is the reason. */
static const char *slowdown_in(const json_t *record)
{
    static const char label[] = "runvx: error: ";
    const char *verdict = record_string(record, "speed_verdict");
    return starts_with(verdict, label) ? verdict + strlen(label) : NULL;
}

static const char *obstacle_in(const json_t *record)
{
    const char *obstacle = record_string(json_object_get(record, "accept"), "obstacle");
    if (*obstacle)
        return obstacle;
    if (slowdown_in(record))
        return slowdown_in(record);
    return record_has_failed(record) ? record_string(record, "reason") : "it did not fail";
}

static enum status refuse(const json_t *record, struct place place)
{
    const char *obstacle = obstacle_in(record);
    return fail_input(place, "cannot accept %s: %.*s", name_in(record),
                      (int)strcspn(obstacle, "\n"), obstacle);
}

/* An empty name is the root's. */
static bool selects(const char *name, const json_t *record)
{
    return name && (!*name || name_selects(name, name_in(record)));
}

static bool selects_any(const char *name, const json_t *records)
{
    for (size_t i = 0; i < json_array_size(records); i++) {
        if (selects(name, json_array_get(records, i)))
            return true;
    }
    return false;
}

/* Spells it as a report does. NULL if there is none, or no memory. */
static const char *spell(struct arena *arena, const char *bytes)
{
    json_t *text = bytes ? record_text_of(bytes) : NULL;
    const char *spelled = text ? arena_printf(arena, "%s", json_string_value(text)) : NULL;
    json_decref(text);
    return spelled;
}

/* The name from the root of one that starts from the working directory. NULL if it is outside. */
static const char *from_here(struct arena *arena, const char *name, const char *root)
{
    const char *label = name_label(name);
    const char *path = arena_printf(arena, "%.*s", (int)(label - name), name);
    const char *folder = path ? arena_printf(arena, "%s/", path) : NULL;
    const char *absolute = folder ? arena_keep(arena, path_absolute(folder)) : NULL;
    if (path && !absolute)
        absolute = arena_keep(arena, path_absolute(path));
    return absolute && starts_with(absolute, root)
               ? arena_printf(arena, "%s%s", absolute + strlen(root), label)
               : NULL;
}

/* Users type names from where they are, and the page gives them from the root. */
static enum status resolve(const struct choice_of_tests *choice, struct arena *arena,
                           const char *given, const char **name)
{
    const char *bytes = arena_keep(arena, record_bytes(given));
    if (!bytes)
        return fail_memory(choice->place);
    const char *here = spell(arena, from_here(arena, bytes, choice->root));
    bool is_local = !*given || (*given == '.' && !starts_with(given, "./-"));
    const char *rooted = is_local ? NULL : spell(arena, bytes);
    here = *given && selects_any(here, choice->records) ? here : NULL;
    rooted = selects_any(rooted, choice->records) ? rooted : NULL;
    *name = here ? here : rooted;
    if (!*name)
        return fail_input(choice->place, "the report has no test '%s'", given);
    if (here && rooted && !name_selects(rooted, here))
        return fail_input(choice->place,
                          "'%s' may start from here or from '%s'; put ./ before it, or go there",
                          given, choice->root);
    return STATUS_OK;
}

static enum status mark_named(const struct choice_of_tests *choice, const char *name)
{
    size_t i;
    const json_t *record, *example = NULL;
    bool has_any = false;
    json_array_foreach(choice->records, i, record) {
        if (!selects(name, record))
            continue;
        choice->is_wanted[i] = true;
        has_any |= has_offer(record);
        example = example && record_has_failed(example) ? example : record;
    }
    return has_any ? STATUS_OK : refuse(example, choice->place);
}

static enum status mark_given(const struct choice_of_tests *choice, const char *given)
{
    struct arena arena = {0};
    const char *name;
    enum status status = resolve(choice, &arena, given, &name);
    if (status == STATUS_OK)
        status = mark_named(choice, name);
    arena_free(&arena);
    return status;
}

static bool take(struct offers *offers, const json_t *record)
{
    bool remains = has_offer(record) ? slowdown_in(record) != NULL : record_has_failed(record);
    return (!has_offer(record) || VEC_PUSH(offers->taken, record)) &&
           (!remains || VEC_PUSH(offers->left, record));
}

enum status offers_choose(struct offers *offers, const json_t *document,
                          const struct suite_request *request, const char *root, struct place place)
{
    const json_t *records = json_object_get(document, "tests");
    struct choice_of_tests choice = {records, root, place,
                                     calloc(json_array_size(records) + 1, sizeof(bool))};
    if (!choice.is_wanted)
        return fail_memory(place);
    enum status status = STATUS_OK;
    for (int i = 0; i < request->path_count; i++)
        status = first_failure(status, mark_given(&choice, request->paths[i]));
    for (size_t i = 0; status == STATUS_OK && i < json_array_size(records); i++) {
        if ((request->path_count == 0 || choice.is_wanted[i]) &&
            !take(offers, json_array_get(records, i)))
            status = fail_memory(place);
    }
    free(choice.is_wanted);
    if (status != STATUS_OK || offers->taken.count > 0)
        return status;
    VEC_EACH(record, offers->left)
        status = refuse(*record, place);
    return status;
}

void offers_free(struct offers *offers)
{
    VEC_FREE(offers->taken);
    VEC_FREE(offers->left);
}

void offers_print_left(const struct offers *offers)
{
    VEC_EACH(record, offers->left) {
        const char *obstacle = obstacle_in(*record);
        printf("STILL FAILS: %s: %.*s\n", name_in(*record), (int)strcspn(obstacle, "\n"), obstacle);
    }
}
