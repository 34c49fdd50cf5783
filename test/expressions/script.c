/* A random script: its inputs, and lets that build on them and on each other. */
#include <string.h>

#include "expressions/grower.h"

static void add_name(struct grower *grower, struct name *name)
{
    assert_true(grower->script->name_count < MAX_NAMES);
    grower->script->names[grower->script->name_count++] = name;
}

static struct name *new_name(const char *text, vx_enum type, const struct expr *like)
{
    struct name *name = scratch_alloc(sizeof *name);
    *name = (struct name){.text = text, .type = type, .reference = *like};
    name->reference.op = NAME;
    name->reference.name = name;
    return name;
}

static void declare(struct name *name, int depth)
{
    name->is_declared = true;
    name->depth = &depths[depth];
    set_depth(&name->reference, name->depth);
}

/* Inputs */

enum {
    W = -1, /* the recipe's width and height */
    H = -2,
};

static const struct input {
    const char *text;
    vx_enum type;
    int depth;
    int extents[DIMENSIONS];
    unsigned needs;
    bool has_odd_floats;
} inputs[] = {
    {"a", VX_TYPE_IMAGE, DEPTH_U8, .extents = {W, H}},
    {"b", VX_TYPE_IMAGE, DEPTH_U8, .extents = {W, H}},
    {"a_u16", VX_TYPE_IMAGE, DEPTH_U16, .extents = {W, H}, WIDE},
    {"a_s16", VX_TYPE_IMAGE, DEPTH_S16, .extents = {W, H}, WIDE},
    {"a_u32", VX_TYPE_IMAGE, DEPTH_U32, .extents = {W, H}, WIDE},
    {"a_s32", VX_TYPE_IMAGE, DEPTH_S32, .extents = {W, H}, WIDE},
    {"a_f32", VX_TYPE_IMAGE, DEPTH_F32, .extents = {W, H}, FLOATS},
    {"a_odd", VX_TYPE_IMAGE, DEPTH_F32, .extents = {W, H}, FLOATS, true},
    {"b_odd", VX_TYPE_IMAGE, DEPTH_F32, .extents = {W, H}, FLOATS, true},
    {"rgb2", VX_TYPE_IMAGE, DEPTH_U8, .extents = {W, H, 3}, COLOUR},
    {"rgb4", VX_TYPE_IMAGE, DEPTH_U16, .extents = {W, H, 3}, COLOUR},
    {"f332", VX_TYPE_IMAGE, DEPTH_F32, .extents = {W, H, 3}, COLOUR | FLOATS, true},
    {"small", VX_TYPE_IMAGE, DEPTH_U8, .extents = {SMALL_WIDTH, SMALL_HEIGHT}},
    {"small_s16", VX_TYPE_IMAGE, DEPTH_S16, .extents = {SMALL_WIDTH, SMALL_HEIGHT}, WIDE},
    {"small_f32", VX_TYPE_IMAGE, DEPTH_F32, .extents = {SMALL_WIDTH, SMALL_HEIGHT}, FLOATS},
    {"small_rgb", VX_TYPE_IMAGE, DEPTH_U8, .extents = {SMALL_WIDTH, SMALL_HEIGHT, 3}, COLOUR},
    {"s", VX_TYPE_SCALAR, DEPTH_U8, .extents = {0}},
    {"s_s16", VX_TYPE_SCALAR, DEPTH_S16, .extents = {0}, WIDE},
    {"s_u32", VX_TYPE_SCALAR, DEPTH_U32, .extents = {0}, WIDE},
    {"s_s32", VX_TYPE_SCALAR, DEPTH_S32, .extents = {0}, WIDE},
    {"s_odd", VX_TYPE_SCALAR, DEPTH_F32, .extents = {0}, FLOATS, true},
    {"lut", VX_TYPE_LUT, DEPTH_U8, .extents = {256}, GATHERS},
    {"list", VX_TYPE_ARRAY, DEPTH_S16, .extents = {7}, GATHERS},
    {"m_s32", VX_TYPE_MATRIX, DEPTH_S32, .extents = {3, 5}, GATHERS},
    {"m_f32", VX_TYPE_MATRIX, DEPTH_F32, .extents = {4, 2}, GATHERS | FLOATS},
    {"t", VX_TYPE_TENSOR, DEPTH_U8, .extents = {W, H, 3, 2}, TENSORS},
    {"t_picture", VX_TYPE_TENSOR, DEPTH_F32, .extents = {W, H, 3, 1}, TENSORS, true},
    {"t_plane", VX_TYPE_TENSOR, DEPTH_S16, .extents = {W, H, 1, 1}, TENSORS},
    {"t_row", VX_TYPE_TENSOR, DEPTH_S32, .extents = {W}, TENSORS},
    {"t_column", VX_TYPE_TENSOR, DEPTH_U16, .extents = {1, H}, TENSORS},
    {"t_channels", VX_TYPE_TENSOR, DEPTH_F32, .extents = {1, 1, 3}, TENSORS},
    {"t_batch", VX_TYPE_TENSOR, DEPTH_U8, .extents = {W, 1, 1, 2}, TENSORS},
};

