/* Resizing by a separable filter: a pass down the columns and one along the rows. */
#pragma once

#include "geometry/resize_weights.h"

/* Between two planes of one depth, whose pixels are `channels` interleaved samples. */
void resize_plane(struct op_call *call, enum resize_filter filter, struct operand source,
                  struct operand target, int channels);
