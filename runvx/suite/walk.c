#include "suite/walk.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/path.h"

struct walk {
    struct configs *configs;
    struct place place;
    struct targets *targets;
    struct target *target; /* that is being filled */
    struct table climbed;  /* folders whose runvx.ini has been looked at */
};

struct target_path {
    char *path;
    bool has_case;
};

/* Visits all that is at or below `top`, but for hidden names. */
static enum status walk_folder(struct walk *walk, const char *top, int how,
                               enum status (*visit)(struct walk *, FTS *, FTSENT *))
{
    FTS *tree = fts_open((char *[]){(char *)top, NULL}, how | FTS_NOCHDIR, NULL);
    if (!tree)
        return fail_file(walk->place, STATUS_BAD_INPUT, "open", top);
    enum status status = STATUS_OK;
    for (FTSENT *entry; status == STATUS_OK && (entry = fts_read(tree));) {
        if (entry->fts_level > FTS_ROOTLEVEL && entry->fts_name[0] == '.')
            fts_set(tree, entry, FTS_SKIP);
        else
            status = visit(walk, tree, entry);
    }
    if (status == STATUS_OK && errno != 0)
        status = fail_file(walk->place, STATUS_BAD_INPUT, "search", top);
    fts_close(tree);
    return status;
}

/* The caller frees the path, also after a failure. */
static enum status locate(const struct walk *walk, const char *name, struct found *found)
{
    found->path = path_absolute(name);
    return found->path ? config_find(walk->configs, found->path, walk->place, &found->config)
                       : fail_file(walk->place, STATUS_BAD_INPUT, "open", name);
}

static enum status enter_path(const struct walk *walk, const char *path)
{
    return table_enter(&walk->targets->paths, path, sizeof(struct target_path))
               ? STATUS_OK
               : fail_memory(walk->place);
}

static enum status add_file(const struct walk *walk, const char *name)
{
    struct found found = {0};
    enum status status = locate(walk, name, &found);
    if (status == STATUS_OK)
        status = enter_path(walk, found.path);
    if (status == STATUS_OK && !VEC_PUSH(walk->target->files, found))
        status = fail_memory(walk->place);
    if (status != STATUS_OK)
        free(found.path);
    return status;
}

static enum status set_folder(const struct walk *walk, const char *name)
{
    struct text inside = {0};
    text_printf(&inside, "%s/", name);
    walk->target->folder = inside.failed ? NULL : path_absolute(text_string(&inside));
    text_free(&inside);
    return walk->target->folder ? enter_path(walk, walk->target->folder)
                                : fail_file(walk->place, STATUS_BAD_INPUT, "open", name);
}

/* A broken link of any name may once have led to a folder of tests. */
static enum status refuse_broken_link(const struct walk *walk, const FTSENT *link)
{
    struct found found = {0};
    enum status status = locate(walk, link->fts_path, &found);
    if (status == STATUS_OK &&
        (link->fts_level == FTS_ROOTLEVEL || !config_only_includes(found.config, found.path)))
        status = fail_input(walk->place,
                            "the link '%s' leads nowhere, so tests may be missing; mend it, or "
                            "list it under 'included' in " CONFIG_NAME,
                            link->fts_path);
    free(found.path);
    return status;
}

/* No runvx.ini above a repository applies within it, but `included` may still name it whole. */
static enum status consider_folder(const struct walk *walk, FTS *tree, FTSENT *folder)
{
    if (!is_repository(folder->fts_path))
        return STATUS_OK;
    struct found found = {0};
    enum status status = locate(walk, folder->fts_path, &found);
    if (status == STATUS_OK &&
        (walk->targets->skips_repositories || config_only_includes(found.config, found.path)))
        fts_set(tree, folder, FTS_SKIP);
    free(found.path);
    return status;
}

/* What cannot be read might hold tests, so it is an error. */
static enum status visit_target(struct walk *walk, FTS *tree, FTSENT *entry)
{
    bool is_named = entry->fts_level == FTS_ROOTLEVEL;
    switch (entry->fts_info) {
    case FTS_D:
        return is_named ? set_folder(walk, entry->fts_path) : consider_folder(walk, tree, entry);
    case FTS_DC:
    case FTS_DP:
        return STATUS_OK;
    case FTS_SLNONE:
        return refuse_broken_link(walk, entry);
    case FTS_DNR:
    case FTS_ERR:
    case FTS_NS:
        errno = entry->fts_errno;
        return fail_file(walk->place, STATUS_BAD_INPUT, "open", entry->fts_path);
    default:
        break;
    }
    const char *name = basename(entry->fts_path);
    bool is_config = strcasecmp(name, CONFIG_NAME) == 0;
    if (is_config && strcmp(name, CONFIG_NAME) != 0)
        return fail_input(walk->place, "'%s' would not be read; name it " CONFIG_NAME,
                          entry->fts_path);
    return is_named || is_config || path_is_script(name) ? add_file(walk, entry->fts_path)
                                                         : STATUS_OK;
}

