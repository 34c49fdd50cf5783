/* The order of a stage's lines. Each is written when it is first wanted, or before its loop. */
#include "emit/code.h"

#include <inttypes.h>
#include <math.h>

struct progress {
    bool is_written;
    int within; /* how many loops it was written in */
    int walk;   /* the latest to have been here */
    int user;   /* the instruction that waits for it */
};

static void note_written(struct coder *coder, int index)
{
    coder->progress[index].is_written = true;
    coder->progress[index].within = coder->open_loops;
}

static struct snippet literal(const struct term *constant)
{
    float number = value_as_float(constant->value);
    if (!constant->is_float)
        return constant->value == INT64_MIN ? snippet("LONG_MIN")
               : constant->value < 0        ? snippet("(%" PRId64 ")", constant->value)
                                            : snippet("%" PRId64, constant->value);
    if (!isfinite(number))
        return snippet("as_float(0x%" PRIx64 "u)", constant->value);
    /* With no point, which a locale could change. */
    int exponent;
    float whole = ldexpf(frexpf(fabsf(number), &exponent), 24);
    return snippet("(%s0x%xp%df)", signbit(number) ? "-" : "", (unsigned)whole, exponent - 24);
}

static struct snippet type_of(const struct instruction *at)
{
    return snippet("%s%s", at->is_mask ? mask_name(at->lane) : lane_name(at->lane),
                   has_lanes(at) ? "v" : "");
}

/* Loops */

static int level_of(const struct coder *coder, int result)
{
    const struct instruction *code = coder->code;
    int carried = code[code[result].term.args[0]].term.args[0];
    return (int)code[code[carried].term.args[1]].term.value;
}

static int index_of(const struct coder *coder, int result)
{
    const struct instruction *code = coder->code;
    return code[code[code[result].term.args[0]].term.args[0]].term.args[1];
}

static bool first_visit(struct coder *coder, int index, int walk)
{
    bool is_first = index && coder->progress[index].walk != walk;
    coder->progress[index].walk = walk;
    return is_first;
}

static int begin_walk(struct coder *coder)
{
    return ++coder->emitter->walks;
}

/* Writes all that is the same in every turn. */
static void hoist(struct coder *coder, int index, int level, int walk)
{
    if (!first_visit(coder, index, walk))
        return;
    const struct term *term = &coder->code[index].term;
    if (term->loops >> level == 0)
        code_name(coder, index);
    for (int i = 0; i < TERM_MAX_ARGS && term->loops >> level; i++)
        hoist(coder, term->args[i], level, walk);
}

/* Whether it needs a loop that has not run, or is within one that is not open, other than `own`. */
static bool awaits_loop(struct coder *coder, int index, int own, int walk)
{
    if (!first_visit(coder, index, walk) || coder->progress[index].is_written)
        return false;
    const struct term *term = &coder->code[index].term;
    bool awaits = term->op == TERM_RESULT || (term->op == TERM_INDEX && index != own);
    for (int i = 0; i < TERM_MAX_ARGS && !awaits; i++)
        awaits = awaits_loop(coder, term->args[i], own, walk);
    return awaits;
}

/* Loops over the same turns become one, and so share what they have in common. */
static bool can_share_loop(struct coder *coder, int result, int other)
{
    const struct term *term = &coder->code[other].term;
    return other == result ||
           (term->op == TERM_RESULT && !coder->progress[other].is_written &&
            index_of(coder, other) == index_of(coder, result) &&
            term->loops == coder->code[result].term.loops &&
            !awaits_loop(coder, term->args[0], index_of(coder, other), begin_walk(coder)));
}

typedef VEC(int) index_list;

static void write_turn(struct coder *coder, const index_list *steps)
{
    VEC_EACH(step, *steps)
        code_name(coder, coder->code[*step].term.args[1]);
    VEC_EACH(step, *steps) {
        const struct instruction *at = &coder->code[*step];
        struct snippet next = (has_lanes(at) ? code_lanes : code_plain)(
            coder, at->term.args[1], coder->code[at->term.args[0]].lane);
        emit_line(coder->emitter, "t%d = %s;", at->term.args[0], next.text);
    }
}

/* What was declared in a loop ends with it, even if it is the same in every turn. */
static void close_loop(struct coder *coder, int level)
{
    emit_line(coder->emitter, "}");
    coder->open_loops--;
    for (int i = 1; i <= coder->count + coder->operand_count; i++) {
        bool is_by_turn = i <= coder->count && coder->code[i].term.loops >> level;
        if (is_by_turn || coder->progress[i].within > coder->open_loops)
            coder->progress[i].is_written = false;
    }
}

