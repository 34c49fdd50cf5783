#include "io/location.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"

enum {
    MAX_LINKS = 40
};

bool location_is_descriptor(const char *path)
{
    return starts_with(path, "/dev/fd/") || starts_with(path, "/proc/");
}

int location_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    char *current = strdup(path);
    for (int links = 0; current && links < MAX_LINKS; links++) {
        char link[PATH_MAX];
        ssize_t length =
            location_is_descriptor(current) ? -1 : readlink(current, link, sizeof link);
        if (length < 0)
            return current;
        struct text next = {0};
        text_printf(&next, "%.*s%.*s", link[0] == '/' ? 0 : location_folder_length(current),
                    current, (int)length, link);
        free(current);
        current = text_take(&next);
    }
    errno = current ? ELOOP : ENOMEM;
    free(current);
    return NULL;
}

/* A folder that is yet to be made is no link, so its name alone says where it leads. */
static char *join_missing(const char *folder, const char *rest)
{
    struct text whole = {0};
    text_printf(&whole, "%s/", folder[1] ? folder : "");
    for (int length; !whole.failed && rest[length = (int)strcspn(rest, "/")]; rest += length + 1) {
        if (starts_with(rest, "../") && whole.length > 1)
            whole.length =
                (int)((char *)memrchr(whole.chars, '/', whole.length - 1) + 1 - whole.chars);
        else if (length > 0 && !starts_with(rest, "./") && !starts_with(rest, "../"))
            text_printf(&whole, "%.*s/", length, rest);
    }
    text_printf(&whole, "%s", rest);
    return text_take(&whole);
}

/* Resolves the deepest folder of the path that exists. */
static char *resolve_folders(const char *path)
{
    char folder[PATH_MAX], real[PATH_MAX];
    for (int length = location_folder_length(path); length < PATH_MAX - 1;) {
        (void)snprintf(folder, sizeof folder, "%.*s.", length, path);
        if (realpath(folder, real))
            return join_missing(real, path + length);
        if (length == 0)
            break;
        folder[length - 1] = '\0';
        length = location_folder_length(folder);
    }
    return strdup(path);
}

char *location_of(const char *path)
{
    char *followed = follow_links(path);
    if (!followed || location_is_descriptor(followed))
        return followed;
    char *location = resolve_folders(followed);
    free(followed);
    return location;
}

bool location_is_file(const char *path)
{
    struct stat info;
    return !path_is_pipe(path) && !path_is_url(path) &&
           (stat(path, &info) != 0 || S_ISREG(info.st_mode));
}

bool location_holds_data(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > 0;
}

bool location_is_same(const char *a, const char *b)
{
    struct stat first, second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0)
        return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
    char *here = location_of(a), *there = location_of(b);
    bool is_same = here && there && strcmp(here, there) == 0;
    free(here);
    free(there);
    return is_same;
}
