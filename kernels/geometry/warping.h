/* What the warps, remap and undistort share: all but where each pixel comes from. */
#pragma once

#include "geometry/sample.h"

/* The samples of one channel of the output. If halved, (x, y) is at pixel (2x + 0.5, 2y + 0.5). */
struct grid {
    int width, height;
    bool is_halved;
};

/* Where each sample of a grid comes from, in the input's pixels. */
typedef struct positions (*locator)(struct op_call *call, struct grid grid);

/* The `expand` of an operation on each channel, under the node's border. */
void warp_channel(struct op_call *call, int input, int output, vx_enum interpolation,
                  locator locate);
