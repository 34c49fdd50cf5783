#include "suite/config.h"

#include <fnmatch.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "suite/config_file.h"

static const char cache_variable[] = "RUNVX_CACHE_DIR";

struct folder {
    char *path;
    const struct config *config;
};

bool is_repository(const char *folder)
{
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/.git", folder) < PATH_MAX && access(path, F_OK) == 0;
}

int repository_length(const char *path)
{
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%s", path);
    for (char *slash; (slash = strrchr(folder, '/')) > folder;) {
        *slash = '\0';
        if (is_repository(folder))
            return (int)(slash + 1 - folder);
    }
    return 0;
}

/* Takes the path. */
static enum status load(struct configs *configs, char *path, struct place place,
                        const struct config **loaded)
{
    struct config *config = calloc(1, sizeof *config);
    if (!config || !VEC_PUSH(configs->list, config)) {
        free(config);
        free(path);
        return fail_memory(place);
    }
    *loaded = config;
    config->path = path;
    place.file = path_shorten(path);
    config->folder = strndup(place.file, strlen(place.file) - strlen(CONFIG_NAME));
    return config->folder ? config_read(config, place) : fail_memory(place);
}

/* Cuts a path to its folder, with no slash at the end. False at the root, which is empty. */
static bool go_up(char *path)
{
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
    return slash;
}

/* Spoils `path`, which is absolute. */
static enum status find_above(struct configs *configs, char *path, struct place place,
                              const struct config **config)
{
    if (!go_up(path))
        return STATUS_OK;
    struct folder *folder = table_enter(&configs->folders, path, sizeof *folder);
    if (!folder)
        return fail_memory(place);
    if (folder->config) {
        *config = folder->config;
        return STATUS_OK;
    }

    char *own;
    if (asprintf(&own, "%s/" CONFIG_NAME, path) < 0)
        return fail_memory(place);
    enum status status = STATUS_OK;
    struct stat unused;
    if (lstat(own, &unused) == 0) { /* a broken link is to be reported, not passed over */
        status = load(configs, own, place, config);
    } else {
        free(own);
        if (!is_repository(path))
            status = find_above(configs, path, place, config);
    }
    folder->config = *config;
    return status;
}

enum status config_find(struct configs *configs, const char *file, struct place place,
                        const struct config **config)
{
    static const struct config none;
    *config = &none;
    char *path = strdup(file);
    enum status status = path ? find_above(configs, path, place, config) : fail_memory(place);
    free(path);
    return status;
}

bool configs_cover(const struct configs *configs, const char *file)
{
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%s", file);
    return go_up(folder) && table_find(&configs->folders, folder);
}

static void section_free(struct section *section)
{
    free(section->name);
    free(section->script);
    free(section->device);
    free(section->cache);
    free(section->tolerance);
    words_free(&section->objects);
    words_free(&section->options);
    words_free(&section->assignments);
    words_free(&section->included);
    VEC_EACH(axis, section->axes) {
        free(axis->name);
        words_free(&axis->values);
    }
    VEC_FREE(section->axes);
}

void configs_free(struct configs *configs)
{
    VEC_EACH(each, configs->list) {
        struct config *config = *each;
        section_free(&config->defaults);
        VEC_EACH(section, config->cases)
            section_free(section);
        VEC_FREE(config->cases);
        free(config->folder);
        free(config->path);
        free(config);
    }
    VEC_FREE(configs->list);
    table_free(&configs->folders);
}

bool config_only_includes(const struct config *config, const char *script)
{
    VEC_EACH(pattern, config->defaults.included) {
        const char *relative = script + strlen(config->path) - strlen(CONFIG_NAME);
        if (fnmatch(pattern->text, relative, FNM_PATHNAME | FNM_LEADING_DIR) == 0)
            return true;
    }
    return false;
}

int glob_from(const char *folder, const char *pattern, int (*is_fatal)(const char *, int),
              glob_t *files)
{
    struct text whole = {0};
    for (const char *at = folder; *at; at++)
        text_printf(&whole, strchr("*?[\\", *at) ? "\\%c" : "%c", *at);
    text_printf(&whole, "%s", pattern);
    int outcome = whole.failed ? GLOB_NOSPACE : glob(text_string(&whole), 0, is_fatal, files);
    text_free(&whole);
    return outcome;
}

void config_check_included(const struct config *config)
{
    VEC_EACH(entry, config->defaults.included) {
        glob_t files = {0};
        if (glob_from(config->folder, entry->text, NULL, &files) == GLOB_NOMATCH)
            warn_at(entry->place, "'included' has '%s', which matches nothing", entry->text);
        globfree(&files);
    }
}

static const char *from_environment(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

void section_apply(const struct section *section, struct settings *settings)
{
    if (!settings->device && !settings->affinity.is_set && !from_environment("RUNVX_DEVICE"))
        settings->device = section->device;
    if (!settings->default_tolerance)
        settings->default_tolerance = section->tolerance;
}

enum status use_cache(const char *folder, struct place place)
{
    /*
     * A value that the user set stays. setenv races with a driver's threads, so it is called only
     * for a change.
     */
    static bool is_ours;
    const char *current = from_environment(cache_variable);
    if (current ? !is_ours || (folder && strcmp(current, folder) == 0) : !folder)
        return STATUS_OK;
    is_ours = true;
    return setenv(cache_variable, folder ? folder : "", 1) == 0 ? STATUS_OK : fail_memory(place);
}

enum status parse_timeout(struct word word, double *seconds)
{
    if (text_to_real(word.text, seconds) && *seconds > 0 && *seconds <= 1e6)
        return STATUS_OK;
    return fail_input(
        word.place, "the time-out is '%s', expected seconds, above 0 and up to 1000000", word.text);
}
