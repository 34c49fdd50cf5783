/* A formula of an operation, worked out on the host for numbers that are known before any run. */
#pragma once

#include "op/op.h"

struct host_formula;

/*
 * `text` is as for op_formula(), and each operand is an element of a tensor, other than FLOAT16.
 * The caller frees the result, which is NULL if memory ran out.
 */
struct host_formula *host_formula_open(const char *text, const vx_enum *types, int count);

/* Each number is an integer, or the bits of a float. The result has only the canonical NaN. */
int64_t host_formula_run(struct host_formula *host, const int64_t *numbers);
