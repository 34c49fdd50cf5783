/*
 * Under --update, tests that share a golden are rehearsed first. Each notes in the journal what it
 * would record, so that none records a golden that another wants otherwise, whichever runs first.
 */
#pragma once

#include "suite/survey.h"

/* One test's line to a file that all workers append to. */
struct journal {
    int descriptor;
    int member;
    bool has_failed;
};

/* Returns the descriptor, or -1 with errno set. */
int journal_create(void);

/* A recording_listener, whose context is a journal. */
void journal_note(void *context, const char *location, const char *checksum);

/* Enters every note in the survey's ledger, and closes the descriptor. */
enum status journal_close(int descriptor, struct survey *survey, struct place place);
