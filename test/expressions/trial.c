#include "expressions/trial.h"

#include <math.h>
#include <string.h>

#include "expressions/session.h"
#include "harness/object.h"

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
    struct value value = {name->type, name->depth->element, extents[ACROSS],
                          .height = extents[DOWN]};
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

static const char *listing(const struct script *script)
{
    const char *text = "";
    for (int i = 0; i < script->function_count; i++)
        text = scratch_printf("%s%s\n", text, print_def(script, i));
    for (int i = 0; i < script->name_count; i++) {
        const struct name *name = script->names[i];
        if (name->definition && name->text)
            text = scratch_printf("%s%s # %s\n", text, print_let(name),
                                  name->is_declared ? name->depth->name : "virtual");
    }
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
                 print_number(expected), listing(trial->script));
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
    for (int i = 0; i < trial->script->function_count; i++)
        session_add(session, print_def(trial->script, i));
    for (int i = 0; i < trial->script->name_count; i++) {
        struct name *name = trial->script->names[i];
        struct value *copy =
            name->is_declared || (is_watched && name->depth) ? new_copy(name) : NULL;
        if (name->is_declared)
            session_declare(session, name->text, copy);
        if (name->definition && name->text)
            session_add(session, print_let(name));
        if (copy)
            trial->links[trial->link_count++] =
                (struct link){name, session_object(session, name->text), copy};
    }
    if (vxVerifyGraph(session->graph) != VX_SUCCESS)
        FAIL("%s: %s%s", trial->title, log_text(), listing(trial->script));
    return session->graph;
}

void try_script(struct recipe recipe, uint64_t seed, const char *schedule, enum manner manner)
{
    static const char *const manners[] = {"fused", "unfused", "watched"};
    struct trial trial = {scratch_printf("seed %d, %dx%d, %s, %s", (int)seed, recipe.width,
                                         recipe.height, schedule, manners[manner]),
                          .script = generate_script(recipe, seed)};
    scratch_setenv("RUNVX_SCHEDULE", schedule);
    vx_graph graph = build_graph(&trial, manner);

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
