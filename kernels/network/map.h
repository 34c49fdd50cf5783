/* Element-wise work on tensors that lie in any order. */
#pragma once

#include "network/layout.h"
#include "op/network.h"

/* Elements, which repeat along their dimensions of 1; or else one number. */
struct map_input {
    struct strided elements;
    struct operand number;
};

/*
 * A formula's results, in scratch with the type and extents of `model`. They lie as an input does,
 * and are computed where that was, if the two can fuse. Some input must have elements.
 */
struct strided map_elements(struct op_call *call, const char *formula,
                            const struct map_input *inputs, int count, struct strided model);
