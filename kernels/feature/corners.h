/* What the corner detectors share. */
#pragma once

#include "op/expand.h"

// clang-format off
#define CORNERS_OUT \
    {OBJECT_OUT("corners", VX_TYPE_ARRAY, VX_TYPE_KEYPOINT)}, \
    {SCALAR_OUT("num_corners", VX_TYPE_SIZE, VX_TYPE_UINT32), .is_optional = true}
// clang-format on

/* No corner depends on a pixel outside the image, so the node's border is of no account. */
static inline struct operand corner_window(struct op_call *call, struct operand value, int width,
                                           int height)
{
    return op_window_with(call, value, width, height, BORDER_REPLICATE, 0);
}
