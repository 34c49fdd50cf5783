/* What a run may use in all, so that no script can take unbounded memory or time to read. */
#pragma once

#include <stdint.h>

#include "base/fault.h"

enum resource {
    RESOURCE_BYTES,
    RESOURCE_PHRASE_BYTES,
    RESOURCE_WORDS,
    RESOURCE_INCLUDES,
    RESOURCE_OBJECTS,
    RESOURCE_NODES,
    RESOURCE_TRANSFERS,
    RESOURCE_GRAPHS,
    RESOURCE_COUNT,
};

struct session;

/* Going over a limit is an error at `place`, after which nothing more is read. */
enum status spend(struct session *session, struct place place, enum resource resource,
                  int64_t amount);
