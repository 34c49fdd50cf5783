/* Runs a random script on the device, and compares every bit with the evaluator's. */
#pragma once

#include "expressions/generate.h"

enum manner {
    FUSED,
    UNFUSED,
    WATCHED, /* fused, but every let that has a stated format is stored, and checked */
};

void try_script(struct recipe recipe, uint64_t seed, const char *schedule, enum manner manner);
