/* Constant folding: each operation on plain numbers, exactly as a device does it. */
#include <math.h>

#include "base/arith.h"
#include "expr/formula.h"
#include "expr/term_rules.h"

int64_t nearest_root(int64_t square)
{
    return llround(sqrt((double)max_of(square, 0)));
}

static int64_t wrap(int64_t value, enum lane lane)
{
    struct range range = lane_range(lane);
    return (int64_t)(((uint64_t)value - range.low) & (uint64_t)(range.high - range.low)) +
           range.low;
}

static int64_t of_integers(const struct term *term, __int128 a, __int128 b)
{
    switch (term->op) {
    case TERM_ADD:
        return (int64_t)(a + b);
    case TERM_SUBTRACT:
        return (int64_t)(a - b);
    case TERM_MULTIPLY:
        return (int64_t)(a * b);
    case TERM_DIVIDE:
        return (int64_t)divide_down(a, b);
    case TERM_MODULO:
        return b ? (int64_t)(a - divide_down(a, b) * b) : 0;
    case TERM_MIN:
        return (int64_t)(b < a ? b : a);
    case TERM_MAX:
        return (int64_t)(a < b ? b : a);
    case TERM_LESS:
        return a < b;
    case TERM_LESS_EQUAL:
        return a <= b;
    case TERM_EQUAL:
        return a == b;
    case TERM_SHIFT_LEFT:
        return (int64_t)((uint64_t)a << b);
    case TERM_SHIFT_RIGHT:
        return (int64_t)(a >> b);
    case TERM_AND:
        return (int64_t)(a & b);
    case TERM_OR:
        return (int64_t)(a | b);
    case TERM_XOR:
        return (int64_t)(a ^ b);
    case TERM_WRAP:
        return wrap((int64_t)a, term->value);
    case TERM_ROOT:
        return nearest_root((int64_t)a);
    case TERM_TO_FLOAT:
        return value_of_float((float)(int64_t)a);
    default: /* TERM_FROM_BITS */
        return (uint32_t)a;
    }
}

static int64_t of_floats(const struct term *term, const int64_t *args)
{
    float a = value_as_float(args[0]), b = value_as_float(args[1]);
    switch (term->op) {
    case TERM_ADD:
        return value_of_float(a + b);
    case TERM_SUBTRACT:
        return value_of_float(a - b);
    case TERM_MULTIPLY:
        return value_of_float(a * b);
    case TERM_DIVIDE:
        return value_of_float(a / b);
    case TERM_MODULO:
        return value_of_float(fmodf(a, b));
    case TERM_MIN:
        return args[b < a];
    case TERM_MAX:
        return args[a < b];
    case TERM_LESS:
        return a < b;
    case TERM_LESS_EQUAL:
        return a <= b;
    case TERM_EQUAL:
        return a == b;
    case TERM_FMA:
        return value_of_float(fmaf(a, b, value_as_float(args[2])));
    case TERM_SQRT:
        return value_of_float(sqrtf(a));
    case TERM_FLOOR:
        return value_of_float(floorf(a));
    case TERM_RINT:
        return value_of_float(rintf(a));
    case TERM_ROUND:
        return llrintf(a);
    default: /* TERM_BITS */
        return (int32_t)args[0];
    }
}

int64_t term_compute(const struct terms *terms, const struct term *term, const int64_t *args)
{
    if (term->op == TERM_SELECT)
        return args[0] ? args[1] : args[2];
    return term_at(terms, term->args[0])->is_float ? of_floats(term, args)
                                                   : of_integers(term, args[0], args[1]);
}

int64_t formula_compute(const struct formula *formula, int x, int y, int64_t *values)
{
    for (term_id id = 1; id < formula->terms.list.count; id++) {
        const struct term *term = term_at(&formula->terms, id);
        int64_t args[TERM_MAX_ARGS];
        for (int i = 0; i < TERM_MAX_ARGS; i++)
            args[i] = values[term->args[i]];
        values[id] = term->op == TERM_CONSTANT ? term->value
                     : term->op == TERM_INPUT  ? values[id]
                     : term->op == TERM_X      ? x
                     : term->op == TERM_Y      ? y
                     : term->op == TERM_GRID   ? args[0]
                                               : term_compute(&formula->terms, term, args);
    }
    return values[formula->roots[0]];
}
