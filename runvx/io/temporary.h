/* A file that is to replace another, beside it. A signal that ends the process removes them all. */
#pragma once

#include <stdbool.h>

struct temporary;

/*
 * Takes the signals that nobody else has. Call it before OpenCL starts: a driver's compiler may
 * take them, and passes them on only to the handlers that it found.
 */
void temporaries_watch_signals(void);

/* Returns a descriptor to write to, or -1 with errno set. */
int temporary_create(struct temporary **temporary, const char *target);

const char *temporary_path(const struct temporary *temporary);

/* Both free it and set the pointer to NULL, unless the rename fails and sets errno. */
bool temporary_rename(struct temporary **temporary, const char *target);
void temporary_remove(struct temporary **temporary); /* accepts NULL */

/* Between these two, a signal waits, so that it cannot split a series of renames. */
void temporaries_hold_signals(void);
void temporaries_release_signals(void);
