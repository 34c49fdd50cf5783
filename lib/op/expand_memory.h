/* What the expansions of images and of tensors share. Operations have no use for it. */
#pragma once

#include "op/expand.h"

/* The lane that holds the bits of a stored element. */
enum lane memory_lane(vx_enum type);

/* The same for the samples of an image, or the whole elements of a flat object. */
enum lane memory_lane_of(const struct meta *meta);

/* Adds a map whose function or formula, size and lane are set. */
struct operand op_add_map(struct op_call *call, struct stage stage, const struct operand *operands);

/* The IR's buffer for one of an argument's planes. */
int memory_add_buffer(struct op_call *call, const struct op_arg *arg, int index);

struct operand memory_plane(const struct ir *ir, int plane, bool is_written);

/* Interleaves `samples`, which end with an OPERAND_NONE, into a plane. */
void memory_store(struct op_call *call, int plane, const struct operand *samples);

/* Where this IR stored what is being loaded, gives the value itself: this lets nodes fuse. */
struct operand memory_forward(const struct op_call *call, struct operand load);
