/*
 * A fetch from a grid that is a point formula of memory need not wait for the grid to be stored. It
 * can fetch what the formula reads, and work out that one pixel. So a crop fuses with what comes
 * before it, and a shrunken video is converted only where it is sampled.
 */
#include "compile/lowering.h"

enum {
    RUN_COST = 2, /* of fetching pixels that lie side by side */
    MAX_PLANES = 8,
};

/* What one pixel of a grid takes. */
struct survey {
    struct lowering *lowering;
    bool is_unfit;
    int operations, fetches, loads;
    int planes[MAX_PLANES], plane_count;
};

/* Where pixels are being worked out: as asked for, and brought inside the grid. */
struct place {
    term_id asked[2], inside[2];
};

bool load_is_fetchable(const struct ir *ir, const struct operand *load)
{
    if (load->kind != OPERAND_LOAD)
        return false;
    const struct ir_plane *plane = &ir->planes.at[load->index];
    const struct sampling *sampling = &load->sampling;
    return !plane->is_bits && plane->lane != LANE_S64 && sampling->step > 0 &&
           sampling->first < sampling->step && sampling->y_step == 1 && sampling->y_first == 0 &&
           load->width == plane->width << sampling->x_shift &&
           load->height == plane->height << sampling->y_shift &&
           (int64_t)plane->stride * plane->height < INT32_MAX;
}

static void count_plane(struct survey *survey, int plane)
{
    for (int i = 0; i < survey->plane_count; i++) {
        if (survey->planes[i] == plane)
            return;
    }
    survey->is_unfit |= survey->plane_count == MAX_PLANES;
    if (!survey->is_unfit)
        survey->planes[survey->plane_count++] = plane;
}

static void survey_term(struct survey *survey, term_id id)
{
    struct terms *terms = &survey->lowering->terms;
    struct term *term = term_at(terms, id);
    if (survey->is_unfit || term->mark == terms->walks || term->op == TERM_TOTAL ||
        term->op == TERM_PEAK)
        return;
    term->mark = terms->walks;

    const struct note *note = note_of(survey->lowering, id);
    bool has_pixels = term->variance == VARIES_BY_PIXEL;
    survey->is_unfit = note->is_kept || note->is_overwritten || term->turn || term->loops ||
                       term->op == TERM_TAP || term->op >= TERM_FOLD;
    if (term->op == TERM_INPUT && has_pixels) {
        survey->is_unfit |= !load_is_fetchable(&survey->lowering->compiler->ir, &note->operand);
        survey->loads++;
        count_plane(survey, note->operand.index);
    } else if (term->op == TERM_FETCH) {
        term_id source = term_at(terms, term->args[0])->args[0];
        survey->is_unfit |= note_of(survey->lowering, source)->is_overwritten;
        survey->fetches += has_pixels;
    } else if (has_pixels && term->op != TERM_GRID) {
        survey->operations += term_cost(survey->lowering->compiler->schedule, term);
    }
    survey->is_unfit |= survey->operations > survey->lowering->compiler->schedule->unrolled_cost;
    for (int i = term->op == TERM_FETCH; i < TERM_MAX_ARGS && term->args[i]; i++)
        survey_term(survey, term->args[i]);
}

static bool pays(const struct copy *copy, const struct term *fetch, const struct survey *survey,
                 int count)
{
    const struct schedule *schedule = survey->lowering->compiler->schedule;
    const struct term *grid = term_at(copy->terms, fetch->args[0]);
    bool is_run = term_at(copy->terms, fetch->args[1])->slope &&
                  term_at(copy->terms, fetch->args[2])->variance < VARIES_BY_PIXEL;
    int reading = is_run ? RUN_COST : schedule->gather_cost;
    int own = survey->operations + survey->fetches * reading;
    double samples = (double)count * copy->width * copy->height / grid->width / grid->height;

    double anew = samples * (own + survey->plane_count * reading);
    double stored =
        own + survey->loads + lane_size(term_lane(grid)) * schedule->byte_cost + samples * reading;
    return count * own <= schedule->unrolled_cost && (samples <= 0.5 || anew <= stored);
}