static void add_input(struct grower *grower, const struct input *input)
{
    struct expr shape = {.has_size = input->type != VX_TYPE_SCALAR};
    for (int d = 0; d < DIMENSIONS; d++) {
        int extent = input->extents[d];
        shape.extents[d] = extent == W   ? grower->recipe.width
                           : extent == H ? grower->recipe.height
                           : extent      ? extent
                                         : 1;
        shape.rank += extent && input->type == VX_TYPE_TENSOR;
    }
    struct name *name = new_name(input->text, input->type, &shape);
    declare(name, input->depth);
    name->has_odd_floats = input->has_odd_floats;
    add_name(grower, name);
}

const struct expr *input_named(const struct grower *grower, const char *text)
{
    struct name *const *name = grower->script->names;
    while (strcmp((*name)->text, text) != 0)
        name++;
    return &(*name)->reference;
}

/* Lets */

static bool can_hold(const struct depth *depth, const struct expr *expr)
{
    return expr->rank || expr->extents[CHANNEL] == 1 || depth->colour;
}

struct name *define(struct grower *grower, const char *text, vx_enum type,
                    const struct expr *definition)
{
    struct name *name = new_name(text, type, definition);
    name->definition = definition;
    name->depth = definition->is_float ? &depths[DEPTH_F32] : definition->depth;
    if (definition->op == NAME && !definition->is_float)
        name->depth = definition->name->depth;
    if (!text || type == VX_TYPE_LUT || (name->depth && !can_hold(name->depth, definition)))
        name->depth = NULL;
    add_name(grower, name);
    return name;
}

static struct name *let(struct grower *grower, vx_enum type, const struct expr *definition)
{
    return define(grower, scratch_printf("v%d", grower->script->name_count), type, definition);
}

static const struct expr *squeezed_into_byte(struct grower *grower, const struct expr *expr)
{
    expr = made_integer(grower, expr);
    int shift = 0;
    while ((expr->high - expr->low) >> shift > 1023)
        shift++;
    if (one_in(grower, 3))
        return converted(CONVERT, DEPTH_U8, BUILD(SHIFT_RIGHT, expr, literal(shift)));
    const struct expr *high = BUILD(SHIFT_RIGHT, expr, literal(between(grower, 1, shift + 2)));
    return converted(WRAP_AROUND, DEPTH_U8, BUILD(BIT_XOR, expr, high));
}

