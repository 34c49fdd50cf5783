/* The lines that say how each comparison went. Those that callers search for keep AMD's form. */
#pragma once

#include "run/state.h"

/* For the frame that was just stepped. */
void print_frame_held(struct console *console, const struct attachment *compare);

/* For the whole run, with every exception that was asked for. Also fills in the result. */
void summarize_comparisons(struct run *run);
