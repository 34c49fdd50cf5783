/*
 * The body of a stage that came from a formula: its terms in order, each with the lane it runs in.
 */
#pragma once

#include "compile/schedule.h"
#include "expr/term.h"
#include "ir/ir.h"

struct instruction {
    /*
     * Its arguments count from 1 within the stage, and the last instruction is the result. An
     * input, a tap and a fetch have no first argument, but read an operand of the stage.
     */
    struct term term;
    int operand;

    enum lane work; /* that its arguments are brought to */
    enum lane lane; /* of its result */
    bool is_mask;   /* its result is a comparison's: in a vector, all of a lane's bits or none */
    bool is_cut;    /* only those bits of its result that fit its lane are right, or wanted */
};

/* Otherwise it is one plain number, and its lane is LANE_S32, LANE_S64 or LANE_F32. */
static inline bool has_lanes(const struct instruction *instruction)
{
    return instruction->term.variance == VARIES_BY_PIXEL;
}

/* Whether a table is looked up by shuffling bytes, in place of a load for each lane. */
static inline bool is_shuffled_table(enum lane lane, int width, int height,
                                     const struct term *index)
{
    return lane == LANE_U8 && width == 256 && height == 1 && term_lane(index) == LANE_U8;
}

/* Whether a tap that is read from memory is never so far off that a strip has no interior. */
bool code_tap_is_bounded(const struct instruction *code, const struct instruction *at);

/* Chooses the narrowest lanes for code whose result is wanted in `lane`. False if out of memory. */
bool code_narrow(struct instruction *code, int count, enum lane lane);

/* About how many operations it is, for each pixel. */
int term_cost(const struct schedule *schedule, const struct term *term);

/* Whether C's division, in the instruction's own lanes, gives the right integer. */
bool code_divides_simply(const struct instruction *code, const struct instruction *at);

/* Whether it can work on two pixels in one register, or with its lanes out of order. */
bool code_can_pair(const struct instruction *code, int count, const struct operand *operands);
bool code_can_deal(const struct instruction *code, int count);
