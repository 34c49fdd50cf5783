/* The files that --junit, --json and --report ask for. */
#pragma once

#include <jansson.h>

#include "fault.h"

/* Each is NULL unless it was asked for. */
struct reports {
    const char *junit, *json;
    const char *html; /* a folder */
};

bool reports_wanted(const struct reports *reports);
bool reports_take_stdout(const struct reports *reports);

/* Before any test runs: checks the names, makes the folders and clears old pictures away. */
enum status reports_prepare(const struct reports *reports, struct place place);

/* Takes a document of report/record.h, or the NULL that says that memory ran out. */
enum status reports_write(const struct reports *reports, const json_t *document,
                          struct place place);