enum status targets_add(struct targets *targets, const char *name, struct configs *configs,
                        struct place place)
{
    if (!VEC_PUSH(*targets, (struct target){.name = name}))
        return fail_memory(place);
    struct walk walk = {configs, place, targets, .target = &targets->at[targets->count - 1]};
    return walk_folder(&walk, name, FTS_LOGICAL, visit_target);
}

void targets_free(struct targets *targets)
{
    VEC_EACH(target, *targets) {
        VEC_EACH(file, target->files)
            free(file->path);
        VEC_FREE(target->files);
        free(target->folder);
    }
    VEC_FREE(*targets);
    table_free(&targets->paths);
}

static bool give_case(struct targets *targets, const char *path)
{
    struct target_path *known = table_find(&targets->paths, path);
    if (known)
        known->has_case = true;
    return known;
}

bool targets_take_case(struct targets *targets, const char *path)
{
    bool is_held = give_case(targets, path);
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%s", path);
    for (char *slash; (slash = strrchr(folder, '/')); *slash = '\0') {
        slash[1] = '\0';
        is_held |= give_case(targets, folder);
    }
    return is_held;
}

bool targets_have_case(const struct targets *targets, const char *path)
{
    const struct target_path *known = table_find(&targets->paths, path);
    return known && known->has_case;
}

/* The faults of a file that has no case of ours are not ours either, so it is tried in silence. */
static enum status consider_config(const struct walk *walk, const char *path)
{
    if (configs_cover(walk->configs, path))
        return STATUS_OK;
    struct faults unheard = {0};
    struct configs trial = {0};
    const struct config *config;
    (void)config_find(&trial, path, (struct place){.faults = &unheard}, &config);
    bool is_ours = false;
    VEC_EACH(section, config->cases)
        is_ours = is_ours || (section->script && targets_take_case(walk->targets, section->script));
    configs_free(&trial);
    faults_free(&unheard);
    return is_ours ? config_find(walk->configs, path, walk->place, &config) : STATUS_OK;
}

static enum status visit_project(struct walk *walk, FTS *tree, FTSENT *entry)
{
    if (entry->fts_info == FTS_D && entry->fts_level > FTS_ROOTLEVEL &&
        is_repository(entry->fts_path))
        fts_set(tree, entry, FTS_SKIP);
    return strcmp(entry->fts_name, CONFIG_NAME) == 0 ? consider_config(walk, entry->fts_path)
                                                     : STATUS_OK;
}

static enum status search_project(struct walk *walk, const char *top)
{
    return walk_folder(walk, top, FTS_PHYSICAL | FTS_NOSTAT | FTS_XDEV, visit_project);
}

/* Goes up from an absolute path, until it meets the top of a repository or an earlier climb. */
static enum status climb(struct walk *walk, const char *from)
{
    char here[PATH_MAX], folder[PATH_MAX], path[PATH_MAX + sizeof CONFIG_NAME];
    if (!getcwd(here, sizeof here))
        *here = '\0';
    (void)snprintf(folder, sizeof folder, "%s", from);
    enum status status = STATUS_OK;
    for (char *slash; status == STATUS_OK && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        if (table_find(&walk->climbed, folder))
            break;
        if (!table_enter(&walk->climbed, folder, sizeof(char *)))
            return fail_memory(walk->place);
        (void)snprintf(path, sizeof path, "%s/" CONFIG_NAME, folder);
        if (access(path, F_OK) == 0)
            status = consider_config(walk, path);
        bool is_top = is_repository(folder);
        if (status == STATUS_OK && *folder && (is_top || strcmp(folder, here) == 0))
            status = search_project(walk, folder);
        if (is_top)
            break;
    }
    return status;
}

enum status targets_find_cases(struct targets *targets, struct configs *configs, struct place place)
{
    struct walk walk = {configs, place, .targets = targets};
    enum status status = STATUS_OK;
    VEC_EACH(target, *targets) {
        if (status == STATUS_OK && target->folder)
            status = climb(&walk, target->folder);
        for (int i = 0; status == STATUS_OK && i < target->files.count; i++)
            status = climb(&walk, target->files.at[i].path);
    }
    table_free(&walk.climbed);
    return status;
}
