/*
 * A way round a fault of NVIDIA's assembler (seen in CUDA 13.0, on Hopper). As it fuses
 * min(min(a, -b), c) into one instruction it drops the negation, and likewise for max. Its compiler
 * makes both operations from many kinds of source, so they are sought in the assembly.
 */
#pragma once

#include "base/text.h"

/*
 * Appends `ptx`, with a copy after each such negation that the assembler does not see through.
 * False, with nothing appended, if it has none.
 */
bool ptx_shield_negations(const char *ptx, struct text *shielded);
