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

/* The same with the extents of the first input. */
#define MAP_TO(call, type, formula, ...) \
    map_to(call, type, formula, (struct map_input[MAP_MAX_INPUTS + 1]){__VA_ARGS__})
struct strided map_to(struct op_call *call, vx_enum type, const char *formula,
                      const struct map_input *inputs);
