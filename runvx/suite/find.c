#include "suite/find.h"

#include <fnmatch.h>
#include <string.h>

#include "base/arith.h"
#include "base/path.h"

enum {
    DEFAULT_TIMEOUT = 300,
};

struct search {
    struct suite *suite;
    const struct suite_request *request;
    struct place place;
};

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
    test->request.case_assignments = section->assignments;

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
                    .assignments = search->request->assignments,
                    .is_in_suite = true,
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

/* A runvx.ini stands for all its cases, and a script for the cases that name it. */
static enum status add_cases(const struct search *search, const struct config *config)
{
    struct targets *targets = &search->suite->targets;
    bool takes_all = config->cases.count > 0 && targets_take_case(targets, config->path);
    enum status status = STATUS_OK;
    VEC_EACH(section, config->cases) {
        if (status == STATUS_OK && (targets_take_case(targets, section->script) || takes_all))
            status = add_test(search, config, section->script, section);
    }
    return status;
}

/* A script that no case names stands for itself. */
static enum status add_scripts(const struct search *search, const struct target *target)
{
    const struct suite *suite = search->suite;
    int known = suite->tests.count;
    bool has_cases = target->folder && targets_have_case(&suite->targets, target->folder);
    enum status status = STATUS_OK;
    VEC_EACH(file, target->files) {
        bool is_part = target->folder && config_only_includes(file->config, file->path);
        if (targets_have_case(&suite->targets, file->path))
            has_cases = true;
        else if (status == STATUS_OK && !is_part && strcmp(basename(file->path), CONFIG_NAME) != 0)
            status = add_test(search, file->config, file->path, NULL);
    }
    if (status == STATUS_OK && !has_cases && suite->tests.count == known)
        return fail_input(search->place,
                          "no tests found in '%s'; a test is a .gdf file that is not 'included', "
                          "or a case in " CONFIG_NAME,
                          target->name);
    return status;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct test *)a)->name, ((const struct test *)b)->name);
}

static bool matches(const char *name, const char *filter)
{
    return strstr(name, filter) || fnmatch(filter, name, 0) == 0;
}

static bool passes_filters(const char *name, const struct suite_options *options)
{
    VEC_EACH(filter, options->filters) {
        if (matches(name, *filter))
            return true;
    }
    return options->filters.count == 0;
}

static enum status check_filter(const struct search *search, const char *filter)
{
    VEC_EACH(test, search->suite->tests) {
        if (matches(test->name, filter))
            return STATUS_OK;
    }
    return fail_input(search->place, "no test's name matches '%s'; --list shows the names", filter);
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
        bool is_wanted = passes_filters(test->name, options);
        test->is_in_other_shard = is_wanted && dealt++ % max_of(shard.count, 1) != shard.index;
        if (is_wanted && !test->is_in_other_shard) {
            suite->tests.at[kept++] = *test;
        } else if (!VEC_PUSH(suite->others, *test)) {
            test_free(test);
            status = fail_memory(search->place);
        }
    }
    suite->tests.count = kept;
    return status;
}

enum status suite_find(struct suite *suite, const struct suite_request *request, struct place place)
{
    struct search search = {suite, request, place};
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < max_of(request->path_count, 1); i++)
        status = targets_add(&suite->targets, request->path_count > 0 ? request->paths[i] : ".",
                             &suite->configs, place);
    if (status == STATUS_OK)
        status = targets_find_cases(&suite->targets, &suite->configs, place);
    for (int i = 0; status == STATUS_OK && i < suite->configs.list.count; i++)
        config_check_included(suite->configs.list.at[i]);
    for (int i = 0; status == STATUS_OK && i < suite->configs.list.count; i++)
        status = add_cases(&search, suite->configs.list.at[i]);
    for (int i = 0; status == STATUS_OK && i < suite->targets.count; i++)
        status = add_scripts(&search, &suite->targets.at[i]);
    for (int i = 0; status == STATUS_OK && i < request->options.filters.count; i++)
        status = check_filter(&search, request->options.filters.at[i]);
    if (status == STATUS_OK)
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
    VEC_FREE(suite->tests);
    VEC_FREE(suite->others);
    targets_free(&suite->targets);
    configs_free(&suite->configs);
}
