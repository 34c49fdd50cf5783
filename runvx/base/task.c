#include "base/task.h"

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>

#include "base/arith.h"

enum {
    MEMORY_BUDGET = 256 << 20
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t queued = PTHREAD_COND_INITIALIZER, finished = PTHREAD_COND_INITIALIZER;
static TAILQ_HEAD(, task) queue = TAILQ_HEAD_INITIALIZER(queue);
static int threads;

int processor_count(void)
{
    static int count;
    cpu_set_t cpus;
    if (count == 0)
        count = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
    return count;
}

int task_limit(size_t bytes)
{
    int affordable = MEMORY_BUDGET / (bytes ? bytes : 1);
    return max_of(1, min_of(affordable, min_of(processor_count(), TASK_MAX_THREADS)));
}

/* The lock is held on entry and on return. */
static void run_queued(struct task *task)
{
    TAILQ_REMOVE(&queue, task, link);
    task->state = TASK_RUNNING;
    pthread_mutex_unlock(&lock);
    task->run(task);
    pthread_mutex_lock(&lock);
    task->state = TASK_IDLE;
}

static void *serve(void *unused)
{
    pthread_mutex_lock(&lock);
    while (true) {
        while (TAILQ_EMPTY(&queue))
            pthread_cond_wait(&queued, &lock);
        run_queued(TAILQ_FIRST(&queue));
        pthread_cond_signal(&finished);
    }
    return unused;
}

/* Failing to make a thread costs only time: task_wait then does the work. */
void task_start(struct task *task, void (*run)(struct task *task))
{
    pthread_mutex_lock(&lock);
    task->run = run;
    task->state = TASK_QUEUED;
    TAILQ_INSERT_TAIL(&queue, task, link);
    pthread_mutex_unlock(&lock);
    pthread_cond_signal(&queued);

    pthread_t thread;
    if (threads < task_limit(0) && pthread_create(&thread, NULL, serve, NULL) == 0) {
        pthread_detach(thread);
        threads++;
    }
}

void task_wait(struct task *task)
{
    pthread_mutex_lock(&lock);
    if (task->state == TASK_QUEUED)
        run_queued(task);
    while (task->state != TASK_IDLE)
        pthread_cond_wait(&finished, &lock);
    pthread_mutex_unlock(&lock);
}

void task_cancel(struct task *task)
{
    pthread_mutex_lock(&lock);
    if (task->state == TASK_QUEUED) {
        TAILQ_REMOVE(&queue, task, link);
        task->state = TASK_IDLE;
    }
    pthread_mutex_unlock(&lock);
    task_wait(task);
}
