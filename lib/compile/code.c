/* What the passes ask about a stage's code: its cost, and the ways in which it can run. */
#include "compile/code.h"

enum {
    MAX_BOUNDED_COLUMNS = 256,
    MAX_BOUNDED_ROWS = 64,
};

int term_cost(const struct schedule *schedule, const struct term *term)
{
    if (term->variance < VARIES_BY_PIXEL)
        return 0;
    switch (term->op) {
    case TERM_INPUT:
    case TERM_GRID:
    case TERM_WRAP:
    case TERM_BITS:
    case TERM_FROM_BITS:
    case TERM_CARRIED:
    case TERM_STEP:
        return 0;
    case TERM_DIVIDE:
    case TERM_MODULO:
    case TERM_SQRT:
    case TERM_ROOT:
        return 4;
    case TERM_FETCH:
        return schedule->fetch_cost;
    default:
        return 1;
    }
}

static bool can_pair(const struct instruction *code, const struct instruction *at,
                     const struct operand *operands)
{
    const struct term *term = &at->term;
    const struct instruction *a = &code[term->args[0]], *b = &code[term->args[1]];
    switch (term->op) {
    case TERM_TAP:
        if (operands[at->operand].kind == OPERAND_PLANE)
            return false;
        /* FALLTHROUGH */
    case TERM_INPUT: /* a pixel outside the image may be any byte, and must not reach its partner */
        return operands[at->operand].lane != LANE_U8 ||
               range_within(lane_range(LANE_U8), term->range);
    case TERM_ADD:
    case TERM_SUBTRACT:
    case TERM_MIN:
    case TERM_MAX:
        return true;
    case TERM_MULTIPLY:
        return !has_lanes(a) || !has_lanes(b);
    case TERM_SHIFT_LEFT:
    case TERM_SHIFT_RIGHT:
        return !has_lanes(b);
    case TERM_AND:
    case TERM_OR:
    case TERM_XOR:
        return range_within(range_union(a->term.range, b->term.range), lane_range(LANE_U16));
    default:
        return false;
    }
}

bool code_can_pair(const struct instruction *code, int count, const struct operand *operands)
{
    for (const struct instruction *at = code + 1; at <= code + count; at++) {
        if (has_lanes(at) &&
            (at->is_cut || at->is_mask || lane_size(at->work) > 2 || !can_pair(code, at, operands)))
            return false;
    }
    return has_lanes(&code[count]);
}

bool code_divides_simply(const struct instruction *code, const struct instruction *at)
{
    const struct term *a = &code[at->term.args[0]].term, *b = &code[at->term.args[1]].term;
    return b->op == TERM_CONSTANT && b->value > 0 && a->range.low >= 0;
}

bool code_tap_is_bounded(const struct instruction *code, const struct instruction *at)
{
    struct range dx = code[at->term.args[1]].term.range, dy = code[at->term.args[2]].term.range;
    return range_within(dx, (struct range){-MAX_BOUNDED_COLUMNS, MAX_BOUNDED_COLUMNS}) &&
           range_within(dy, (struct range){-MAX_BOUNDED_ROWS, MAX_BOUNDED_ROWS});
}

static bool takes_64_bits(const struct instruction *code, const struct instruction *at)
{
    bool divides = at->term.op == TERM_DIVIDE || at->term.op == TERM_MODULO;
    return at->work == LANE_S64 || at->lane == LANE_S64 ||
           (divides && at->work == LANE_U32 && !code_divides_simply(code, at));
}

bool code_can_deal(const struct instruction *code, int count)
{
    for (const struct instruction *at = code + 1; at <= code + count; at++) {
        enum term_op op = at->term.op;
        if (has_lanes(at) && (op == TERM_X || op == TERM_FETCH || takes_64_bits(code, at)))
            return false;
    }
    return true;
}
