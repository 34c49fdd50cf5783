#include "cl/pocl_start.h"

#include <sched.h>
#include <string.h>
#include <sys/prctl.h>

#include "base/pocl_folder.h"
#include "cl/threads.h"

/* A thread begins with the name of the one that made it, which tells ours from the program's. */
#define THREAD_NAME "runvx-opencl"

int pocl_start(void (*start)(void))
{
    thread_list threads = threads_named(NULL);
    const char *given = getenv(POCL_FOLDER_VARIABLE);
    char *folder = given ? strdup(given) : NULL;
    bool is_replaced = threads.count == 1 && pocl_folder_replace();
    VEC_FREE(threads);
    int runnable = threads_runnable();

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
    thread_list threads = threads_named(THREAD_NAME);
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
