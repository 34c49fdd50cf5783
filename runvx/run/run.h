/* Runs one script. A run keeps nothing afterwards, so a process can make any number of them. */
#pragma once

#include "report/result.h"
#include "script/request.h"

/* The caller frees the result. */
struct run_result run_script(const struct run_request *request);

/*
 * Enters in `ledger` every file that the run would read or write, as far as the script can be made
 * out. It loads no module and opens no device. A script on a pipe is left alone.
 */
void survey_script(const struct run_request *request, struct ledger *ledger);
