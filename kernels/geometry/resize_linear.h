#pragma once

#include "op/expand.h"

#define RESIZE_LINEAR_ARITHMETIC                                                                   \
    "OPENCV_LINEAR blends the four pixels round (x + 0.5) * N / n - 0.5, which is worked out in "  \
    "doubles and kept inside the image. For 8 bits, the fractions are rounded to 2048ths and the " \
    "exact sum is rounded half up. Otherwise they are floats, p + t * (q - p) blends along the "   \
    "rows and then down, a fraction of 0 gives p itself, and integers round to nearest even."

/* One channel, of any depth. */
struct operand resize_linear(struct op_call *call, struct operand source, int width, int height);
