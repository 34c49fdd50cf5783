#include "suite/matrix.h"

#include <errno.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>

/* The values of one axis, with its globs expanded. */
struct expansion {
    const struct axis *axis;
    const char *folder;
    struct arena *arena;
    struct choices choices;
    struct table seen;
};

/* A file that two globs match is still one test. */
static enum status add_choice(struct expansion *expansion, struct word value, enum choice_kind kind)
{
    const char *text = arena_printf(expansion->arena, "%s=%s", expansion->axis->name, value.text);
    if (text && table_find(&expansion->seen, text))
        return STATUS_OK;
    return text && table_enter(&expansion->seen, text, sizeof(char *)) &&
                   VEC_PUSH(expansion->choices, (struct choice){{text, value.place}, kind})
               ? STATUS_OK
               : fail_memory(value.place);
}

/* A folder that cannot be read might hold more tests. */
static int is_fatal(const char *path, int error)
{
    (void)path;
    return error != ENOENT && error != ENOTDIR;
}

static enum status add_matches(struct expansion *expansion, const char *folder, struct word pattern)
{
    glob_t files = {0};
    int outcome = glob_from(folder, pattern.text, is_fatal, &files);
    enum status status = STATUS_OK;
    if (outcome == GLOB_NOSPACE)
        status = fail_memory(pattern.place);
    else if (outcome != 0)
        status = fail_input(pattern.place, "the matrix of '%s' has '%s%s', which %s",
                            expansion->axis->name, folder, pattern.text,
                            outcome == GLOB_NOMATCH ? "matches no file"
                                                    : "leads into a folder that cannot be read");
    for (size_t i = 0; status == STATUS_OK && i < files.gl_pathc; i++)
        status =
            add_choice(expansion, (struct word){files.gl_pathv[i] + strlen(folder), pattern.place},
                       CHOICE_FILE);
    globfree(&files);
    return status;
}

/* Goes by spelling alone, so that a new file never renames a golden. 1.5e3 is no path. */
static bool looks_like_path(const char *value)
{
    const char *dot = strrchr(value, '.');
    return strpbrk(value, "/*?[") ||
           (dot && strpbrk(dot, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") &&
            !text_to_real(value, &(double){0}));
}

/* In the name of a file that exists, [ and % stand for themselves. */
static enum status add_value(struct expansion *expansion, struct word value)
{
    if (!looks_like_path(value.text) || path_is_url(value.text))
        return add_choice(expansion, value, CHOICE_TEXT);
    while (starts_with(value.text, "./") && value.text[2] && value.text[2] != '/')
        value.text += 2;
    const char *folder = *value.text == '/' ? "" : expansion->folder;
    const char *path = arena_printf(expansion->arena, "%s%s", folder, value.text);
    if (!path)
        return fail_memory(value.place);

    if (!strpbrk(value.text, "*?") && lstat(path, &(struct stat){0}) == 0)
        return add_choice(expansion, value, CHOICE_FILE);
    if (strpbrk(value.text, "*?["))
        return add_matches(expansion, folder, value);
    return add_choice(expansion, value,
                      path_is_numbered(value.text) ? CHOICE_SEQUENCE : CHOICE_FILE);
}

/* Refuses a param that the case also sets, and a repeated value: such a slip would lose a test. */
static enum status check_axis(const struct section *section, const struct axis *axis)
{
    VEC_EACH(set, section->assignments) {
        if (starts_with(set->text, axis->name) && set->text[strlen(axis->name)] == '=')
            return fail_input(set->place, "'%s' is set here, and by the matrix on line %d",
                              axis->name, axis->place.line);
    }
    struct table seen = {0};
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < axis->values.count; i++) {
        struct word value = axis->values.at[i];
        if (table_find(&seen, value.text))
            status = fail_input(value.place, "the matrix of '%s' has '%s' twice", axis->name,
                                value.text);
        else if (!table_enter(&seen, value.text, sizeof(char *)))
            status = fail_memory(value.place);
    }
    table_free(&seen);
    return status;
}

/* The arena keeps the choices. */
static enum status expand(struct expansion *expansion)
{
    enum status status = STATUS_OK;
    VEC_EACH(value, expansion->axis->values)
        status = first_failure(status, add_value(expansion, *value));
    table_free(&expansion->seen);
    if (expansion->choices.at && !arena_keep(expansion->arena, expansion->choices.at))
        return fail_memory(expansion->axis->place);
    return status;
}

static int by_axis_name(const void *a, const void *b)
{
    return strcmp(((const struct expansion *)a)->axis->name,
                  ((const struct expansion *)b)->axis->name);
}

enum status matrix_combine(const struct section *section, const char *folder, struct arena *arena,
                           struct combinations *combinations)
{
    int width = section->axes.count;
    struct expansion *axes = arena_allocate(arena, (width + 1) * sizeof *axes);
    if (!axes)
        return fail_memory(section->place);
    enum status status = STATUS_OK;
    double count = 1;
    for (int i = 0; i < width; i++) {
        axes[i] = (struct expansion){&section->axes.at[i], folder, .arena = arena};
        status = first_failure(status, check_axis(section, axes[i].axis));
        status = first_failure(status, expand(&axes[i]));
        count *= axes[i].choices.count;
    }
    if (status != STATUS_OK)
        return status;
    if (count > MAX_COMBINATIONS)
        return fail_input(section->place,
                          "the case '%s' has %.15g combinations, expected at most %d",
                          section->name, count, MAX_COMBINATIONS);

    qsort(axes, width, sizeof *axes, by_axis_name); /* the order of the lines renames no test */
    struct choices *list = arena_allocate(arena, (size_t)count * sizeof *list);
    struct choice *next = arena_allocate(arena, ((size_t)count * width + 1) * sizeof *next);
    if (!list || !next)
        return fail_memory(section->place);
    *combinations = (struct combinations){list, (int)count};
    for (int i = 0; i < combinations->count; i++) {
        list[i] = (struct choices){.at = next, .count = width};
        for (int axis = 0, rest = i; axis < width; rest /= axes[axis++].choices.count)
            *next++ = axes[axis].choices.at[rest % axes[axis].choices.count];
    }
    return STATUS_OK;
}
