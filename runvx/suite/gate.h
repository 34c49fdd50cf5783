/*
 * Speed in reports, and as a gate. Each test is timed in a replay while nothing else runs. One that
 * seems slower than its baseline is timed again, and fails only if every round says so.
 */
#pragma once

#include "report/reports.h"
#include "suite/replay.h"

enum {
    GATE_ROUNDS = 8,
};

struct gate {
    const struct reports *reports;
    json_t *baseline; /* each test's `speed`, by its project name; NULL if there is no gate */
};

/* Reads the baselines. Close the gate also after a failure. */
enum status gate_open(struct gate *gate, const struct reports *reports, struct place place);
void gate_close(struct gate *gate);

/* Refuses a baseline that has none of these tests, since it would hold nothing back. */
enum status gate_check_known(const struct gate *gate, const struct suite *suite,
                             struct place place);

/* Whether the test of this record is to be timed in this round, from 0. */
bool gate_wants_round(const struct gate *gate, const json_t *record, int round);

/* Waits before a further round, for whatever slowed the machine to pass. */
void gate_pause(int round);

/* Returns the replay's record, or NULL if out of memory. */
json_t *gate_replay(const struct gate *gate, const struct test *test, struct ledger *ledger);

/* Keeps the replay's `speed` in the test's own record, unless an earlier round's was better. */
bool gate_attach(const struct gate *gate, json_t *record, const json_t *replayed);

/*
 * After the last round: fails a test that is too slow, and doubts one that has no baseline. This
 * and gate_attach say why in the record's `speed_verdict`. Both are false if out of memory.
 */
bool gate_judge(const struct gate *gate, json_t *record);

/* Adds a line on the tests whose speed held, if there are any. */
void gate_summarize(struct text *notes, const struct gate *gate, const json_t *records);
