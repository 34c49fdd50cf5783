/* The specification's colour equations: what samples stand for, and how channels are mixed. */
#pragma once

#include "op/meta.h"

/* A code is zero + span * its real value. It is at most `top`. Padding is not part of it. */
struct quantization {
    int zero, span;
    int top; /* 0 for floats, whose range is always full */
};

/* `white` is the span of a byte in the full range: the specification has 256, and others 255. */
struct quantization color_quantization(const struct meta *image, int channel, int white);

/* The real value of an output channel is the sum of at[i] times that of input channel i. */
struct color_weights {
    double at[3];
};

/* For channel 0, 1 or 2 of `output`. A grey image is luma, in the colour space of the input. */
struct color_weights color_weights(const struct meta *input, const struct meta *output,
                                   int channel);
