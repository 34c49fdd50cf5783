/* A row in a table of runs of the program. */
#pragma once

#include "support/process.h"

struct script_case {
    const char *arguments; /* between blanks; NULL means "t.gdf" */
    const char *script;    /* becomes t.gdf, and is also on standard input */
    int status;
    const char *out;    /* a part of standard output, or NULL */
    const char *err;    /* all of standard error; NULL if there is none */
    const char *absent; /* what standard output must not have, or NULL */
};

void run_cases(const struct script_case *cases, size_t count);

#define RUN_CASES(cases) run_cases(cases, ARRAY_COUNT(cases))

/* Pieces of scripts. There are few, because each new kind of graph has to be compiled. */
#define IMAGES "data a = image:4,2,U008\ndata b = image:4,2,U008\n"
#define NOT    IMAGES "node not a b\n"
