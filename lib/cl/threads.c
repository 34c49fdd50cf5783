#include "cl/threads.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

static bool has_name(pid_t thread, const char *wanted)
{
    char path[64], name[32] = "";
    (void)snprintf(path, sizeof path, "/proc/self/task/%d/comm", thread);
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool is_read = fscanf(file, "%31[^\n]", name) == 1;
    (void)fclose(file);
    return is_read && strcmp(name, wanted) == 0;
}

thread_list threads_named(const char *name)
{
    thread_list threads = {0};
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks)
        return threads;
    for (const struct dirent *task; (task = readdir(tasks));) {
        pid_t thread = (pid_t)strtol(task->d_name, NULL, 10);
        if (thread > 0 && (!name || has_name(thread, name)) && !VEC_PUSH(threads, thread)) {
            VEC_FREE(threads);
            break;
        }
    }
    closedir(tasks);
    return threads;
}

/* Unlike the load average, this is up to date. */
int threads_runnable(void)
{
    char runnable[16];
    FILE *file = fopen("/proc/loadavg", "re");
    if (!file)
        return 0;
    bool is_known = fscanf(file, "%*s %*s %*s %15s", runnable) == 1;
    (void)fclose(file);
    return is_known ? (int)strtol(runnable, NULL, 10) : 0;
}
