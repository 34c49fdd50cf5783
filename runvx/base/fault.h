/* Exit statuses, places in a script, and the errors and warnings that are reported at them. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/text.h"
#include "base/vec.h"

/* What a function that can fail returns, and what the program exits with. */
enum status {
    STATUS_OK = 0,
    STATUS_MISMATCH = 1,  /* also: a golden is missing, or has more or fewer frames than the run */
    STATUS_BAD_INPUT = 2, /* the command line, the script or an input file is wrong */
    STATUS_QUIT = 3,
    STATUS_SYSTEM = 4, /* the device or the system failed */
};

/* The faults of one run. A zeroed list is empty and prints nothing. */
struct faults {
    FILE *stream;     /* where each fault is printed as it is found; may be NULL */
    bool show_source; /* follow it with its line and a caret */
    int errors, warnings;
    struct text log; /* everything reported so far, as printed */
};

/* A place in a script, and the list that takes its faults. The run owns the strings. */
struct place {
    struct faults *faults;
    const char *file;   /* NULL: nowhere in particular */
    int line, column;   /* from 1, in bytes; 0 if unknown */
    const char *source; /* the line, or NULL */
};

enum severity {
    SEVERITY_ERROR,
    SEVERITY_WARNING,
    SEVERITY_NOTE,
};

/* Prints "file:line:column: error: message". */
void fault_report(struct place place, enum severity severity, const char *format, ...)
    PRINTF_LIKE(3, 4);

/*
 * The code that finds a fault describes it once, and its callers pass the status up. These are
 * macros so that static analysis sees which status each evaluates to.
 */
#define fail_with(place, status, ...) (fault_report(place, SEVERITY_ERROR, __VA_ARGS__), (status))
#define fail_input(place, ...)        fail_with(place, STATUS_BAD_INPUT, __VA_ARGS__)
#define fail_memory(place)            fail_with(place, STATUS_SYSTEM, "out of memory")
#define warn_at(place, ...)           fault_report(place, SEVERITY_WARNING, __VA_ARGS__)
#define note_at(place, ...)           fault_report(place, SEVERITY_NOTE, __VA_ARGS__)

/*
 * Reports "cannot ACTION 'PATH': " and errno's text. Returns `status`, or STATUS_SYSTEM if errno
 * blames the system (a full disk, no memory, an I/O error).
 */
enum status fail_file(struct place place, enum status status, const char *action, const char *path);

/* The status of a run in which both happened: the first failure stands. */
static inline enum status first_failure(enum status first, enum status second)
{
    return first != STATUS_OK ? first : second;
}

/* Prints and counts in `to` what was reported to a list that has no stream. */
void faults_pass_on(const struct faults *from, struct faults *to);

void faults_free(struct faults *faults);
