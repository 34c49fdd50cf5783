/* The files that --junit, --json and --report ask for, and the options about speed. */
#pragma once

#include <jansson.h>

#include "base/fault.h"

#define RESULTS_NAME "results.js" /* the document, in the page's folder */

/* Each is NULL unless it was asked for. */
struct reports {
    const char *junit, *json;
    const char *html; /* a folder */

    bool no_timing;
    struct baselines {
        const char **at; /* earlier reports, whose speed is a gate */
        int count, capacity;
    } baselines;
    double max_slowdown; /* 0.1 for 10%; 0 if it is not given */
};

bool reports_wanted(const struct reports *reports);
bool reports_take_stdout(const struct reports *reports);

/* How many files the three reports can have, apart from pictures. Each has a fixed index. */
int reports_file_count(void);

/* One of the files, or "" if it was not asked for. The caller frees it; NULL if out of memory. */
char *reports_file(const struct reports *reports, int index);

/* Before any test runs: checks the names, makes the folders and clears old pictures away. */
enum status reports_prepare(const struct reports *reports, struct place place);

/* If that file is an old report, makes it one of a run that did not get to its end. */
enum status reports_retract(const char *path, int index, struct place place);

/* Takes a document of report/record.h, or the NULL that says that memory ran out. */
enum status reports_write(const struct reports *reports, const json_t *document,
                          struct place place);
