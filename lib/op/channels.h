/* Runs an operation that is written for one channel over each channel of its images. */
#pragma once

#include "op/op.h"

/* What `is_per_channel` does, for an operation that wants it only for some of its arguments. */
void expand_each_channel(struct op_call *call, void (*expand)(struct op_call *call));
