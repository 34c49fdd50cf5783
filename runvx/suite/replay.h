/* Runs a test's script for something other than its verdict. See `enum replay`. */
#pragma once

#include <jansson.h>

#include "suite/find.h"

/*
 * The request for a replay of this kind. It prints nothing, stops at the first failure, and takes
 * `ledger`, which must be new.
 */
struct run_request replay_request(const struct test *test, enum replay replay,
                                  struct ledger *ledger);

/* Runs it. The caller owns the record, which is NULL if memory ran out. */
json_t *replay_record(const struct run_request *request);

/* For a status line: "timing ", and "" for no replay. */
const char *replay_activity(enum replay replay);
