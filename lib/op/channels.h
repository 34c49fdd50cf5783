/* Runs an operation that is written for one channel over each channel of its images. */
#pragma once

#include "op/op.h"

void expand_each_channel(struct op_call *call);
