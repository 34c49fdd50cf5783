/* Runs on the driver of test/mock, which starts at once, writes no file and fails on demand. */
#pragma once

#include "cli/suite_kit.h"

/* Makes it the only driver, with an empty program cache. It computes `not` and nothing else. */
void use_mock(void);

/* How many of runvx's temporary files there are in the test's folder and below. */
int count_temporaries(void);
