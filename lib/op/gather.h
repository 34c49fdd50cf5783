/* Reading a view whose elements are not in rows, through kernels/tensor/strided.cl. */
#pragma once

#include "op/expand_tensor.h"

/* The bits of the elements from number `start` on. `word` is 1 for the high half of an INT64. */
struct operand gather_word(struct op_call *call, struct strided from, int start, int width,
                           int height, int word);
