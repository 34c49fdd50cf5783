#include "suite/find.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <string.h>

#include "base/arith.h"
#include "base/path.h"

enum {
    DEFAULT_TIMEOUT = 300,
};

/* A script or a runvx.ini. */
struct found {
    char *path; /* absolute */
    const struct config *config;
};

struct search {
    struct suite *suite;
    const struct suite_request *request;
    struct place place;
};

static enum status add_file(const struct search *search, const char *name)
{
    struct suite *suite = search->suite;
    struct found found = {.path = path_absolute(name)};
    if (!found.path)
        return fail_file(search->place, STATUS_BAD_INPUT, "open", name);
    enum status status = config_find(&suite->configs, found.path, search->place, &found.config);
    if (status == STATUS_OK && !VEC_PUSH(suite->found, found))
        status = fail_memory(search->place);
    if (status != STATUS_OK)
        free(found.path);
    return status;
}

/* What cannot be read might hold tests, so it is an error. */
static enum status visit(const struct search *search, FTS *walk, FTSENT *entry)
{
    bool is_named = entry->fts_level == FTS_ROOTLEVEL;
    if (!is_named && entry->fts_name[0] == '.') {
        fts_set(walk, entry, FTS_SKIP);
        return STATUS_OK;
    }
    switch (entry->fts_info) {
    case FTS_D:
    case FTS_DC:
    case FTS_DP:
        return STATUS_OK;
    case FTS_DNR:
    case FTS_ERR:
    case FTS_NS:
        errno = entry->fts_errno;
        return fail_file(search->place, STATUS_BAD_INPUT, "open", entry->fts_path);
    default:
        if (is_named || path_is_script(entry->fts_name) || !strcmp(entry->fts_name, CONFIG_NAME))
            return add_file(search, entry->fts_path);
        return STATUS_OK;
    }
}

static enum status walk_path(const struct search *search, const char *path)
{
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return fail_file(search->place, STATUS_BAD_INPUT, "open", path);
    enum status status = STATUS_OK;
    for (FTSENT *entry; status == STATUS_OK && (entry = fts_read(walk));)
        status = visit(search, walk, entry);
    if (status == STATUS_OK && errno != 0)
        status = fail_file(search->place, STATUS_BAD_INPUT, "search", path);
    fts_close(walk);
    return status;
}

static void test_free(struct test *test)
{
    free(test->name);
    free(test->trace);
    free(test->views);
    free((void *)test->request.objects);
}

/* A file that the case's options name, unlike one from the command line, starts from `folder`. */
static bool relocate(const char **file, const char *from_command_line, const char *folder,
                     char **copy)
{
    if (*file == from_command_line || **file == '/')
        return true;
    struct text path = {0};
    text_printf(&path, "%s%s", folder, *file);
    *file = *copy = text_take(&path);
    return *copy;
}

static enum status describe_case(const struct search *search, const struct section *section,
                                 struct test *test)
{
    const char **objects = calloc(section->objects.count + 1, sizeof *objects);
    test->request.objects = objects;
    if (!objects)
        return fail_memory(search->place);
    VEC_EACH(object, section->objects)
        objects[test->request.object_count++] = object->text;

    struct settings *settings = &test->request.settings;
    enum status status = search->request->settle_case(search->request->command_line,
                                                      &section->options, search->place, settings);
    section_apply(section, settings);
    if (test->timeout == 0)
        test->timeout = section->timeout;

    const struct settings *given = &search->request->settings;
    const char *folder = test->request.object_folder;
    if (status == STATUS_OK &&
        (!relocate(&settings->check_trace, given->check_trace, folder, &test->trace) ||
         !relocate(&settings->view_dir, given->view_dir, folder, &test->views)))
        return fail_memory(search->place);
    return status;
}

/* Tests may name their windows alike, so each gets a folder in the command line's --view-dir. */
static bool separate_views(struct test *test, const char *shared)
{
    const char **folder = &test->request.settings.view_dir;
    if (!shared || !*shared || *folder != shared)
        return true;
    struct text path = {0};
    text_printf(&path, "%s/", shared);
    for (const char *at = test->name; *at; at++)
        text_printf(&path, *at == '/' || *at == '%' ? "%%%02X" : "%c", *at);
    *folder = test->views = text_take(&path);
    return test->views;
}