/* Saturation would hide most wrong answers, so usually every bit of the value counts. */
static void store(struct grower *grower, vx_enum type, const struct expr *expr)
{
    int depth = expr->is_float ? DEPTH_F32 : DEPTH_U8;
    if (border_of(expr)) /* whose fill need not have the depth */
        expr = BUILD(TIMES, expr, literal(1));
    while (depth < DEPTH_S32 && (expr->low < depths[depth].low || expr->high > depths[depth].high))
        depth++;
    if (has(grower, BYTE_IMAGES)) {
        expr = squeezed_into_byte(grower, expr);
        depth = DEPTH_U8;
    } else if (one_in(grower, 5)) {
        depth = random_depth(grower);
    } else if (!expr->is_float && (expr->low < INT32_MIN || expr->high > UINT32_MAX)) {
        const struct expr *wide = &let(grower, type, expr)->reference;
        const struct expr *high = BUILD(SHIFT_RIGHT, wide, constant(whole(31)));
        expr = converted(WRAP_AROUND, depth, BUILD(BIT_XOR, wide, high));
    }
    if (!can_hold(&depths[depth], expr)) {
        depth = DEPTH_U16;
        expr = converted(WRAP_AROUND, depth, expr);
    }
    declare(let(grower, type, expr), depth);
}

/* An image that depends on what it was a frame ago. */
static void add_recurrence(struct grower *grower, struct site site)
{
    int depth = random_depth(grower);
    struct name *name = new_name(scratch_printf("v%d", grower->script->name_count), VX_TYPE_IMAGE,
                                 input_named(grower, "a"));
    declare(name, depth);
    name->is_declared = one_in(grower, 2);
    grower->defining = name;
    const struct expr *change = grow_sized(grower, site);
    grower->defining = NULL;
    enum op op = one_in(grower, 2) ? MAXIMUM : MINUS;
    change = BUILD(PLUS, converted(CONVERT, depth, change), input_named(grower, "a"));
    name->definition =
        converted(CONVERT, depth, BUILD(op, change, BUILD(PREVIOUS, &name->reference)));
    add_name(grower, name);
    if (!name->is_declared)
        store(grower, VX_TYPE_IMAGE, &name->reference);
}

static void add_let(struct grower *grower, bool is_output)
{
    struct site site = {IMAGES, .depth = between(grower, 2, grower->recipe.depth)};
    vx_enum type = VX_TYPE_IMAGE;
    if (has(grower, BYTE_FILTERS)) {
        struct name *name = let(grower, type, grow_byte_filter(grower, site));
        name->is_declared = is_output;
        return;
    }
    if (has(grower, HISTORY) && one_in(grower, 6)) {
        add_recurrence(grower, site);
        return;
    }
    if (has(grower, TENSORS) && !one_in(grower, 3)) {
        site.domain = ARRAYS;
        type = VX_TYPE_TENSOR;
    } else if (has(grower, STATISTICS) && one_in(grower, 4)) {
        site.domain = NUMBERS;
        type = VX_TYPE_SCALAR;
    } else {
        site.may_be_colour = has(grower, COLOUR) && one_in(grower, 2);
    }

    const struct expr *expr =
        site.domain == NUMBERS ? grow(grower, site) : grow_sized(grower, site);
    if (is_output)
        store(grower, type, expr);
    else if (type == VX_TYPE_IMAGE && has(grower, WINDOWS) && one_in(grower, 4))
        let(grower, type, grow_border(grower, site, expr));
    else
        let(grower, type,
            one_in(grower, 2) ? expr : converted(CONVERT, random_depth(grower), expr));
}

struct script *generate_script(struct recipe recipe, uint64_t seed)
{
    struct grower grower = {recipe, {seed}, .script = scratch_alloc(sizeof(struct script))};
    for (const struct input *input = inputs; input < inputs + ARRAY_COUNT(inputs); input++) {
        bool is_wide_image = input->type == VX_TYPE_IMAGE && input->depth != DEPTH_U8;
        if ((recipe.features & input->needs) == input->needs &&
            !(is_wide_image && has(&grower, BYTE_IMAGES)))
            add_input(&grower, input);
    }
    for (int i = 0; i < 2 && has(&grower, GATHERS); i++)
        let(&grower, VX_TYPE_LUT, grow_table(&grower));
    for (int i = 0; i < recipe.lets; i++)
        add_let(&grower, i >= recipe.lets / 2 || one_in(&grower, 2));
    return grower.script;
}
