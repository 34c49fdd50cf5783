/* Random scripts give the same bits on the device as in the evaluator. */
#include <math.h>
#include <stdio.h> // HACK
#include <string.h>

#include "expressions/generate.h"
#include "expressions/session.h"
#include "harness/object.h"
#include "harness/pipeline.h"

enum manner {
    FUSED,
    UNFUSED,
    WATCHED, /* every let that has a stated format is stored, and checked */
};

/* A name that has an object, and the host's copy of that. */
struct link {
    struct name *name;
    vx_reference object;
    struct value *copy;
};

struct trial {
    const char *title;
    struct script *script;
    struct link links[MAX_NAMES];
    int link_count;
};

static struct value *new_copy(const struct name *name)
{
    const int *extents = name->reference.extents;
    struct value value = {name->type, name->depth->element, extents[ACROSS], .height = extents[DOWN]};
    if (name->type == VX_TYPE_IMAGE)
        value.format = extents[CHANNEL] == 1 ? name->depth->grey : name->depth->colour;
    if (name->type == VX_TYPE_ARRAY)
        value.count = value.width;
    memcpy(value.dims, extents, name->reference.rank * sizeof *extents);
    return new_value(value);
}

static uint32_t bits_of(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void put(struct value *copy, int index, struct number number)
{
    int width = copy->width, height = copy->height;
    if (copy->type == VX_TYPE_IMAGE)
        set_sample(copy, index / width / height, index % width, index / width % height,
                   number.is_float ? bits_of(number.real) : (int64_t)number.whole);
    else
        set_element(copy, index, number.is_float ? number.real : (double)number.whole);
}

static struct number get(const struct value *copy, int index, bool is_float)
{
    if (copy->type != VX_TYPE_IMAGE)
        return is_float ? real((float)element(copy, index)) : whole((int64_t)element(copy, index));
    int width = copy->width, height = copy->height;
    int64_t bits = sample(copy, index / width / height, index % width, index / width % height);
    struct number number = is_float ? real(0) : whole(bits);
    if (is_float)
        memcpy(&number.real, &(uint32_t){(uint32_t)bits}, sizeof number.real);
    return number;
}

static void feed(struct link *input, int frame, struct rng *rng)
{
    int count = value_count(&input->name->reference);
    struct number *numbers = input->name->values[frame] = scratch_alloc(count * sizeof *numbers);
    for (int i = 0; i < count; i++) {
        numbers[i] = random_input(input->name, rng);
        put(input->copy, i, numbers[i]);
    }
    object_write(input->object, input->copy);
}

static const char *listing(const struct script *script, const struct name *last)
{
    const char *text = "";
    for (struct name *const *name = script->names; name == script->names || name[-1] != last;
         name++)
        if ((*name)->definition && (*name)->text)
            text = scratch_printf("%s%s%s%s\n", text, print_let(*name),
                                  (*name)->is_declared ? " # stored as " : "",
                                  (*name)->is_declared ? (*name)->depth->name : "");
    return text;
}

/* Stores write one NaN, whichever the arithmetic made. */
static bool is_stored_as(struct number expected, struct number actual)
{
    float canonical = isnan(expected.real) ? NAN : expected.real;
    return expected.whole == actual.whole && bits_of(canonical) == bits_of(actual.real);
}

static void check(const struct trial *trial, const struct link *output, int frame)
{
    const struct name *name = output->name;
    const int *extents = name->reference.extents;
    object_read(output->object, output->copy);
    for (int i = 0; i < value_count(&name->reference); i++) {
        struct number expected = name->values[frame][i];
        struct number actual = get(output->copy, i, name->reference.is_float);
        if (!is_stored_as(expected, actual))
            FAIL("%s: in frame %d, %s is %s at (%d, %d, %d), expected %s\n%s", trial->title, frame,
                 name->text, print_number(actual), i % extents[ACROSS],
                 i / extents[ACROSS] % extents[DOWN], i / extents[ACROSS] / extents[DOWN],
                 print_number(expected), listing(trial->script, name));
    }
}

static vx_graph build_graph(struct trial *trial, enum manner manner)
{
    vx_bool is_fused = manner != UNFUSED, is_watched = manner == WATCHED;
    vx_context context = test_context();
    assert_ok(vxSetContextAttribute(context, RVX_CONTEXT_FUSION, &is_fused, sizeof is_fused));
    assert_ok(
        vxSetContextAttribute(context, RVX_CONTEXT_KEEP_VIRTUALS, &is_watched, sizeof is_watched));

    struct session *session = session_new();
    for (int i = 0; i < trial->script->name_count; i++) {
        struct name *name = trial->script->names[i];
        struct value *copy = name->is_declared || (is_watched && name->depth) ? new_copy(name) : NULL;
        if (name->is_declared)
            session_declare(session, name->text, copy);
        if (name->definition && name->text)
            session_add(session, print_let(name));
        if (copy)
            trial->links[trial->link_count++] =
                (struct link){name, session_object(session, name->text), copy};
    }
    if (getenv("PLAN")) { char *t; if (rvxExplainGraph(session->graph, RVX_EXPLAIN_SOURCE, &t)) FAIL("%s: %s%s", trial->title, log_text(), listing(trial->script, trial->script->names[trial->script->name_count - 1])); if (getenv("LIST")) puts(t); free(t); return NULL; } // HACK
    if (vxVerifyGraph(session->graph) != VX_SUCCESS)
        FAIL("%s: %s%s", trial->title, log_text(),
             listing(trial->script, trial->script->names[trial->script->name_count - 1]));
    return session->graph;
}

static void try_script(struct recipe recipe, uint64_t seed, const char *schedule,
                       enum manner manner)
{
    static const char *const manners[] = {"fused", "unfused", "watched"};
    struct trial trial = {scratch_printf("seed %d, %dx%d, %s, %s", (int)seed, recipe.width,
                                         recipe.height, schedule, manners[manner]),
                          .script = generate_script(recipe, seed)};
    scratch_setenv("RUNVX_SCHEDULE", schedule);
    if (getenv("LIST")) puts(listing(trial.script, trial.script->names[trial.script->name_count - 1])); // HACK
    vx_graph graph = build_graph(&trial, manner);

    if (!graph) return; // HACK
    struct rng rng = {seed};
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < trial.link_count; i++)
            if (!trial.links[i].name->definition)
                feed(&trial.links[i], frame, &rng);
        assert_ok(vxProcessGraph(graph));
        for (int i = 0; i < trial.script->name_count; i++)
            if (trial.script->names[i]->definition)
                evaluate_name(trial.script->names[i], frame);
        for (int i = 0; i < trial.link_count; i++)
            if (trial.links[i].name->definition)
                check(&trial, &trial.links[i], frame);
    }
}

