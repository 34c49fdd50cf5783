/*
 * Chooses the terms that become stages: grids, whatever several stages share, and enough others to
 * keep each stage within what a launch can hold. Every other term belongs to the stage of its
 * users.
 */
#include "compile/lowering.h"

enum {
    MAX_STAGE_OPERANDS = 16,
    MAX_NUMBER_PLANES = 6,
};

bool tap_is_near(const struct terms *terms, const struct term *tap)
{
    const struct term *dx = term_at(terms, tap->args[1]), *dy = term_at(terms, tap->args[2]);
    if (dx->op != TERM_CONSTANT || dy->op != TERM_CONSTANT)
        return false;
    int radius = dx->value && dy->value        ? MAX_BOX_RADIUS
                 : tap->value == BORDER_MIRROR ? MAX_MIRROR_RADIUS
                                               : MAX_LINE_RADIUS;
    return llabs(dx->value) <= radius && llabs(dy->value) <= radius;
}

static bool is_whole_image(const struct term *term)
{
    return term->op == TERM_GRID || term->op == TERM_TOTAL || term->op == TERM_PEAK;
}

void want_root(struct lowering *lowering, term_id grid)
{
    note_of(lowering, grid)->owner = grid;
}

/*
 * A number that is the same for every pixel is computed by each work-item that needs it. But one
 * that takes a loop, or is made from too many planes, gets a stage of its own.
 */
static void cut_numbers(struct lowering *lowering)
{
    int sources = 0;
    for (term_id id = 1; id < lowering->terms.list.count; id++) {
        const struct term *term = term_at(&lowering->terms, id);
        struct note *note = note_of(lowering, id);
        TERM_EACH_ARG(arg, term)
            note->planes |= note_of(lowering, *arg)->planes;
        note->is_root =
            term->variance == VARIES_BY_RUN && !term->loops && !is_whole_image(term) &&
            (term->op == TERM_RESULT || __builtin_popcountll(note->planes) > MAX_NUMBER_PLANES);
        if (note->is_root || is_whole_image(term) || note->operand.kind == OPERAND_ELEMENT ||
            note->operand.kind == OPERAND_PLANE) {
            bool is_element_of_plane =
                term->op == TERM_INPUT && note->operand.kind == OPERAND_ELEMENT;
            note->planes = (uint64_t)1
                           << (is_element_of_plane ? note->operand.index : sources++) % 64;
        }
    }
}

/* Cheaper to do again than to pass from one stage to another. */
static bool is_cheap(const struct terms *terms, const struct term *term)
{
    return term->op < TERM_ADD || term->op == TERM_TAP ||
           (term->op == TERM_TO_FLOAT && is_cheap(terms, term_at(terms, term->args[0])));
}

static bool is_full(struct lowering *lowering, term_id owner)
{
    const struct note *stage = note_of(lowering, owner);
    return stage->cost >= lowering->compiler->schedule->stage_cost ||
           stage->operands >= MAX_STAGE_OPERANDS;
}

static bool becomes_root(struct lowering *lowering, term_id id)
{
    const struct term *term = term_at(&lowering->terms, id);
    const struct note *note = note_of(lowering, id);
    if (note->is_root || is_whole_image(term))
        return true;
    if (term->variance < VARIES_BY_PIXEL || term->loops || is_cheap(&lowering->terms, term))
        return false;
    return note->is_apart || note->owner == SEVERAL_OWNERS || is_full(lowering, note->owner);
}

/*
 * An argument counts as an operand of its user's stage, until settle() takes it into that stage.
 * A tap counts as its grid, which always stays an operand.
 */
static void count_operand(struct lowering *lowering, term_id id, term_id owner)
{
    const struct term *term = term_at(&lowering->terms, id);
    struct note *note = note_of(lowering, term->op == TERM_TAP ? term->args[0] : id);
    if (owner > 0 && note->counted_by != owner &&
        (term->variance == VARIES_BY_PIXEL || (note->planes && term->op != TERM_INPUT))) {
        note->counted_by = owner;
        note_of(lowering, owner)->operands++;
    }
}

static void settle(struct lowering *lowering, term_id id)
{
    const struct term *term = term_at(&lowering->terms, id);
    struct note *note = note_of(lowering, id);
    note->is_root = becomes_root(lowering, id);
    if (note->is_root) {
        note->owner = id;
        if (term->op == TERM_GRID || term->variance == VARIES_BY_RUN) {
            note->width = term->op == TERM_GRID ? term->width : 1;
            note->height = term->op == TERM_GRID ? term->height : 1;
        }
    } else if (note->counted_by == note->owner && term->op != TERM_INPUT) {
        note_of(lowering, note->owner)->operands--;
    }
    if (note->owner > 0)
        note_of(lowering, note->owner)->cost += term_cost(lowering->compiler->schedule, term);

    TERM_EACH_ARG(each, term) {
        struct note *arg = note_of(lowering, *each);
        count_operand(lowering, *each, note->owner);
        arg->owner = arg->owner && arg->owner != note->owner ? SEVERAL_OWNERS : note->owner;
        arg->width = note->width;
        arg->height = note->height;
    }
    if (term->op == TERM_TAP && !term_is(&lowering->terms, term->args[1], 0) &&
        !term_is(&lowering->terms, term->args[2], 0))
        note_of(lowering, term->args[0])->has_corners = true;
    if (fetch_is_lookup(lowering, term)) /* which makes a stage of the index */
        note_of(lowering, term->args[1])->owner = SEVERAL_OWNERS;
}

void cut_terms(struct lowering *lowering)
{
    cut_numbers(lowering);
    for (term_id id = lowering->terms.list.count - 1; id > 0; id--) {
        if (note_of(lowering, id)->owner)
            settle(lowering, id);
        else
            note_of(lowering, id)->is_root = false;
    }
}
