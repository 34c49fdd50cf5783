/* Formulas of built-in operations. Each is typed once for each mix of operands, and then kept. */
#include "op/formula.h"

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <xxhash.h>

#include "expr/evaluate.h"
#include "op/expand_memory.h"

enum {
    MAX_OPERANDS = 16,
    BUCKETS = 256,
};

/* The inputs that an operand may give a formula, in the order in which they are numbered. */
enum part {
    PART_VALUE,
    PART_FILL,
    PART_WIDTH,
    PART_HEIGHT,
    PARTS,
};

/* All that a formula knows of an operand. */
struct trait {
    int kind; /* an enum value_kind, or -1 for a constant */
    enum lane lane;
    enum border border;
    int numbers[2]; /* a constant's value, or the size of a table or a source */
};

struct key {
    const char *text;
    struct trait traits[MAX_OPERANDS];
};

struct kept {
    struct key key;
    struct formula *formula;
    enum lane lane;
    struct kept *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct kept *buckets[BUCKETS];

static struct trait trait_of(const struct operand *operand)
{
    struct trait trait = {VALUE_NUMBER, operand->lane, operand->window.border, {0}};
    if (operand->kind == OPERAND_CONSTANT)
        return (struct trait){.kind = -1, .numbers = {operand->index}};
    if (operand->kind == OPERAND_PLANE)
        return (struct trait){VALUE_TABLE, operand->lane, 0, {operand->width, operand->height}};
    if (operand->is_source)
        return (struct trait){
            VALUE_IMAGE, trait.lane, trait.border, {operand->width, operand->height}};
    trait.kind = operand->kind < OPERAND_PLANE ? VALUE_IMAGE : VALUE_NUMBER;
    return trait;
}

static struct value value_of(struct terms *terms, const struct trait *trait, int index)
{
    if (trait->kind < 0)
        return value_of_term(term_integer(terms, trait->numbers[0]));
    bool is_float = trait->lane == LANE_F32;
    struct range range = lane_range(trait->lane);
    struct value value =
        value_of_term(term_input(terms, PARTS * index, is_float, range,
                                 trait->kind == VALUE_NUMBER ? VARIES_BY_RUN : VARIES_BY_PIXEL));
    value.kind = trait->kind;
    value.rank = trait->kind == VALUE_NUMBER                            ? 0
                 : trait->kind == VALUE_TABLE && trait->numbers[1] == 1 ? 1
                                                                        : 2;
    memcpy(value.dims, trait->numbers, sizeof trait->numbers);
    value.border = trait->border;
    if (trait->border == BORDER_CONSTANT)
        value.fill[0] =
            term_input(terms, PARTS * index + PART_FILL, is_float, range, VARIES_BY_RUN);
    for (int axis = 0; axis < 2 && trait->kind == VALUE_IMAGE && trait->numbers[0]; axis++)
        value.sides[axis] = term_input(terms, PARTS * index + PART_WIDTH + axis, false,
                                       (struct range){1, RVX_MAX_SIDE}, VARIES_BY_RUN);
    return value;
}

static void type_formula(struct kept *kept, int count)
{
    struct terms terms = {0};
    struct expr_fault fault = {0};
    struct passage passage = {.is_own = true};
    struct evaluator ev = {.terms = &terms, .fault = &fault, .may_overflow = true};
    struct value args[MAX_OPERANDS], result;
    for (int i = 0; i < count; i++)
        args[i] = value_of(&terms, &kept->key.traits[i], i);

    if (passage_parse(&passage, kept->key.text, PASSAGE_FUNCTION, &fault) &&
        evaluate_function(&ev, passage.root, passage.root, args, count, &result)) {
        kept->formula = formula_extract(&terms, result.terms, 1);
        kept->lane = term_lane(term_at(&terms, result.terms[0]));
        if (kept->lane != LANE_F32 && result.type)
            kept->lane = lane_for(type_range(result.type));
    } else if (fault.diag.status != VX_ERROR_NO_MEMORY && !terms.failed) {
        (void)fprintf(stderr, "%s: %s\n", kept->key.text, text_string(&fault.diag.message));
        assert(!"a built-in formula is wrong");
    }
    evaluator_free(&ev);
    passage_free(&passage);
    diag_free(&fault.diag);
    terms_free(&terms);
}

/* NULL if out of memory. */
static const struct kept *find_or_type(const struct key *key, int count)
{
    size_t size = offsetof(struct key, traits) + count * sizeof *key->traits;
    struct kept **bucket = &buckets[XXH3_64bits(key, size) % BUCKETS], *kept;
    pthread_mutex_lock(&lock);
    for (kept = *bucket; kept && memcmp(&kept->key, key, size) != 0;)
        kept = kept->next;
    if (!kept && (kept = calloc(1, sizeof *kept))) {
        *kept = (struct kept){.key = *key, .next = *bucket};
        type_formula(kept, count);
        if (kept->formula) {
            *bucket = kept;
        } else {
            free(kept);
            kept = NULL;
        }
    }
    pthread_mutex_unlock(&lock);
    return kept;
}

static struct operand part_of(struct op_call *call, struct operand operand, enum part part)
{
    if (part == PART_FILL)
        return (struct operand){OPERAND_WORD, operand.window.fill, .lane = operand.lane};
    if (part != PART_VALUE)
        return op_int(call, part == PART_WIDTH ? operand.width : operand.height);
    operand.window = (struct window){0};
    operand.is_source = false;
    return operand;
}

struct operand op_formula(struct op_call *call, const char *text, const struct operand *operands)
{
    struct key key = {.text = text};
    struct stage stage = {0};
    int count = 0;
    for (; operands[count].kind; count++) {
        assert(count < MAX_OPERANDS);
        key.traits[count] = trait_of(&operands[count]);
        if (operands[count].kind < OPERAND_PLANE && !operands[count].is_source) {
            stage.width = operands[count].width;
            stage.height = operands[count].height;
        }
    }
    const struct kept *kept = call->ir->failed ? NULL : find_or_type(&key, count);
    call->ir->failed = !kept;