/* `section` is NULL for a script that is no case. */
static enum status add_test(const struct search *search, const struct config *config,
                            const char *script, const struct section *section)
{
    struct text name = {0};
    script = path_shorten(script);
    if (section)
        text_printf(&name, "%s%s[%s]", config->folder, CONFIG_NAME, section->name);
    else
        text_printf(&name, "%s", script);

    struct test test = {
        .name = text_take(&name),
        .request = {.target = script,
                    .object_folder = config->folder,
                    .settings = search->request->settings},
        .cache = config->defaults.cache,
        .timeout = search->request->options.timeout,
    };
    enum status status = section ? describe_case(search, section, &test) : STATUS_OK;
    section_apply(&config->defaults, &test.request.settings);
    if (test.timeout == 0)
        test.timeout = config->defaults.timeout > 0 ? config->defaults.timeout : DEFAULT_TIMEOUT;

    if (status == STATUS_OK &&
        (!test.name || !separate_views(&test, search->request->settings.view_dir) ||
         !VEC_PUSH(search->suite->tests, test)))
        status = fail_memory(search->place);
    if (status != STATUS_OK)
        test_free(&test);
    return status;
}

/* A runvx.ini stands for all its cases, and a script for the cases that name it, or for itself. */
static enum status add_tests(const struct search *search, const struct found *found)
{
    enum status status = STATUS_OK;
    bool runs_alone = strcmp(basename(found->path), CONFIG_NAME) != 0;
    VEC_EACH(each, search->suite->configs.list) {
        const struct config *config = *each;
        VEC_EACH(section, config->cases) {
            if (strcmp(found->path, config->path) != 0 && strcmp(found->path, section->script) != 0)
                continue;
            runs_alone = false;
            if (status == STATUS_OK)
                status = add_test(search, config, section->script, section);
        }
    }
    if (runs_alone && !config_only_includes(found->config, found->path))
        return add_test(search, found->config, found->path, NULL);
    return status;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct test *)a)->name, ((const struct test *)b)->name);
}

static bool passes_filter(const char *name, const char *filter)
{
    return !filter || strstr(name, filter) || fnmatch(filter, name, 0) == 0;
}

/* Moves those that are not to run to `others`. The shards are dealt like cards. */
static enum status select_tests(const struct search *search)
{
    struct suite *suite = search->suite;
    const struct suite_options *options = &search->request->options;
    qsort(suite->tests.at, suite->tests.count, sizeof *suite->tests.at, by_name);
    struct shard shard = options->shard;
    enum status status = STATUS_OK;
    int kept = 0, dealt = 0, count = suite->tests.count;
    for (int i = 0; i < count; i++) {
        struct test *test = &suite->tests.at[i];
        if (i + 1 < count && by_name(test, test + 1) == 0) {
            test_free(test);
            continue;
        }
        bool is_wanted = passes_filter(test->name, options->filter);
        test->is_in_other_shard = is_wanted && dealt++ % max_of(shard.count, 1) != shard.index;
        if (is_wanted && !test->is_in_other_shard) {
            suite->tests.at[kept++] = *test;
        } else if (!VEC_PUSH(suite->others, *test)) {
            test_free(test);
            status = fail_memory(search->place);
        }
    }
    suite->tests.count = kept;
    if (status == STATUS_OK && dealt == 0)
        return fail_input(search->place, "no test's name matches '%s'; --list shows the names",
                          options->filter);
    return status;
}

enum status suite_find(struct suite *suite, const struct suite_request *request, struct place place)
{
    struct search search = {suite, request, place};
    enum status status = request->path_count > 0 ? STATUS_OK : walk_path(&search, ".");
    for (int i = 0; status == STATUS_OK && i < request->path_count; i++)
        status = walk_path(&search, request->paths[i]);
    for (int i = 0; status == STATUS_OK && i < suite->found.count; i++)
        status = add_tests(&search, &suite->found.at[i]);
    if (status != STATUS_OK)
        return status;

    if (suite->tests.count == 0)
        return fail_input(place,
                          "no tests found; a test is a .gdf file, or a case in " CONFIG_NAME);
    status = select_tests(&search);
    const struct settings *settings = &request->settings;
    if (status == STATUS_OK && suite->tests.count > 1 &&
        (settings->record_trace || settings->check_trace))
        return fail_input(place, "a trace is of one test, and there are %d; choose with --filter",
                          suite->tests.count);
    return status;
}

void suite_free(struct suite *suite)
{
    VEC_EACH(test, suite->tests)
        test_free(test);
    VEC_EACH(test, suite->others)
        test_free(test);
    VEC_EACH(found, suite->found)
        free(found->path);
    VEC_FREE(suite->tests);
    VEC_FREE(suite->others);
    VEC_FREE(suite->found);
    configs_free(&suite->configs);
}
