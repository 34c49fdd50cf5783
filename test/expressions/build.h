/* Making nodes of the tree, each with its type, its size and bounds on its value. */
#pragma once

#include "expressions/tree.h"

/* Copies the description, and works out the fields that follow from its operands. */
const struct expr *build(struct expr description);

#define BUILD(operator, ...) build((struct expr){.op = (operator), .operands = {__VA_ARGS__}})

const struct expr *constant(struct number number);
const struct expr *converted(enum op how, int depth, const struct expr *value);

/* Whether even these rough bounds prove that 64 bits are enough. */
bool fits_64_bits(const struct expr *expr);

/* Gives the expression the type and bounds of anything that is stored at this depth. */
void set_depth(struct expr *expr, const struct depth *depth);