static void write_loop(struct coder *coder, int result)
{
    const struct instruction *code = coder->code;
    int level = level_of(coder, result), index = index_of(coder, result);
    for (int i = 0, walk = begin_walk(coder); i < 2; i++)
        hoist(coder, code[result].term.args[i], level, walk);
    if (coder->progress[result].is_written) /* beside one that it waited for */
        return;

    index_list results = {0}, steps = {0};
    for (int other = 1; other <= coder->count; other++) {
        if (!can_share_loop(coder, result, other))
            continue;
        coder->emitter->failed |= !VEC_PUSH(results, other);
        TERM_EACH_ARG(step, &code[other].term)
            coder->emitter->failed |= !VEC_PUSH(steps, *step);
    }
    VEC_EACH(step, steps) {
        int carried = code[*step].term.args[0];
        hoist(coder, *step, level, begin_walk(coder));
        struct snippet start = (has_lanes(&code[carried]) ? code_lanes : code_plain)(
            coder, code[carried].term.args[0], code[carried].lane);
        emit_line(coder->emitter, "%s t%d = %s;", type_of(&code[carried]).text, carried,
                  start.text);
        note_written(coder, carried);
    }
    emit_line(coder->emitter,
              "_Pragma(\"nounroll\") for (int t%d = 0; t%d <= %" PRId64 "; t%d++) {", index, index,
              code[index].term.range.high, index);
    coder->open_loops++;
    note_written(coder, index);
    write_turn(coder, &steps);
    close_loop(coder, level);

    VEC_EACH(each, results) {
        emit_line(coder->emitter, "const %s t%d = t%d;", type_of(&code[*each]).text, *each,
                  code[code[*each].term.args[0]].term.args[0]);
        note_written(coder, *each);
    }
    VEC_FREE(results);
    VEC_FREE(steps);
}

/* Lines */

/* Gives 0, or else an instruction that must be written first. */
static int try_line(struct coder *coder, int index)
{
    const struct instruction *at = &coder->code[index];
    if (at->term.op == TERM_RESULT) {
        write_loop(coder, index);
        return 0;
    }
    coder->is_in_line = true;
    struct snippet value = code_operation(coder, at);
    int missing = coder->missing;
    coder->is_in_line = false;
    coder->missing = 0;
    if (!missing) {
        emit_line(coder->emitter, "const %s t%d = %s;", type_of(at).text, index, value.text);
        note_written(coder, index);
    }
    return missing;
}

/* With no recursion, since code is thousands of operations deep and each has many snippets. */
static void write_lines(struct coder *coder, int index)
{
    coder->progress[index].user = 0;
    while (index) {
        int missing = try_line(coder, index);
        if (missing)
            coder->progress[missing].user = index;
        index = missing ? missing : coder->progress[index].user;
    }
}

struct snippet code_name(struct coder *coder, int index)
{
    const struct instruction *at = &coder->code[index];
    if (at->term.op == TERM_CONSTANT)
        return literal(&at->term);
    if (!coder->progress[index].is_written && !coder->is_in_line)
        write_lines(coder, index);
    else if (!coder->progress[index].is_written && !coder->missing)
        coder->missing = index;
    return snippet("t%d", index);
}

struct snippet code_window(struct coder *coder, int index)
{
    const struct operand *operand = &coder->operands[index];
    int slot = coder->count + 1 + index;
    struct snippet taps = snippet("taps%d", index), fill = {""};
    if (coder->progress[slot].is_written)
        return taps;
    if (operand->window.border == BORDER_CONSTANT)
        fill = snippet("SPLAT(%s, %s)", lane_name(operand->lane),
                       code_name(coder, operand->window.fill).text);
    if (coder->missing)
        return taps;
    emit_window(coder->emitter, coder->stage, operand, taps.text, fill);
    note_written(coder, slot);
    return taps;
}

void emit_code(struct emitter *emitter, int index)
{
    const struct stage *stage = emit_stage_at(emitter, index);
    const struct stage_info *info = emit_info_at(emitter, index);
    struct coder coder = {
        .emitter = emitter,
        .stage = index,
        .code = stage_code(emitter->compiler, index),
        .operands = ir_operands(&emitter->compiler->ir, stage),
        .count = info->instruction_count,
        .operand_count = stage->operand_count,
        .ordered_size = info->ordered_size,
        .is_paired = emitter->half == HALF_BOTH,
        .progress =
            calloc(info->instruction_count + 1 + stage->operand_count, sizeof *coder.progress),
    };
    emitter->failed |= !coder.progress;
    if (!coder.progress)
        return;
    struct snippet name = emit_value_name(emitter, index);
    emit_line(emitter, "%sv %s;", lane_name(stage->lane), name.text);
    emit_line(emitter, "{");
    struct snippet result = code_lanes(&coder, coder.count, stage->lane);
    emit_line(emitter, "%s = %s;", name.text, result.text);
    emit_line(emitter, "}");
    free(coder.progress);
}
