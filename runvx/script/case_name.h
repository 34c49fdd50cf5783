/* The names of a case and its matrix's combinations. Free them; NULL if out of memory. */
#pragma once

#include "script/request.h"

/* A glob for the ${case} of any combination. */
#define ANY_COMBINATION "*-[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]"

/* [CASE][NAME=VALUE]..., which ends the test's name. */
char *case_label(const char *name, struct choices choices);

/* What ${case} stands for. It names goldens, so the rule in docs/testing.md cannot change. */
char *case_file_name(const char *name, struct choices choices);
