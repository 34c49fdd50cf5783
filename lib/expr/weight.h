/* How much a formula costs, worked out without expanding it. */
#pragma once

#include "expr/formula.h"

/* In operations. They are reals, since loops in loops can pass any integer. */
struct weight {
    double work;  /* that one pixel takes */
    double lanes; /* those of them that differ from pixel to pixel */
    double size;  /* that there are, once the loops that cannot stay in a kernel are written out */
    int reads;    /* of one turn: the images and other values that come from outside its loop */
};

/* Both give infinite weights if memory runs out. */
struct weight weigh_formula(const struct formula *formula);

/* Of one turn, less all that is the same in every turn. */
struct weight weigh_turn(const struct formula *formula, term_id fold);

/* Whether a turn is too long for one kernel, or reads more planes than that has arguments for. */
static inline bool exceeds_kernel(struct weight turn)
{
    return turn.size > 1024 || turn.reads > 12;
}
