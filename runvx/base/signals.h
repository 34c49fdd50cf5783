/* SIGHUP, SIGINT and SIGTERM: each ends the process, but not before it has tidied up. */
#pragma once

#include <stdbool.h>

/*
 * Handles each of the three that is not ignored or handled already, and turns a closed pipe and a
 * file size limit into failed writes. Call it before OpenCL starts: a driver's compiler may install
 * handlers, and passes signals on only to those that it found.
 */
void signals_watch(void);

/* Names the one function to call before dying, which must be safe in a signal handler. */
void signals_on_death(void (*tidy)(void));

/* Between these two a signal waits, so that it cannot split a series of renames. They nest. */
void signals_hold(void);
void signals_release(void);

enum postponed {
    POSTPONE_NONE,
    POSTPONE_INTERRUPT, /* SIGINT */
    POSTPONE_ALL,
};

/*
 * A postponed signal only makes signals_pending() true, unless another follows a second or more
 * later. It ends the process once it is postponed no longer.
 */
void signals_postpone(enum postponed which);
bool signals_pending(void);
