#include "suite/find.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "io/location.h"
#include "script/case_name.h"
#include "suite/matrix.h"
#include "suite/names.h"
#include "suite/select.h"

enum {
    DEFAULT_TIMEOUT = 300,
};

struct search {
    struct suite *suite;
    const struct suite_request *request;
    struct place place;
    bool wants_all;   /* the targets are those of the command line, and not only near a name */
    int target_count; /* whose tests have been added */
    int config_count; /* that have been checked */
};

/* A file that the case's options name, unlike one from the command line, starts from its folder. */
static bool relocate(const char **file, const char *from_command_line,
                     const struct run_request *request, struct arena *arena)
{
    static const char mention[] = "${case}";
    if (*file == from_command_line)
        return true;
    struct text path = {0};
    const char *rest = *file;
    text_printf(&path, "%s", *rest == '/' ? "" : request->object_folder);
    for (const char *at; (at = strstr(rest, mention)); rest = at + strlen(mention))
        text_printf(&path, "%.*s%s", (int)(at - rest), rest, request->case_name);
    text_printf(&path, "%s", rest);
    *file = arena_keep(arena, text_take(&path));
    return *file;
}

/* Tests may name their windows alike, so each gets a folder in the command line's --view-dir. */
static bool separate_views(struct test *test, const char *shared, struct arena *arena)
{
    const struct run_request *request = &test->request;
    if (!shared || !*shared || request->settings.view_dir != shared)
        return true;
    const char *name =
        request->choices.count == 0
            ? test->name
            : arena_printf(
                  arena, "%s" CONFIG_NAME "[%s]", request->object_folder,
                  request->case_name); /* the test's own name may be too long for a folder */
    struct text path = {0};
    text_printf(&path, "%s/", shared);
    for (const char *at = name; at && *at; at++)
        text_printf(&path, *at == '/' || *at == '%' ? "%%%02X" : "%c", *at);
    test->request.settings.view_dir = arena_keep(arena, text_take(&path));
    return name && request->settings.view_dir;
}

static struct test begin_test(const struct search *search, const struct config *config,
                              const char *script)
{
    return (struct test){
        .request = {.target = path_shorten(script),
                    .object_folder = config->folder,
                    .assignments = search->request->assignments,
                    .is_in_suite = true,
                    .settings = search->request->settings},
        .cache = config->defaults.cache,
        .timeout = search->request->options.timeout,
        .is_wanted = search->wants_all,
    };
}

/* The test is named after `file`: its script, or its runvx.ini. */
static enum status add_test(const struct search *search, const struct config *config,
                            struct test test, const char *file, const char *label)
{
    struct arena *arena = &search->suite->arena;
    section_apply(&config->defaults, &test.request.settings);
    if (test.timeout == 0)
        test.timeout = config->defaults.timeout > 0 ? config->defaults.timeout : DEFAULT_TIMEOUT;
    test.name = arena_keep(arena, name_of_test(file, label));
    return test.name && separate_views(&test, search->request->settings.view_dir, arena) &&
                   VEC_PUSH(search->suite->tests, test)
               ? STATUS_OK
               : fail_memory(search->place);
}

/* Fills in what all its combinations share. */
static enum status describe_case(const struct search *search, const struct section *section,
                                 struct test *test)
{
    const char **objects =
        arena_allocate(&search->suite->arena, (section->objects.count + 1) * sizeof *objects);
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
    return status;
}

struct taken_name {
    char *key; /* in lower case */
    const char *label;
};

/* Refuses a ${case} that another test has, capitals aside, since the two would share goldens. */
static enum status take_case_name(struct table *taken, const char *name, const char *label,
                                  struct place place)
{
    char key[NAME_MAX] = "";
    for (size_t i = 0; name[i] && i < sizeof key - 1; i++)
        key[i] = (char)tolower((unsigned char)name[i]);
    struct taken_name *entry = table_enter(taken, key, sizeof *entry);
    if (!entry)
        return fail_memory(place);
    if (entry->label)
        return fail_input(place, "${case} is '%s' for both %s and %s; rename one", name,
                          entry->label, label);
    entry->label = label;
    return STATUS_OK;
}

static enum status add_case(const struct search *search, const struct config *config,
                            const struct section *section, struct table *taken)
{
    struct arena *arena = &search->suite->arena;
    const struct settings *given = &search->request->settings;
    struct test model = begin_test(search, config, section->script);
    struct combinations combinations = {0};
    enum status status = describe_case(search, section, &model);
    if (status == STATUS_OK)
        status = matrix_combine(section, config->folder, arena, &combinations);

    for (int i = 0; status == STATUS_OK && i < combinations.count; i++) {
        struct test test = model;
        struct run_request *request = &test.request;
        request->choices = combinations.at[i];
        request->case_name = arena_keep(arena, case_file_name(section->name, request->choices));
        const char *label = arena_keep(arena, case_label(section->name, request->choices));
        if (!request->case_name || !label ||
            !relocate(&request->settings.check_trace, given->check_trace, request, arena) ||
            !relocate(&request->settings.view_dir, given->view_dir, request, arena))
            return fail_memory(search->place);
        status = take_case_name(taken, request->case_name, label, section->place);
        if (status == STATUS_OK)
            status = add_test(search, config, test, config->path, label);
    }
    return status;
}

