/*
 * A `let` that uses previous() of its own name. The size and format of that name follow from the
 * expression, which needs them. So they are guessed, as small as can be, and the result is the next
 * guess until the two agree.
 */
#include "op/tensor.h"
#include "scope/scope.h"

enum {
    MAX_GUESSES = 12,
    MAX_ROUNDS = 4,
};

/* A stand-in with the size and channels of `model`. Its terms give only a type and a range. */
static struct value with_type(struct work *work, const struct value *model, vx_enum type)
{
    struct value guess = value_bare(model);
    bool is_float = tensor_is_float(type);
    guess.type = is_float ? 0 : type;
    for (int c = 0; c < guess.channels; c++)
        guess.terms[c] = term_input(work->ev.terms, 0, is_float, type_range(type), VARIES_BY_RUN);
    return guess;
}

/* The type of the conversion round the expression, if it has one. */
static vx_enum likely_type(const struct work *work)
{
    static const vx_enum types[] = {
        [LANE_U8] = VX_TYPE_UINT8,  [LANE_U16] = VX_TYPE_UINT16, [LANE_S16] = VX_TYPE_INT16,
        [LANE_S32] = VX_TYPE_INT32, [LANE_U32] = VX_TYPE_UINT32, [LANE_F32] = VX_TYPE_FLOAT32};
    const char *name = work->expression->text;
    name += starts_with(name, "wrap_") ? strlen("wrap_") : 0;
    for (enum lane lane = 0; lane < ARRAY_COUNT(types); lane++) {
        if (types[lane] && strcmp(name, lane_name(lane)) == 0)
            return types[lane];
    }
    return VX_TYPE_UINT8;
}

/* A number or a table first, and then the sizes that the statement names, in grey and in colour. */
static int list_guesses(struct work *work, struct value guesses[MAX_GUESSES])
{
    int count = 1;
    int64_t entries;
    const struct syntax *root = work->expression;
    guesses[0] = value_of_term(0);
    if (root->kind == SYNTAX_CALL && root->count == 3 && strcmp(root->text, "table") == 0 &&
        evaluate_integer(&work->ev, root->first, "N", (struct range){1, RVX_MAX_SIDE}, &entries))
        guesses[count++] = (struct value){VALUE_TABLE, 1, {(int)entries}, .channels = 1};
    for (const struct syntax *name = work->expression->passage->newest;
         name && count + 2 <= MAX_GUESSES; name = name->older) {
        const struct definition *definition = find_definition(&work->scope->names, name->text);
        struct object *object = name->kind == SYNTAX_NAME && !definition
                                    ? find_declared(work->scope, name->text)
                                    : NULL;
        struct value value =
            name->kind == SYNTAX_NAME && definition ? definition->value : guesses[0];
        if (object && !meta_lacks(&object->meta) && !read_object(work, name, object, &value))
            break;
        if (!value_is_numeric(&value) || value.kind == VALUE_NUMBER)
            continue;
        guesses[count] = value;
        guesses[count].channels = 1;
        guesses[count++].is_yuv = false;
        value.channels = value.channels > 1 ? value.channels : 3;
        if (value.kind == VALUE_IMAGE)
            guesses[count++] = value;
    }
    return count;
}

static bool settle_guess(struct work *work, struct value *value)
{
    struct evaluator *ev = &work->ev;
    const struct object *target = work->targets ? work->targets[0] : NULL;
    const struct format *format = target ? format_find(target->meta.format) : NULL;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        undo_work(work);
        if (!evaluate_numeric(ev, work->expression, value) ||
            (format && !value_convert(ev, work->expression, value,
                                      tensor_is_float(format->sample_type) ? VX_TYPE_FLOAT32
                                                                           : format->sample_type)))
            return false;
        if (value->length)
            return eval_fail(ev, work->own_name, "'%s' is an array, and so has no previous()",
                             work->own_name->text);
        if (!value_type(ev, value))
            return eval_fail(ev, work->own_name,
                             "'%s' uses previous() of itself, and so needs a stated format; put "
                             "u8(...), s32(...), f32(...) or the like round all of its expression",
                             work->own_name->text);
        if (!require_format(work, work->own_name, work->own_name->text, value))
            return false;
        struct meta found = meta_for(work, value), guessed = meta_for(work, &work->guess);
        if (value->kind == work->guess.kind && meta_same_shape(&found, &guessed))
            return true;
        work->guess = with_type(work, value, value_type(ev, value));
    }
    return eval_fail(ev, work->own_name,
                     "the size or format of '%s' would change from frame to frame",
                     work->own_name->text);
}

static void clear_fault(struct expr_fault *fault)
{
    diag_free(&fault->diag);
    *fault = (struct expr_fault){0};
}

static bool evaluate_recurrence(struct work *work, struct value *value)
{
    struct value guesses[MAX_GUESSES];
    struct expr_fault kept = {0};
    clear_fault(&work->fault);
    bool ok = false;
    for (int i = 0, count = list_guesses(work, guesses); i < count && !ok; i++) {
        clear_fault(&work->fault);
        work->guess = with_type(work, &guesses[i], likely_type(work));
        ok = settle_guess(work, value);
        if (!ok && i < 2) { /* what is wrong with the first size is likeliest to be what is wrong */
            diag_free(&kept.diag);
            kept = work->fault;
            work->fault = (struct expr_fault){0};
        }
    }
    diag_free(ok ? &kept.diag : &work->fault.diag);
    work->fault = ok ? work->fault : kept;
    struct object *newest =
        ok ? delay_object_at(&(struct delay_place){.delay = work->own_delay}) : NULL;
    return ok && write_value(work, work->own_name, *value, newest);
}

bool evaluate_results(struct work *work, struct value *values, int count)
{
    work->guess = with_type(work, &(struct value){.channels = 1}, likely_type(work));
    bool ok = evaluate_several(&work->ev, work->expression, values, count);
    return work->own_delay ? evaluate_recurrence(work, values) : ok;
}
