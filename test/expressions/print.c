/* Trees as text, with only the brackets that C's precedence needs, to try the parser as well. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "expressions/tree.h"

enum {
    CONDITIONAL = 1,
    PREFIX = 12,
    PRIMARY
};

// clang-format off
static const struct operator_spelling {
    const char *word;
    int precedence;
} operators[OP_COUNT] = {
    [CHOOSE] = {"?", CONDITIONAL},
    [OR] = {"||", 2}, [AND] = {"&&", 3}, [BIT_OR] = {"|", 4}, [BIT_XOR] = {"^", 5},
    [BIT_AND] = {"&", 6}, [EQUAL] = {"==", 7}, [UNEQUAL] = {"!=", 7},
    [LESS] = {"<", 8}, [AT_MOST] = {"<=", 8}, [GREATER] = {">", 8}, [AT_LEAST] = {">=", 8},
    [SHIFT_LEFT] = {"<<", 9}, [SHIFT_RIGHT] = {">>", 9}, [PLUS] = {"+", 10}, [MINUS] = {"-", 10},
    [TIMES] = {"*", 11}, [DIVIDE] = {"/", 11}, [QUOTIENT] = {"//", 11}, [REMAINDER] = {"%", 11},
    [NEGATE] = {"-", PREFIX}, [NOT] = {"!", PREFIX}, [COMPLEMENT] = {"~", PREFIX},
};

static const char *const functions[OP_COUNT] = {
    [ABS] = "abs", [FLOOR] = "floor", [CEIL] = "ceil", [ROUND] = "round", [SQRT] = "sqrt",
    [MINIMUM] = "min", [MAXIMUM] = "max", [CLAMP] = "clamp", [FMA] = "fma",
    [TO_TENSOR] = "tensor", [TO_IMAGE] = "image", [JOIN_CHANNELS] = "rgb",
    [PREVIOUS] = "previous", [BOX_3X3] = "box_3x3", [MEDIAN_3X3] = "median_3x3",
    [LOOP_SUM] = "sum", [LOOP_MIN] = "min", [LOOP_MAX] = "max",
    [LOOP_ARGMIN] = "argmin", [LOOP_ARGMAX] = "argmax",
    [IMAGE_SUM] = "sum", [IMAGE_MEAN] = "mean", [IMAGE_MIN] = "min", [IMAGE_MAX] = "max",
    [IMAGE_COUNT] = "count",
};
// clang-format on

static const char *print(const struct expr *expr, int least_precedence);

const char *print_number(struct number number)
{
    if (!number.is_float)
        return scratch_printf("%" PRId64, (int64_t)number.whole);
    if (isnan(number.real))
        return "NAN";
    if (isinf(number.real))
        return number.real < 0 ? "-INFINITY" : "INFINITY";
    const char *digits = scratch_printf("%.9g", number.real);
    return scratch_printf("%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static const char *list(const struct expr *expr, int first)
{
    const char *text = print(expr->operands[first], CONDITIONAL);
    for (int i = first + 1; i < MAX_OPERANDS && expr->operands[i]; i++)
        text = scratch_printf("%s, %s", text, print(expr->operands[i], CONDITIONAL));
    return text;
}

static const char *bounds(const struct variable *variable)
{
    if (!variable)
        return "";
    return scratch_printf("%s = %d..%d, ", variable->name, variable->first, variable->last);
}

static const char *print_operator(const struct expr *expr)
{
    const struct expr *a = expr->operands[0], *b = expr->operands[1], *c = expr->operands[2];
    const char *word = operators[expr->op].word;
    int own = operators[expr->op].precedence;
    if (own == PREFIX)
        return scratch_printf("%s%s", word, print(a, own));
    if (own == CONDITIONAL)
        return scratch_printf("%s ? %s : %s", print(a, own + 1), print(b, own), print(c, own));
    /* The parser refuses a < b < c, and a & 1 == 0. */
    int left = own + (own == operators[LESS].precedence);
    int right = expr->op == BIT_AND ? operators[LESS].precedence : own + 1;
    return scratch_printf("%s %s %s", print(a, left), word, print(b, right));
}

static const char *print_primary(const struct expr *expr)
{
    const struct expr *a = expr->operands[0], *b = expr->operands[1];
    const struct variable *variable = expr->variables[0];
    switch (expr->op) {
    case CONSTANT:
        return print_number(expr->constant);
    case NAME:
        return expr->name->text ? expr->name->text : print(expr->name->definition, PRIMARY);
    case VARIABLE:
        return variable->name;
    case CALL:
        return scratch_printf("f%d(%s)", expr->function, list(expr, 1));
    case PARAMETER:
        return "p";
    case COLUMN:
        return "x";
    case ROW:
        return "y";
    case WIDTH:
        return scratch_printf("%s.width", print(a, PRIMARY));
    case HEIGHT:
        return scratch_printf("%s.height", print(a, PRIMARY));
    case PICK_CHANNEL:
        return scratch_printf("%s.%c", print(a, PRIMARY), "rgb"[expr->channel]);
    case CONVERT:
        return scratch_printf("%s(%s)", expr->depth->name, list(expr, 0));
    case WRAP_AROUND:
        return scratch_printf("wrap_%s(%s)", expr->depth->name, list(expr, 0));
    case GRID:
        return scratch_printf("grid(%d, %d, %s)", expr->extents[ACROSS], expr->extents[DOWN],
                              list(expr, 0));
    case BORDER:
        if (expr->border == FILL)
            return scratch_printf("border(%s, CONSTANT, %s)", print(a, 0), print(b, 0));
        return scratch_printf("border(%s, MIRROR)", print(a, 0));
    case NEIGHBOUR:
    case ENTRY:
    case MATRIX_ENTRY:
        return scratch_printf("%s[%s]", print(a, PRIMARY), list(expr, 1));
    case AT:
        return scratch_printf("%s.at(%s)", print(a, PRIMARY), list(expr, 1));
    case SAMPLE:
        return scratch_printf("%s.sample(%s)", print(a, PRIMARY), list(expr, 1));
    case TABLE:
        return scratch_printf("table(%d, %s, %s)", variable->last + 1, variable->name,
                              list(expr, 0));
    default:
        return scratch_printf("%s(%s%s%s)", functions[expr->op], bounds(variable),
                              bounds(expr->variables[1]), list(expr, 0));
    }
}

static const char *print(const struct expr *expr, int least_precedence)
{
    int precedence = operators[expr->op].precedence;
    if (!precedence)
        return print_primary(expr);
    return scratch_printf(precedence < least_precedence ? "(%s)" : "%s", print_operator(expr));
}

const char *print_def(const struct script *script, int function)
{
    return scratch_printf("def f%d(p) = %s", function,
                          print(script->functions[function], CONDITIONAL));
}

const char *print_let(const struct name *name)
{
    return scratch_printf("let %s = %s", name->text, print(name->definition, CONDITIONAL));
}
