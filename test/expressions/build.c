#include "expressions/build.h"

#include <sys/param.h>

static void set_bounds(struct expr *expr, integer low, integer high)
{
    expr->low = low;
    expr->high = high;
}

static void widen(struct expr *expr, integer value)
{
    set_bounds(expr, MIN(expr->low, value), MAX(expr->high, value));
}

void set_depth(struct expr *expr, const struct depth *depth)
{
    expr->is_float = depth == &depths[DEPTH_F32];
    set_bounds(expr, depth->low, depth->high);
}

bool fits_64_bits(const struct expr *expr)
{
    return expr->is_float || (expr->low >= -INT64_MAX && expr->high <= INT64_MAX);
}

static const struct expr *operand(const struct expr *expr, int index)
{
    if (!expr->operands[index])
        FAIL("operator %d lacks operand %d", expr->op, index);
    return expr->operands[index];
}

/* The result is one of these operands. */
static void take_type(struct expr *expr, int first, int last)
{
    set_bounds(expr, operand(expr, first)->low, operand(expr, first)->high);
    for (int i = first; i <= last && expr->operands[i]; i++) {
        expr->is_float |= expr->operands[i]->is_float;
        widen(expr, expr->operands[i]->low);
        widen(expr, expr->operands[i]->high);
    }
}

/* For an operator whose extremes lie at those of its operands. */
static void bound_by_corners(struct expr *expr)
{
    for (int corner = 0; corner < 1 << MAX_OPERANDS; corner++) {
        struct number ends[MAX_OPERANDS] = {0};
        for (int i = 0; i < MAX_OPERANDS && expr->operands[i]; i++)
            ends[i] = whole(corner >> i & 1 ? expr->operands[i]->high : expr->operands[i]->low);
        integer value = calculate(expr->op, ends, NULL).whole;
        if (corner == 0)
            set_bounds(expr, value, value);
        widen(expr, value);
    }
}

static void bound_arithmetic(struct expr *expr)
{
    const struct expr *a = operand(expr, 0);
    integer size = MAX(-a->low, a->high), power = 1;
    switch (expr->op) {
    case ABS:
        set_bounds(expr, 0, size);
        break;
    case QUOTIENT:
        set_bounds(expr, a->low < 0 || operand(expr, 1)->low < 0 ? -size : 0, size);
        break;
    case REMAINDER:
        set_bounds(expr, MIN(operand(expr, 1)->low, 0), MAX(operand(expr, 1)->high, 0));
        break;
    case BIT_AND:
    case BIT_XOR:
    case BIT_OR:
        while (power <= expr->high || -power > expr->low)
            power *= 2;
        set_bounds(expr, expr->low < 0 ? -power : 0, power - 1);
        break;
    default:
        bound_by_corners(expr);
    }
}

static int turns(const struct variable *variable)
{
    return variable ? variable->last - variable->first + 1 : 1;
}

static void bound_by_variable(struct expr *expr, const struct variable *variable)
{
    if (!variable)
        FAIL("operator %d lacks its variable", expr->op);
    set_bounds(expr, variable->first, variable->last);
}

static void bound_sum(struct expr *expr, int count)
{
    take_type(expr, 0, 0);
    widen(expr, expr->low * count);
    widen(expr, expr->high * count);
}

static void infer_type(struct expr *expr)
{
    const struct expr *a = expr->operands[0];
    switch (expr->op) {
    case CONSTANT:
        expr->is_float = expr->constant.is_float;
        set_bounds(expr, expr->constant.whole, expr->constant.whole);
        break;
    case CONVERT:
    case WRAP_AROUND:
        set_depth(expr, expr->depth);
        break;
    case SQRT:
    case DIVIDE:
    case FMA:
    case SAMPLE:
    case IMAGE_MEAN:
        expr->is_float = true;
        break;
    case NOT:
    case LESS ... UNEQUAL:
    case AND:
    case OR:
        set_bounds(expr, 0, 1);
        break;
    case COLUMN ... HEIGHT:
        set_bounds(expr, 0, RVX_MAX_SIDE);
        break;
    case VARIABLE:
    case LOOP_ARGMIN:
    case LOOP_ARGMAX:
        bound_by_variable(expr, expr->variables[0]);
        break;
    case CHOOSE:
        take_type(expr, 1, 2);
        break;
    case BORDER:
    case JOIN_CHANNELS:
        take_type(expr, 0, 2);
        break;
    case PREVIOUS:
        take_type(expr, 0, 0);
        widen(expr, 0);
        break;
    case LOOP_SUM:
        bound_sum(expr, turns(expr->variables[0]) * turns(expr->variables[1]));
        break;
    case BOX_3X3:
    case MEDIAN_3X3:
        set_depth(expr, &depths[DEPTH_U8]);
        break;
    case IMAGE_SUM:
        bound_sum(expr, value_count(a));
        break;
    case IMAGE_COUNT:
        set_bounds(expr, 0, value_count(a));
        break;
    default:
        take_type(expr, 0, expr->op < CONSTANT ? 2 : 0);
        if (expr->op < CONSTANT && !expr->is_float)
            bound_arithmetic(expr);
    }
}

static void spread_over(struct expr *expr, const struct expr *other)
{
    for (int d = 0; d < DIMENSIONS; d++)
        expr->extents[d] = MAX(expr->extents[d], other->extents[d]);
    expr->has_size |= other->has_size;
    expr->rank = MAX(expr->rank, other->rank);
}

static void infer_size(struct expr *expr)
{
    for (int d = 0; d < DIMENSIONS; d++)
        expr->extents[d] = MAX(expr->extents[d], 1);
    if (expr->op >= IMAGE_SUM)
        expr->extents[CHANNEL] = operand(expr, 0)->extents[CHANNEL];
    if (expr->op == WIDTH || expr->op == HEIGHT || expr->op >= IMAGE_SUM)
        return;

    bool is_gather = expr->op >= AT && expr->op <= MATRIX_ENTRY;
    int count = expr->op == CALL ? 1 : MAX_OPERANDS;
    for (int i = is_gather; i < count && expr->operands[i]; i++)
        spread_over(expr, expr->operands[i]);
    if (is_gather)
        expr->extents[CHANNEL] = MAX(expr->extents[CHANNEL], expr->operands[0]->extents[CHANNEL]);
    if (expr->op == PICK_CHANNEL || expr->op == JOIN_CHANNELS)
        expr->extents[CHANNEL] = expr->op == PICK_CHANNEL ? 1 : 3;
    if (expr->op == TO_TENSOR || expr->op == TO_IMAGE)
        expr->rank = expr->op == TO_TENSOR ? DIMENSIONS : 0;
}

const struct expr *build(struct expr description)
{
    struct expr *expr = scratch_alloc(sizeof *expr);
    *expr = description;
    infer_type(expr);
    infer_size(expr);
    return expr;
}

const struct expr *constant(struct number number)
{
    return build((struct expr){.op = CONSTANT, .constant = number});
}

const struct expr *converted(enum op how, int depth, const struct expr *value)
{
    return build((struct expr){.op = how, .operands = {value}, .depth = &depths[depth]});
}
