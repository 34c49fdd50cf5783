/* Turns the paths on the command line into a list of tests. */
#pragma once

#include "run/run.h"
#include "suite/request.h"
#include "suite/walk.h"

struct test {
    char *name; /* SCRIPT or FOLDER/runvx.ini[CASE]; unique */
    struct run_request request;
    char *trace, *views; /* a case's --check-trace and --view-dir */
    const char *cache;   /* NULL: the usual place */
    double timeout;
    bool is_in_other_shard; /* only --shard left it out */
};

/* Owns all that its tests point to, except what is in the request. A zeroed suite is empty. */
struct suite {
    VEC(struct test) tests;  /* those to run, by name */
    VEC(struct test) others; /* those that --filter or --shard left out, by name */
    struct configs configs;
    struct targets targets;
};

/*
 * Free the suite also after a failure. A path or a filter that finds no test is one; an empty shard
 * is not.
 */
enum status suite_find(struct suite *suite, const struct suite_request *request,
                       struct place place);
void suite_free(struct suite *suite);
