#include "base/pocl.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Makes the folder, as PoCL would, and sees whether code could be written there and run. */
static bool is_usable(const char *folder)
{
    char path[PATH_MAX];
    if (!*folder || snprintf(path, sizeof path, "%s/runvx-XXXXXX", folder) >= (int)sizeof path)
        return false;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path, S_IRWXU);
        *slash = '/';
    }
    int file = mkostemp(path, O_CLOEXEC);
    if (file < 0)
        return false;
    struct statvfs system;
    bool is_fit =
        fstatvfs(file, &system) == 0 && !(system.f_flag & ST_NOEXEC) && write(file, "", 1) == 1;
    close(file);
    unlink(path);
    return is_fit;
}

/* PoCL offers no device, or aborts, if it cannot use its cache, as is common in containers. */
static void find_cache(void)
{
    const char *own = getenv("POCL_CACHE_DIR");
    const char *xdg = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    char folder[PATH_MAX] = "";
    if (xdg && *xdg)
        (void)snprintf(folder, sizeof folder, "%s/pocl/kcache", xdg);
    else if (home && *home)
        (void)snprintf(folder, sizeof folder, "%s/.cache/pocl/kcache", home);
    if (is_usable(own ? own : folder))
        return;

    /* It runs the code that it finds there, so the folder must be nobody else's. */
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/runvx-pocl-%u",
                   temporary && *temporary ? temporary : "/tmp", geteuid());
    (void)mkdir(folder, S_IRWXU);
    struct stat info;
    if (lstat(folder, &info) == 0 && S_ISDIR(info.st_mode) && info.st_uid == geteuid() &&
        !(info.st_mode & (S_IWGRP | S_IWOTH)))
        setenv("POCL_CACHE_DIR", folder, true);
}

void pocl_configure(void)
{
    /* It would compile each kernel again, inside the first frame, for a group of one item. */
    setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", false);
    find_cache();
}

/*
 * PoCL pins its nth thread to processor n, even one that is not ours. That is right only if there
 * is a thread for every processor, and we may use them all.
 */
static bool has_thread_for_each(long processors)
{
    static const char *const counts[] = {"POCL_MAX_PTHREAD_COUNT", "POCL_PTHREAD_MIN_THREADS",
                                         "POCL_CPU_MAX_CU_COUNT", "POCL_CPU_MIN_CU_COUNT"};
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 ||
        sched_setaffinity(0, sizeof allowed, &allowed) != 0) /* PoCL aborts if that is refused */
        return false;
    for (long i = 0; i < processors; i++) {
        if (!CPU_ISSET(i, &allowed))
            return false;
    }
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        const char *count = getenv(counts[i]);
        if (count && strtol(count, NULL, 10) != processors)
            return false;
    }
    return true;
}

/* Whether a processor would be idle without us. Unlike the load average, this is up to date. */
static bool has_spare(long processors)
{
    char runnable[16];
    FILE *file = fopen("/proc/loadavg", "re");
    if (!file)
        return false;
    bool is_known = fscanf(file, "%*s %*s %*s %15s", runnable) == 1;
    (void)fclose(file);
    return is_known && strtol(runnable, NULL, 10) <= processors;
}

/*
 * Left to Linux, PoCL's threads often wake on one processor, and preempt the thread that wakes them
 * while it holds their locks. Pinning and the batch policy cure that, but lose on a busy machine.
 */
void pocl_place_threads(void)
{
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    if (getenv("POCL_AFFINITY") || !has_thread_for_each(processors) || !has_spare(processors))
        return;
    setenv("POCL_AFFINITY", "1", false);
    if (sched_getscheduler(0) == SCHED_OTHER)
        (void)sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
}
