/* `runvx test`. */
#pragma once

#include "suite/request.h"

/* Returns the highest status of any test. OpenCL must not have been started. */
enum status run_suite(const struct suite_request *request, struct place place);
