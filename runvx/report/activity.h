/*
 * What a single run is busy with, on the status line. A thread keeps that up to date, once the run
 * has been silent for a moment. Without a terminal, these functions do next to nothing.
 */
#pragma once

#include <stdio.h>

void activity_start(FILE *stream);
void activity_stop(void);

/*
 * A phase, such as "opening the device", is shown with its seconds until it ends. Phases nest, and
 * only the outermost is shown. Compiling shows itself, in any phase or none.
 */
void activity_begin(const char *name);
void activity_end(void);

/* For a phase that runs frames. `total` is 0 if it is not known. */
void activity_expect_frames(int total);
void activity_count_frame(void);

/* From now on, others may print or type at any time, so nothing but compiling is shown. */
void activity_make_way(void);
