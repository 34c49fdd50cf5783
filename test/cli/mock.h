/* Runs on the driver of test/mock, which starts at once, writes no file and fails on demand. */
#pragma once

#include "cli/script_case.h"

/* Makes it the only driver, with an empty program cache. It computes `not` and nothing else. */
void use_mock(void);

/* One of the figures that a run which passed has printed under MOCK_COUNT. */
int counted(struct outcome outcome, const char *name);
