/*
 * Chooses the lanes of each instruction: the narrowest that hold its range, or that hold the bits
 * which its users look at.
 */
#include "base/arith.h"
#include "compile/code.h"

enum {
    ALL_BYTES = 8,
    MAX_DETOUR = 4, /* operations that are sooner done wide than narrowed and widened again */
};

/* What surrounds an instruction, in bytes. */
struct widths {
    int wanted;   /* of its result: the most that any user looks at */
    int used;     /* the least that any user works in */
    int supplied; /* that its arguments have, or had a few narrower operations ago */
    int detour;   /* the number of those operations */
};

/* The low bits of its result follow from those of its arguments. */
static bool is_modular(const struct term *term)
{
    switch (term->op) {
    case TERM_ADD:
    case TERM_SUBTRACT:
    case TERM_MULTIPLY:
    case TERM_SHIFT_LEFT:
    case TERM_AND:
    case TERM_OR:
    case TERM_XOR:
    case TERM_SELECT:
    case TERM_WRAP:
        return !term->is_float;
    default:
        return false;
    }
}

static bool is_comparison(enum term_op op)
{
    return op == TERM_LESS || op == TERM_LESS_EQUAL || op == TERM_EQUAL;
}

static enum lane unsigned_lane(int size)
{
    return size == 1 ? LANE_U8 : size == 2 ? LANE_U16 : size == 4 ? LANE_U32 : LANE_S64;
}

static enum lane plain_lane(struct range range)
{
    return range_within(range, lane_range(LANE_S32)) ? LANE_S32 : LANE_S64;
}

static bool is_truth(const struct instruction *instruction)
{
    return instruction->is_mask ||
           (!has_lanes(instruction) && range_within(instruction->term.range, (struct range){0, 1}));
}

static void find_mask(struct instruction *code, struct instruction *at)
{
    const struct instruction *a = &code[at->term.args[0]], *b = &code[at->term.args[1]];
    bool is_logic =
        at->term.op >= TERM_AND && at->term.op <= TERM_XOR && is_truth(a) && is_truth(b);
    at->is_mask = has_lanes(at) && (is_comparison(at->term.op) || is_logic);
}

/* A shift's count must be less than the bits of its lane. */
static int size_for_count(const struct instruction *code, const struct term *term)
{
    bool is_shift = term->op == TERM_SHIFT_LEFT || term->op == TERM_SHIFT_RIGHT;
    int64_t count = is_shift ? code[term->args[1]].term.range.high : 0;
    return count < 8 ? 1 : count < 16 ? 2 : count < 32 ? 4 : 8;
}

static void choose_modular(const struct instruction *code, struct instruction *at, int wanted)
{
    enum lane exact = term_lane(&at->term);
    int size = (int)max_of(min_of(lane_size(exact), wanted), size_for_count(code, &at->term));
    at->is_cut = size < lane_size(exact);
    at->lane = size == lane_size(exact) ? exact : unsigned_lane(size);
    if (size > lane_size(exact) && at->term.range.low < 0)
        at->lane = size == 4 ? LANE_S32 : LANE_S64;
    at->work = at->lane;
}

/* For an operation that needs the exact values of two integers. */
static enum lane common_lane(const struct instruction *code, const struct instruction *at)
{
    const struct term *term = &at->term;
    struct range all = range_union(code[term->args[0]].term.range, code[term->args[1]].term.range);
    all = range_union(all, term->range);
    if (!has_lanes(at))
        return size_for_count(code, term) > 4 ? LANE_S64 : plain_lane(all);

    /* No device divides bytes, and x86 compares only signed lanes. */
    bool divides = term->op == TERM_DIVIDE || term->op == TERM_MODULO;
    int size = (int)max_of(size_for_count(code, term), divides ? 2 : 1);
    enum lane lane = lane_for(all);
    if (lane_size(lane) < size)
        lane = size == 2 ? LANE_U16 : size == 4 ? LANE_S32 : LANE_S64;
    bool is_signed_too = lane == LANE_U16 && range_within(all, lane_range(LANE_S16));
    return is_comparison(term->op) && is_signed_too ? LANE_S16 : lane;
}

