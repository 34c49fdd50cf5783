/* `runvx devices` and `runvx kernels`. */
#pragma once

#include <VX/vx.h>

#include "gdf/word.h"

/* Marks the device that `selector` chooses, or with NULL the one that a run would use. */
enum status print_devices(FILE *out, vx_context context, struct place place, const char *selector);

/* A line for each kernel, or all about the one that is named. The text of `name` may be NULL. */
enum status print_kernels(FILE *out, vx_context context, struct word name, bool as_markdown);
