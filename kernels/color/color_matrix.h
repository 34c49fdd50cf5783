/* The specification's colour equations, as one affine map from input codes to output codes. */
#pragma once

#include "op/meta.h"

/* An output channel is the sum of weights[i] * (input[i] - input_zeros[i]), plus `zero`. */
struct color_row {
    double weights[3];
    int input_zeros[3];
    int zero;
};

/* For channel 0, 1 or 2 of `output`. Both images have a colour format. */
struct color_row color_row(const struct meta *input, const struct meta *output, int channel);
