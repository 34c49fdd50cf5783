#include "base/crew.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "base/arith.h"
#include "base/clock.h"
#include "base/task.h"

enum {
    MAX_THREADS = 16, /* with the main one */
    EAGER_NANOSECONDS = 500000,
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t offered = PTHREAD_COND_INITIALIZER;
static atomic_bool stays_awake;
static int helpers;

static struct {
    void (*run)(void *context, int piece);
    void *context;
    int pieces;
    atomic_int untaken, unfinished;
} work;

/* The work cannot change while a piece of it is unfinished. */
static bool do_piece(void)
{
    int untaken = work.untaken;
    while (untaken > 0 && !atomic_compare_exchange_weak(&work.untaken, &untaken, untaken - 1))
        continue;
    if (untaken == 0)
        return false;
    work.run(work.context, work.pieces - untaken);
    work.unfinished--;
    return true;
}

static void await_work(void)
{
    uint64_t until = clock_now() + EAGER_NANOSECONDS;
    while (stays_awake && work.untaken == 0 && clock_now() < until)
        sched_yield();
    if (work.untaken > 0)
        return;
    pthread_mutex_lock(&lock);
    while (work.untaken == 0)
        pthread_cond_wait(&offered, &lock);
    pthread_mutex_unlock(&lock);
}

static void *help(void *unused)
{
    while (true) {
        if (!do_piece())
            await_work();
    }
    return unused;
}

/* Failing to make a thread costs only time. */
static void hire(int count)
{
    pthread_t thread;
    while (helpers < count && pthread_create(&thread, NULL, help, NULL) == 0) {
        pthread_detach(thread);
        helpers++;
    }
}

void crew_share(int pieces, void (*run)(void *context, int piece), void *context)
{
    if (pieces == 1) {
        run(context, 0);
        return;
    }
    hire(min_of(pieces, min_of(processor_count(), MAX_THREADS)) - 1);
    pthread_mutex_lock(&lock);
    work.run = run;
    work.context = context;
    work.pieces = pieces;
    work.unfinished = pieces;
    work.untaken = pieces;
    pthread_mutex_unlock(&lock);
    pthread_cond_broadcast(&offered);

    while (work.unfinished > 0) {
        if (!do_piece())
            sched_yield();
    }
}

void crew_set_eager(bool is_eager)
{
    stays_awake = is_eager;
}
