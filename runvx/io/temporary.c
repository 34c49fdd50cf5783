#include "io/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/queue.h>
#include <unistd.h>

#include "base/text.h"
#include "base/vec.h"
#include "io/location.h"

struct temporary {
    char *path;
    LIST_ENTRY(temporary) link;
};

static LIST_HEAD(, temporary) all;

/* A signal mask would not do: the device's threads take signals too. */
static volatile sig_atomic_t is_holding, held_signal;

static void remove_all_and_die(int signal_number)
{
    held_signal = signal_number;
    if (is_holding)
        return;
    for (const struct temporary *each = LIST_FIRST(&all); each; each = LIST_NEXT(each, link))
        unlink(each->path);
    (void)signal(signal_number, SIG_DFL);
    (void)raise(signal_number);
}

void temporaries_watch_signals(void)
{
    static const int signals[] = {SIGHUP, SIGINT, SIGTERM};
    struct sigaction action = {.sa_handler = remove_all_and_die, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < ARRAY_COUNT(signals); i++) {
        struct sigaction old;
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(signals[i], &action, NULL);
    }
}

void temporaries_hold_signals(void)
{
    is_holding++;
}

void temporaries_release_signals(void)
{
    if (--is_holding == 0 && held_signal)
        remove_all_and_die(held_signal);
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
    temporaries_watch_signals();
    temporaries_hold_signals();
    int descriptor = create_beside(target, &created->path);
    if (descriptor >= 0) {
        LIST_INSERT_HEAD(&all, created, link);
        *temporary = created;
    } else {
        free(created->path);
        free(created);
    }
    temporaries_release_signals();
    return descriptor;
}

const char *temporary_path(const struct temporary *temporary)
{
    return temporary->path;
}

static void forget(struct temporary **temporary)
{
    temporaries_hold_signals();
    LIST_REMOVE(*temporary, link);
    temporaries_release_signals();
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