    struct operand inputs[PARTS * MAX_OPERANDS + 1], *next = inputs;
    for (int i = 0; kept && i < kept->formula->sources.count; i++) {
        int source = kept->formula->sources.at[i];
        *next++ = part_of(call, operands[source / PARTS], source % PARTS);
    }
    next->kind = OPERAND_NONE;
    stage.formula = kept ? kept->formula : NULL;
    stage.lane = kept ? kept->lane : LANE_U8;
    return op_add_map(call, stage, inputs);
}

/* On the host */

struct host_formula {
    const struct kept *kept;
    int64_t values[];
};

struct host_formula *host_formula_open(const char *text, const vx_enum *types, int count)
{
    struct key key = {.text = text};
    for (int i = 0; i < count; i++)
        key.traits[i] = (struct trait){
            VALUE_NUMBER, .lane = types[i] == VX_TYPE_INT8 ? LANE_S16 : memory_lane(types[i])};
    const struct kept *kept = find_or_type(&key, count);
    struct host_formula *formula =
        kept ? calloc(1, sizeof *formula + kept->formula->terms.list.count * sizeof(int64_t))
             : NULL;
    if (formula)
        formula->kept = kept;
    return formula;
}

int64_t host_formula_run(struct host_formula *host, const int64_t *numbers)
{
    const struct formula *formula = host->kept->formula;
    for (term_id id = 1; id < formula->terms.list.count; id++) {
        const struct term *term = term_at(&formula->terms, id);
        if (term->op == TERM_INPUT)
            host->values[id] = numbers[formula->sources.at[term->value] / PARTS];
    }
    int64_t result = formula_compute(formula, 0, 0, host->values);
    return host->kept->lane == LANE_F32 ? value_of_float(value_as_float(result)) : result;
}
