/* The unnormalised Sobel gradient of size 3, 5 or 7. */
#pragma once

#include "op/expand.h"

#define GRADIENT_SIZE_IN(label) CHOICE_IN(label, VX_TYPE_INT32, 3, 5, 7)

/* Floats that hold exact integers, of at most 163,200. */
struct gradient {
    struct operand x, y;
};

/* `taps` is a window on a U8 value, one row high and as wide as the gradient's size. */
struct gradient expand_gradient(struct op_call *call, struct operand taps);
