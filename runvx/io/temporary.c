#include "io/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <unistd.h>

#include "base/signals.h"
#include "base/text.h"
#include "io/location.h"

struct temporary {
    char *path;
    LIST_ENTRY(temporary) link;
};

static LIST_HEAD(, temporary) all;

static void unlink_all(void)
{
    for (const struct temporary *each = LIST_FIRST(&all); each; each = LIST_NEXT(each, link))
        unlink(each->path);
}

static int create_beside(const char *target, char **path)
{
    static unsigned serial;
    int descriptor;
    do {
        struct text name = {0};
        text_printf(&name, "%.*s.runvx-%d-%u.tmp", location_folder_length(target), target,
                    (int)getpid(), serial++);
        free(*path);
        *path = text_take(&name);
        descriptor = *path ? open(*path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

int temporary_create(struct temporary **temporary, const char *target)
{
    struct temporary *created = calloc(1, sizeof *created);
    if (!created)
        return -1;
    signals_on_death(unlink_all);
    signals_hold();
    int descriptor = create_beside(target, &created->path);
    if (descriptor >= 0) {
        LIST_INSERT_HEAD(&all, created, link);
        *temporary = created;
    } else {
        free(created->path);
        free(created);
    }
    signals_release();
    return descriptor;
}

const char *temporary_path(const struct temporary *temporary)
{
    return temporary->path;
}

static void forget(struct temporary **temporary)
{
    signals_hold();
    LIST_REMOVE(*temporary, link);
    signals_release();
    free((*temporary)->path);
    free(*temporary);
    *temporary = NULL;
}

bool temporary_rename(struct temporary **temporary, const char *target)
{
    if (rename((*temporary)->path, target) != 0)
        return false;
    forget(temporary);
    return true;
}

void temporary_remove(struct temporary **temporary)
{
    if (!*temporary)
        return;
    unlink((*temporary)->path);
    forget(temporary);
}
