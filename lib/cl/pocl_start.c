#include "cl/pocl_start.h"

#include <dirent.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

#include "base/pocl_folder.h"
#include "base/vec.h"

/* A thread begins with the name of the one that made it, which tells ours from the program's. */
#define THREAD_NAME "runvx-opencl"

typedef VEC(pid_t) thread_list;

static bool has_our_name(const char *thread)
{
    char path[sizeof "/proc/self/task//comm" + NAME_MAX], name[sizeof THREAD_NAME "\n"] = "";
    (void)snprintf(path, sizeof path, "/proc/self/task/%s/comm", thread);
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool is_read = fgets(name, sizeof name, file);
    (void)fclose(file);
    return is_read && strcmp(name, THREAD_NAME "\n") == 0;
}

/* In the order in which they were made. The caller frees the list. */
static thread_list list_threads(bool only_ours)
{
    thread_list threads = {0};
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks)
        return threads;
    for (const struct dirent *task; (task = readdir(tasks));) {
        pid_t thread = (pid_t)strtol(task->d_name, NULL, 10);
        if (thread > 0 && (!only_ours || has_our_name(task->d_name)) && !VEC_PUSH(threads, thread))
            VEC_FREE(threads);
    }
    closedir(tasks);
    return threads;
}

/* Unlike the load average, this is up to date. */
static int count_runnable(void)
{
    char runnable[16];
    FILE *file = fopen("/proc/loadavg", "re");
    if (!file)
        return 0;
    bool is_known = fscanf(file, "%*s %*s %*s %15s", runnable) == 1;
    (void)fclose(file);
    return is_known ? (int)strtol(runnable, NULL, 10) : 0;
}

int pocl_start(void (*start)(void))
{
    thread_list threads = list_threads(false);
    const char *given = getenv(POCL_FOLDER_VARIABLE);
    char *folder = given ? strdup(given) : NULL;
    bool is_replaced = threads.count == 1 && pocl_folder_replace();
    VEC_FREE(threads);
    int runnable = count_runnable();

    char name[16];
    bool is_renamed = prctl(PR_GET_NAME, name) == 0 && prctl(PR_SET_NAME, THREAD_NAME) == 0;
    start();
    if (is_renamed)
        (void)prctl(PR_SET_NAME, name);

    if (is_replaced)
        (void)(folder ? setenv(POCL_FOLDER_VARIABLE, folder, true)
                      : unsetenv(POCL_FOLDER_VARIABLE));
    free(folder);
    return runnable;
}

static int next_processor(const cpu_set_t *allowed, int after)
{
    do
        after = (after + 1) % CPU_SETSIZE;
    while (!CPU_ISSET(after, allowed));
    return after;
}

bool pocl_place_threads(int count, int runnable)
{
    cpu_set_t allowed;
    if (getenv("POCL_AFFINITY") || sched_getaffinity(0, sizeof allowed, &allowed) != 0 ||
        CPU_COUNT(&allowed) != count || runnable < 1 || runnable > count)
        return false;

    /* Any others among them are made before or after the device's, which thus get one each. */
    thread_list threads = list_threads(true);
    int processor = -1, batched = 0;
    VEC_EACH(thread, threads) {
        processor = next_processor(&allowed, processor);
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(processor, &one);
        (void)sched_setaffinity(*thread, sizeof one, &one);
        batched += sched_getscheduler(*thread) == SCHED_OTHER &&
                   sched_setscheduler(*thread, SCHED_BATCH, &(struct sched_param){0}) == 0;
    }
    VEC_FREE(threads);
    return batched >= count;
}
