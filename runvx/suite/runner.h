/* `runvx test`. */
#pragma once

#include "options.h"

/* Returns the highest status of any test. OpenCL must not have been started. */
enum status run_suite(const struct options *options, struct place place);
