/* What Linux says of threads. */
#pragma once

#include <sys/types.h>

#include "base/vec.h"

typedef VEC(pid_t) thread_list;

/* The process's threads of that name, or all for NULL, oldest first. The caller frees the list. */
thread_list threads_named(const char *name);

/* How many the whole machine is running or has ready to run, the caller included. 0 if unknown. */
int threads_runnable(void);