/* The seed picks the schedule, the manner and the size. Their counts share no factor. */
static void try_seeds(struct recipe recipe, int first)
{
    static const enum manner manners[] = {FUSED, WATCHED, FUSED, UNFUSED, FUSED};
    static const struct size sizes[] = {{37, 19}, {64, 16}, {301, 5}, {1, 1}, {131, 9},
                                        {2, 33},  {33, 1},  {45, 35}, {72, 11}};
    int count = is_thorough() ? 40 : 2;
    if (getenv("FIRST")) first = atoi(getenv("FIRST")), count = getenv("COUNT") ? atoi(getenv("COUNT")) : 1; // HACK
    for (int seed = first; seed < first + count; seed++) {
        recipe.width = sizes[seed % ARRAY_COUNT(sizes)].width;
        recipe.height = sizes[seed % ARRAY_COUNT(sizes)].height;
        try_script(recipe, seed, schedules[seed % 2], manners[seed % ARRAY_COUNT(manners)]);
    }
}

TEST(integers)
{
    try_seeds((struct recipe){WIDE | FOLDING, .lets = 16, .depth = 4}, 0);
}

TEST(floats)
{
    try_seeds((struct recipe){WIDE | FLOATS | FOLDING, .lets = 16, .depth = 3}, 101);
}

TEST(colours)
{
    try_seeds((struct recipe){COLOUR | FLOATS | WINDOWS, .lets = 6, .depth = 3}, 202);
}

TEST(windows)
{
    try_seeds((struct recipe){WIDE | WINDOWS, .lets = 8, .depth = 3}, 304);
}

TEST(filters_of_bytes)
{
    try_seeds((struct recipe){BYTE_FILTERS, .lets = 4, .depth = 3}, 1107);
}

TEST(gathers)
{
    try_seeds((struct recipe){WIDE | FLOATS | GATHERS, .lets = 8, .depth = 3}, 400);
}

TEST(loops)
{
    try_seeds((struct recipe){WINDOWS | LOOPS, .lets = 4, .depth = 2}, 504);
}

TEST(long_loops)
{
    try_seeds((struct recipe){WIDE | FLOATS | LOOPS | LONG_LOOPS, .lets = 4, .depth = 3}, 601);
}

TEST(numbers_from_whole_images)
{
    try_seeds((struct recipe){WIDE | FLOATS | STATISTICS, .lets = 5, .depth = 2}, 704);
}

TEST(tensors)
{
    try_seeds((struct recipe){WIDE | FLOATS | TENSORS, .lets = 6, .depth = 3}, 800);
}

TEST(earlier_frames)
{
    try_seeds((struct recipe){FLOATS | WINDOWS | HISTORY, .lets = 6, .depth = 2}, 904);
}

TEST(everything_at_once)
{
    try_seeds((struct recipe){ALL_FEATURES, .lets = 5, .depth = 3}, 1000);
}
