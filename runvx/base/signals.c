#include "base/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/status_line.h"
#include "base/vec.h"

enum {
    ECHO_NS = 1000000000, /* timeout(1) sends each signal twice, and fingers bounce */
};

static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
static bool is_ours[ARRAY_COUNT(endings)];
static void (*volatile tidy_up)(void);

static atomic_int holds, pending;
static _Atomic enum postponed postponed;
static atomic_bool is_urgent;
static _Atomic uint64_t first_time;

static bool is_postponed(int number)
{
    return postponed == POSTPONE_ALL || (postponed == POSTPONE_INTERRUPT && number == SIGINT);
}

static void die_if_due(void)
{
    int number = pending;
    if (!number || holds > 0 || (is_postponed(number) && !is_urgent))
        return;
    status_line_abandon();
    if (tidy_up)
        tidy_up();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
    _exit(128 + number); /* the first process of a container is spared its own signals */
}

static void on_signal(int number)
{
    /* A device's threads take signals too, but only the main one is sure to be interrupted. */
    if (gettid() != getpid()) {
        tgkill(getpid(), getpid(), number);
        return;
    }
    if (!pending)
        first_time = clock_now();
    if (!is_postponed(number) || clock_now() - first_time >= ECHO_NS)
        is_urgent = true;
    pending = number;
    die_if_due();
}

void signals_watch(void)
{
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_NODEFER};
    for (size_t i = 0; i < ARRAY_COUNT(endings); i++) {
        struct sigaction old;
        is_ours[i] |= sigaction(endings[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL;
        if (is_ours[i])
            sigaction(endings[i], &action, NULL);
    }
}

void signals_on_death(void (*tidy)(void))
{
    if (!tidy_up)
        signals_watch();
    tidy_up = tidy;
}

void signals_hold(void)
{
    holds++;
}

void signals_release(void)
{
    holds--;
    die_if_due();
}

void signals_postpone(enum postponed which)
{
    /* Take the signals back from a driver's compiler, whose handlers do not restart a read. */
    if (which != POSTPONE_NONE)
        signals_watch();
    postponed = which;
    die_if_due();
}

bool signals_pending(void)
{
    return pending != 0;
}