/* A runvx.ini stands for all its cases, and a script for the cases that name it. */
static enum status add_cases(const struct search *search, const struct config *config)
{
    struct targets *targets = &search->suite->targets;
    bool takes_all = config->cases.count > 0 && targets_take_case(targets, config->path);
    struct table taken = {0};
    enum status status = STATUS_OK;
    VEC_EACH(section, config->cases) {
        if (status == STATUS_OK && (targets_take_case(targets, section->script) || takes_all))
            status = add_case(search, config, section, &taken);
    }
    table_free(&taken);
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
            status = add_test(search, file->config, begin_test(search, file->config, file->path),
                              file->path, "");
    }
    if (status == STATUS_OK && search->wants_all && !has_cases && suite->tests.count == known)
        return fail_input(search->place,
                          "no tests found in '%s'; a test is a .gdf file that is not 'included', "
                          "or a case in " CONFIG_NAME,
                          target->name);
    return status;
}

/* Adds the tests of the targets that are new. A case may be added again. */
static enum status add_tests(struct search *search)
{
    struct suite *suite = search->suite;
    if (search->target_count == suite->targets.count)
        return STATUS_OK;
    enum status status = targets_find_cases(&suite->targets, &suite->configs, search->place);
    while (status == STATUS_OK && search->config_count < suite->configs.list.count)
        config_check_included(suite->configs.list.at[search->config_count++]);
    for (int i = 0; status == STATUS_OK && i < suite->configs.list.count; i++)
        status = add_cases(search, suite->configs.list.at[i]);
    while (status == STATUS_OK && search->target_count < suite->targets.count)
        status = add_scripts(search, &suite->targets.at[search->target_count++]);
    return status;
}

/* The whole folder of a name's file is searched, so that the tests beside it guard their files. */
static enum status add_surroundings(const struct search *search, const struct wish_list *wishes)
{
    struct suite *suite = search->suite;
    enum status status = STATUS_OK;
    VEC_EACH(wish, *wishes) {
        if (status != STATUS_OK || !wish->file)
            continue;
        const char *folder =
            arena_printf(&suite->arena, "%.*s", location_folder_length(wish->file), wish->file);
        if (!folder)
            return fail_memory(search->place);
        if (!table_find(&suite->targets.paths, folder))
            status = targets_add(&suite->targets, folder, &suite->configs, search->place);
        if (status == STATUS_OK && strcmp(basename(wish->file), CONFIG_NAME) != 0)
            status = targets_add(&suite->targets, wish->file, &suite->configs, search->place);
    }
    return status;
}

/* For a path that leads nowhere, since it may be only the last part of a case's name. */
static void suggest_cases(const char *path, struct place place)
{
    if (strchr(path, '/') || access(path, F_OK) == 0)
        return;
    struct faults unheard = {0};
    struct configs configs = {0};
    struct targets targets = {0};
    (void)targets_add(&targets, ".", &configs, (struct place){.faults = &unheard});
    VEC_EACH(config, configs.list) {
        VEC_EACH(section, (*config)->cases) {
            if (strcmp(section->name, path) == 0)
                note_at(place, "did you mean '%s" CONFIG_NAME "[%s]'?", (*config)->folder, path);
        }
    }
    targets_free(&targets);
    configs_free(&configs);
    faults_free(&unheard);
}

static enum status find_wished(struct search *search, const struct wishes *wishes)
{
    struct suite *suite = search->suite;
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < wishes->paths.count; i++) {
        status = targets_add(&suite->targets, wishes->paths.at[i], &suite->configs, search->place);
        if (status != STATUS_OK)
            suggest_cases(wishes->paths.at[i], search->place);
    }
    search->wants_all = true;
    if (status == STATUS_OK)
        status = add_tests(search);

    search->wants_all = false;
    if (status == STATUS_OK)
        status = add_surroundings(search, &wishes->names);
    if (status == STATUS_OK)
        status = add_surroundings(search, &wishes->failed);
    return status == STATUS_OK ? add_tests(search) : status;
}

enum status suite_find(struct suite *suite, const struct suite_request *request, struct place place)
{
    struct wishes wishes = {0};
    enum status status = wishes_read(&wishes, request, &suite->arena, place);
    if (status == STATUS_OK)
        status = find_wished(&(struct search){suite, request, .place = place}, &wishes);
    if (status == STATUS_OK)
        status = select_tests(suite, request, &wishes, place);
    suite->is_whole = wishes.names.count == 0 && !request->options.failed &&
                      request->options.filters.count == 0 && request->options.shard.count == 0;
    wishes_free(&wishes);

    const struct settings *settings = &request->settings;
    if (status == STATUS_OK && suite->tests.count > 1 &&
        (settings->record_trace || settings->check_trace))
        return fail_input(place, "a trace is of one test, and there are %d; choose with --filter",
                          suite->tests.count);
    return status;
}

void suite_free(struct suite *suite)
{
    VEC_FREE(suite->tests);
    VEC_FREE(suite->others);
    targets_free(&suite->targets);
    configs_free(&suite->configs);
    arena_free(&suite->arena);
}
