/* Runs one script in this process, with its runvx.ini and its reports. */
#pragma once

#include <jansson.h>

#include "report/gallery.h"
#include "suite/find.h"

/* The caller frees the result, and the record, which is NULL if memory ran out. */
json_t *run_and_record(const struct test *test, const struct reports *reports,
                       struct gallery *gallery, struct run_result *result);

/* Completes the request from runvx.ini, whose strings stay in `configs`. */
enum status configure_run(struct run_request *request, struct configs *configs, struct place place);

/* run_script, under its runvx.ini, which also writes whatever reports are asked for. */
struct run_result run_single(struct run_request request, const struct reports *reports,
                             struct place place);
