#include "suite/names.h"

#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(strchr(text, '\0') - strlen(end), end) == 0;
}

static const char *skip_dots(const char *path)
{
    while (starts_with(path, "./") && path[2])
        path += 2;
    return path;
}

bool name_selects(const char *given, const char *name)
{
    given = skip_dots(given);
    name = skip_dots(name);
    if (!*given || !starts_with(name, given))
        return false;
    char next = name[strlen(given)];
    bool is_case = strstr(given, CONFIG_NAME "[");
    if (next == '[')
        return ends_with(given, is_case ? "]" : CONFIG_NAME);
    return !next || (!is_case && (next == '/' || ends_with(given, "/")));
}

/* A file that is really called runvx.ini[x] has no label. */
const char *name_label(const char *name)
{
    for (const char *at = name; (at = strstr(at, CONFIG_NAME "[")); at++) {
        if ((at == name || at[-1] == '/') && lstat(name, &(struct stat){0}) != 0)
            return at + strlen(CONFIG_NAME);
    }
    return strchr(name, '\0');
}

/* A name that began with a dash would be taken for an option when it is given back. */
char *name_of_test(const char *file, const char *label)
{
    struct text name = {0};
    file = path_shorten(file);
    text_printf(&name, "%s%s%s", *file == '-' ? "./" : "", file, label);
    return text_take(&name);
}
