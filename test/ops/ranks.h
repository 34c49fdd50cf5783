#pragma once

#include "harness/operation.h"

/* The pixel that comes at `rank`, from 0, once these are sorted. At either end a NaN wins. */
int64_t pixel_of_rank(const struct value *image, int64_t *pixels, int count, int rank);