static void choose_lane(const struct instruction *code, struct instruction *at, int wanted)
{
    const struct term *term = &at->term, *first = &code[term->args[0]].term;
    enum lane own = term->is_float  ? LANE_F32
                    : has_lanes(at) ? term_lane(term)
                                    : plain_lane(term->range);
    at->work = at->lane = term->op == TERM_X ? LANE_S32 : own;
    if (is_modular(term) && has_lanes(at) && !at->is_mask) {
        choose_modular(code, at, wanted);
    } else if (is_modular(term) || term->op < TERM_ADD || term->op >= TERM_GRID) {
        if (!has_lanes(at) && size_for_count(code, term) > 4)
            at->work = at->lane = LANE_S64;
    } else if (first->is_float || term->op == TERM_SELECT) {
        at->work = LANE_F32;
        if (term->op == TERM_ROUND || term->op == TERM_BITS || is_comparison(term->op))
            at->lane = lane_size(own) < 4 ? LANE_S32 : own;
    } else if (term->op == TERM_TO_FLOAT) {
        at->work =
            has_lanes(at) && term_lane(first) == LANE_U32 ? LANE_U32 : plain_lane(first->range);
    } else if (term->op == TERM_FROM_BITS || term->op == TERM_ROOT) {
        at->work = LANE_S32;
        at->lane = term->is_float ? LANE_F32 : LANE_S32;
    } else {
        at->work = at->lane = common_lane(code, at);
    }
}

/* How many bytes of argument `index` it looks at. */
static int bytes_wanted(const struct instruction *code, const struct instruction *at, int index)
{
    const struct term *term = &at->term;
    bool is_exact = (term->op == TERM_SELECT && index == 0) ||
                    (term->op == TERM_SHIFT_LEFT && index == 1) || !has_lanes(at) || at->is_mask;
    if (term->op == TERM_STEP)
        return lane_size(term_lane(&code[term->args[0]].term));
    if (term->op == TERM_WRAP && !is_exact)
        return (int)min_of(lane_size(at->work), lane_size(term->value));
    return (is_modular(term) && !is_exact) || term->op == TERM_FROM_BITS ? lane_size(at->work)
                                                                         : ALL_BYTES;
}

static void follow_supply(const struct instruction *code, struct widths *widths, int index)
{
    const struct term *term = &code[index].term;
    struct widths *own = &widths[index];
    int natural = lane_size(term_lane(term)), least = ALL_BYTES;
    own->used = ALL_BYTES;
    TERM_EACH_ARG(arg, term) {
        if (has_lanes(&code[*arg])) {
            least = (int)min_of(least, widths[*arg].supplied);
            own->detour = (int)max_of(own->detour, widths[*arg].detour + 1);
        }
    }
    bool is_wide = term->op == TERM_X || term->op == TERM_ROOT;
    own->supplied = is_wide ? 4 : natural;
    if (least > natural && least <= 4 && own->detour <= MAX_DETOUR && term->op < TERM_GRID)
        own->supplied = least;
    else
        own->detour = 0;
}

static void avoid_detour(struct instruction *at, const struct widths *widths)
{
    int size = (int)min_of(widths->supplied, widths->used);
    if (has_lanes(at) && at->work == at->lane && at->term.op >= TERM_ADD &&
        at->term.op != TERM_WRAP && !at->is_cut && size > lane_size(at->lane))
        at->work = at->lane = size == 2 ? LANE_U16 : LANE_S32;
}

bool code_narrow(struct instruction *code, int count, enum lane lane)
{
    struct widths *widths = calloc(count + 1, sizeof *widths);
    if (!widths)
        return false;
    for (int i = 1; i <= count; i++) {
        find_mask(code, &code[i]);
        follow_supply(code, widths, i);
    }
    widths[count].wanted = lane == LANE_F32 ? ALL_BYTES : lane_size(lane);
    widths[count].used = lane_size(lane);
    for (int i = count; i > 0; i--) {
        choose_lane(code, &code[i], widths[i].wanted);
        avoid_detour(&code[i], &widths[i]);
        for (int k = 0; k < TERM_MAX_ARGS; k++) {
            struct widths *arg = &widths[code[i].term.args[k]];
            arg->wanted = (int)max_of(arg->wanted, bytes_wanted(code, &code[i], k));
            arg->used = (int)min_of(arg->used, lane_size(code[i].work));
        }
    }
    free(widths);

    /* Masks are joined in the width of one that is there already. */
    for (struct instruction *at = code + 1; at <= code + count; at++) {
        const struct instruction *a = &code[at->term.args[0]], *b = &code[at->term.args[1]];
        if (at->is_mask && !is_comparison(at->term.op))
            at->work = at->lane = (a->is_mask ? a : b)->lane;
    }
    return true;
}
