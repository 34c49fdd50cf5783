#pragma once

#include "io/frames.h"

/* The MD5, in lower-case hex, of an area's rows in each plane in turn. */
void frame_checksum(const struct frame *frame, vx_rectangle_t area,
                    char checksum[CHECKSUM_DIGITS + 1]);
