/*
 * The names of tests: SCRIPT, FOLDER/runvx.ini[CASE], and for a combination of a matrix
 * FOLDER/runvx.ini[CASE][NAME=VALUE]...
 */
#pragma once

#include <stdbool.h>

/*
 * Whether `given` is the test's name, or that of its case, its runvx.ini or a folder above it. The
 * two must be spelled alike: both as reports have them, with \xNN, or both as plain bytes.
 */
bool name_selects(const char *given, const char *name);

/* Where the [CASE] of a name from the working directory starts, or else its end. */
const char *name_label(const char *name);

/* Of a file that path_absolute has named, and a label or "". The caller frees it; may be NULL. */
char *name_of_test(const char *file, const char *label);
