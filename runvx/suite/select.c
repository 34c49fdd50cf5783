#include "suite/select.h"

#include <fnmatch.h>
#include <string.h>

#include "base/arith.h"
#include "base/nearest.h"
#include "report/record.h"
#include "suite/names.h"

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct test *)a)->name, ((const struct test *)b)->name);
}

static void sort_and_merge(struct suite *suite)
{
    struct test *tests = suite->tests.at;
    int kept = 0, count = suite->tests.count;
    if (count > 0)
        qsort(tests, count, sizeof *tests, by_name);
    for (int i = 0; i < count; i++) {
        if (kept > 0 && by_name(&tests[kept - 1], &tests[i]) == 0)
            tests[kept - 1].is_wanted |= tests[i].is_wanted;
        else
            tests[kept++] = tests[i];
    }
    suite->tests.count = kept;
}

/* Names */

/* The first test whose name does not sort before this one. */
static int rank_of(const struct suite *suite, const char *name)
{
    int low = 0, high = suite->tests.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (strcmp(suite->tests.at[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Marks the tests that the name stands for. False if there is none. */
static bool mark_named(const struct suite *suite, const char *name, bool *marks)
{
    bool has_any = false;
    for (int i = rank_of(suite, name);
         i < suite->tests.count && starts_with(suite->tests.at[i].name, name); i++) {
        if (name_selects(name, suite->tests.at[i].name))
            marks[i] = has_any = true;
    }
    return has_any;
}

static enum status refuse_name(struct suite *suite, const struct wish *wish, struct place place)
{
    struct nearest nearest = {.typo = wish->name ? wish->name : wish->given};
    VEC_EACH(test, suite->tests)
        nearest_offer(&nearest, test->name);
    VEC_EACH(config, suite->configs.list) {
        VEC_EACH(section, (*config)->cases) {
            const char *name = arena_printf(&suite->arena, "%s" CONFIG_NAME "[%s]",
                                            (*config)->folder, section->name);
            nearest_offer(&nearest, name ? name : "");
        }
    }
    if (nearest.name)
        return fail_input(place, "there is no test '%s'; did you mean '%s'?", wish->given,
                          nearest.name);
    return fail_input(place,
                      "there is no test '%s'; --list shows the names, which start from the "
                      "working directory",
                      wish->given);
}

static enum status add_named(struct suite *suite, const struct wish_list *names, bool *marks,
                             struct place place)
{
    VEC_EACH(wish, *names) {
        if (!wish->name || !mark_named(suite, wish->name, marks))
            return refuse_name(suite, wish, place);
    }
    for (int i = 0; i < suite->tests.count; i++)
        suite->tests.at[i].is_wanted |= marks[i];
    return STATUS_OK;
}

/* A failed test that no longer exists is an error, or the rerun would pass without it. */
static enum status keep_failed(struct suite *suite, const struct suite_request *request,
                               const struct wish_list *failed, bool *marks, struct place place)
{
    VEC_EACH(wish, *failed) {
        if (!wish->name || !mark_named(suite, wish->name, marks))
            return fail_input(place,
                              "'%s' failed in '%s', but there is no such test here; start from "
                              "the same folder as that run, or leave out --failed",
                              wish->given, request->options.failed);
    }
    bool has_any = false;
    for (int i = 0; i < suite->tests.count; i++) {
        struct test *test = &suite->tests.at[i];
        test->is_wanted = marks[i] && (test->is_wanted || request->path_count == 0);
        has_any |= test->is_wanted;
    }
    return has_any
               ? STATUS_OK
               : fail_input(place, "none of these tests failed in '%s'", request->options.failed);
}

/* Filters */

/* Marks the wanted tests whose names contain the text or match the glob. False if there is none. */
static bool mark_matches(const struct suite *suite, const char *text, const char *glob, bool *marks)
{
    bool has_any = false;
    for (int i = 0; i < suite->tests.count; i++) {
        const struct test *test = &suite->tests.at[i];
        if (test->is_wanted && (strstr(test->name, text) || fnmatch(glob, test->name, 0) == 0))
            marks[i] = has_any = true;
    }
    return has_any;
}

/* Names are full of brackets, so those make a set of characters only if nothing else fits. */
static enum status apply_filter(struct suite *suite, const char *filter, bool *marks,
                                struct place place)
{
    const char *text = arena_keep(&suite->arena, record_bytes(filter));
    struct text escaped = {0};
    for (const char *at = text; at && *at; at++)
        text_printf(&escaped, *at == '[' || *at == '\\' ? "\\%c" : "%c", *at);
    const char *glob = arena_keep(&suite->arena, text_take(&escaped));
    if (!text || !glob)
        return fail_memory(place);
    if (mark_matches(suite, text, glob, marks) || mark_matches(suite, filter, filter, marks))
        return STATUS_OK;
    return fail_input(place, "no test's name matches '%s'; --list shows the names", filter);
}

static enum status keep_filtered(struct suite *suite, const struct suite_options *options,
                                 bool *marks, struct place place)
{
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < options->filters.count; i++)
        status = apply_filter(suite, options->filters.at[i], marks, place);
    for (int i = 0; i < suite->tests.count; i++)
        suite->tests.at[i].is_wanted = marks[i];
    return status;
}

/* The rest */

/*
 * Refuses a --set of a matrix's param. Every test would run with that one value, under the name and
 * golden of another.
 */
static enum status check_not_overruled(const struct test *test, const struct words *assignments,
                                       struct place place)
{
    VEC_EACH(choice, test->request.choices) {
        const char *text = choice->assignment.text;
        int length = (int)name_length(text);
        VEC_EACH(assignment, *assignments) {
            if (strncmp(assignment->text, text, length + 1) != 0)
                continue;
            fault_report(place, SEVERITY_ERROR,
                         "--set cannot replace '%.*s', which a matrix sets; choose among its "
                         "values with --filter '[%s]'",
                         length, text, text);
            note_at(choice->assignment.place, "the matrix is here");
            return STATUS_BAD_INPUT;
        }
    }
    return STATUS_OK;
}

/* Deals the wanted tests to the shards in turn, and moves all but this shard's to `others`. */
static enum status deal(struct suite *suite, const struct suite_request *request,
                        struct place place)
{
    struct shard shard = request->options.shard;
    enum status status = STATUS_OK;
    int kept = 0, dealt = 0;
    VEC_EACH(test, suite->tests) {
        if (status == STATUS_OK && test->is_wanted)
            status = check_not_overruled(test, &request->assignments, place);
        if (test->is_wanted && dealt++ % max_of(shard.count, 1) == shard.index)
            suite->tests.at[kept++] = *test;
        else if (!VEC_PUSH(suite->others, *test))
            status = fail_memory(place);
    }
    suite->tests.count = kept;
    return status;
}

enum status select_tests(struct suite *suite, const struct suite_request *request,
                         const struct wishes *wishes, struct place place)
{
    sort_and_merge(suite);
    size_t count = suite->tests.count;
    bool *marks = arena_allocate(&suite->arena, 3 * count + 1); /* a row for each of these steps */
    enum status status =
        marks ? add_named(suite, &wishes->names, marks, place) : fail_memory(place);
    if (status == STATUS_OK && request->options.failed)
        status = keep_failed(suite, request, &wishes->failed, marks + count, place);
    if (status == STATUS_OK && request->options.filters.count > 0)
        status = keep_filtered(suite, &request->options, marks + 2 * count, place);
    return status == STATUS_OK ? deal(suite, request, place) : status;
}