/* A channel whose samples repeat is fetched at its own size. */
static term_id fetch_load(struct lowering *lowering, term_id id, const struct place *place)
{
    struct terms *terms = &lowering->terms;
    struct operand load = note_of(lowering, id)->operand;
    term_id x_shift = term_integer(terms, load.sampling.x_shift);
    term_id y_shift = term_integer(terms, load.sampling.y_shift);
    if (load.sampling.x_shift || load.sampling.y_shift) {
        load.width >>= load.sampling.x_shift;
        load.height >>= load.sampling.y_shift;
        load.sampling.x_shift = load.sampling.y_shift = 0;
        struct term input = *term_at(terms, id);
        input.width = load.width;
        id = term_make(terms, input);
        note_of(lowering, id)->operand = load;
    }
    term_id x = TERM(terms, TERM_SHIFT_RIGHT, place->asked[0], x_shift);
    term_id y = TERM(terms, TERM_SHIFT_RIGHT, place->asked[1], y_shift);
    return TERM(terms, TERM_FETCH, term_grid(terms, id, load.width, load.height), x, y);
}

static term_id moved(struct lowering *lowering, term_id id, const struct place *place)
{
    struct terms *terms = &lowering->terms;
    struct term term = *term_at(terms, id);
    if (term.variance < VARIES_BY_ROW)
        return id;
    if (term.mark == terms->walks)
        return term.note;

    term_id result;
    if (term.op == TERM_X || term.op == TERM_Y) {
        result = place->inside[term.op == TERM_Y];
    } else if (term.op == TERM_INPUT) {
        result = fetch_load(lowering, id, place);
    } else {
        for (int i = term.op == TERM_FETCH; i < TERM_MAX_ARGS && term.args[i]; i++)
            term.args[i] = moved(lowering, term.args[i], place);
        result = term.op == TERM_GRID ? term.args[0] : term_make(terms, term);
    }
    term_at(terms, id)->mark = terms->walks;
    term_at(terms, id)->note = result;
    return result;
}

/* How often the formula fetches from this grid for each pixel; 0 if it does so in a loop. */
static int count_fetches(const struct copy *copy)
{
    const struct terms *from = &copy->formula->terms;
    term_id grid = term_at(from, copy->making)->args[0];
    int count = 0;
    VEC_EACH(term, from->list) {
        if (term->args[0] == grid && (term->loops || term->op != TERM_FETCH))
            return 0;
        count += term->args[0] == grid;
    }
    return count;
}

term_id fetch_without_storing(struct root_copy *root, const struct term *fetch)
{
    struct terms *terms = root->copy.terms;
    struct term grid = *term_at(terms, fetch->args[0]);
    if (fetch->value != BORDER_REPLICATE || !grid.reads)
        return 0;
    struct survey survey = {.lowering = root->lowering};
    terms_begin_walk(terms);
    survey_term(&survey, fetch->args[0]);
    if (survey.is_unfit)
        return 0;
    bool is_load = term_at(terms, grid.args[0])->op == TERM_INPUT;
    int count = is_load ? 1 : count_fetches(&root->copy);
    if (!is_load && (count == 0 || !pays(&root->copy, fetch, &survey, count)))
        return 0;

    struct place place = {{fetch->args[1], fetch->args[2]}, {0}};
    place.inside[0] = term_clamp(terms, place.asked[0], (struct range){0, grid.width - 1});
    place.inside[1] = term_clamp(terms, place.asked[1], (struct range){0, grid.height - 1});
    terms_begin_walk(terms);
    return moved(root->lowering, fetch->args[0], &place);
}

bool fetch_is_lookup(const struct lowering *lowering, const struct term *fetch)
{
    if (fetch->op != TERM_FETCH || fetch->value != BORDER_REPLICATE ||
        lowering->compiler->target.schedule != SCHEDULE_CPU)
        return false;
    const struct terms *terms = &lowering->terms;
    const struct term *table = term_at(terms, fetch->args[0]);
    const struct term *x = term_at(terms, fetch->args[1]), *y = term_at(terms, fetch->args[2]);
    bool is_shuffled = is_shuffled_table(term_lane(table), table->width, table->height, x);
    return x->variance == VARIES_BY_PIXEL && !x->slope && !x->loops &&
           y->variance < VARIES_BY_ROW && table->width <= UINT16_MAX + 1 && !is_shuffled;
}
