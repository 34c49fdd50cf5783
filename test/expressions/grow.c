/*
 * Random expressions. Each kind has a function, which gives NULL if it cannot grow at the site.
 * C leaves the order of arguments open, so no call has two that draw random numbers.
 */
#include "expressions/grower.h"

int random_depth(struct grower *grower)
{
    if (has(grower, FLOATS) && one_in(grower, 5))
        return DEPTH_F32;
    return between(grower, DEPTH_U8, has(grower, WIDE) ? DEPTH_S32 : DEPTH_S16);
}

/* Leaves */

const struct expr *grow_integer_constant(struct grower *grower)
{
    int most_bits = !has(grower, WIDE) ? 8 : one_in(grower, 4) ? 62 : 32;
    return constant(random_integer(&grower->rng, most_bits));
}

const struct expr *grow_constant(struct grower *grower)
{
    if (has(grower, FLOATS) && one_in(grower, 3))
        return constant(random_float(&grower->rng, one_in(grower, 2)));
    return grow_integer_constant(grower);
}

/* Any that has one of these types, and suits the site; later ones are likelier. */
const struct expr *grow_name(struct grower *grower, struct site site, vx_enum type)
{
    const struct expr *picked = NULL;
    int seen = 0;
    for (int i = 0; i < grower->script->name_count; i++) {
        const struct name *name = grower->script->names[i];
        const int *extents = name->reference.extents;
        bool is_small = extents[ACROSS] == SMALL_WIDTH && extents[DOWN] == SMALL_HEIGHT;
        bool has_size = type != VX_TYPE_IMAGE || is_small == (site.domain == SMALL_IMAGES);
        bool has_channels = type == VX_TYPE_TENSOR || extents[CHANNEL] == 1 || site.may_be_colour;
        if (name->type == type && has_size && has_channels && one_in(grower, ++seen))
            picked = &name->reference;
    }
    return picked;
}

const struct expr *grow_variable(struct grower *grower, struct site site)
{
    struct variable *variable = site.variables[between(grower, 0, site.variable_count - 1)];
    return build((struct expr){.op = VARIABLE, .variables = {variable}});
}

static const struct expr *grow_leaf(struct grower *grower, struct site site)
{
    if (site.parameter && site.parameter_domain == site.domain && one_in(grower, 2))
        return site.parameter;
    if (site.variable_count && one_in(grower, has_pixels(site) ? 5 : 2))
        return grow_variable(grower, site);
    if (site.domain == CONSTANTS || one_in(grower, 16))
        return grow_constant(grower);
    if (site.domain == NUMBERS || one_in(grower, 12))
        return grow_name(grower, site, VX_TYPE_SCALAR);
    if (site.domain == ARRAYS)
        return grow_name(grower, site, VX_TYPE_TENSOR);

    const struct expr *image = grow_name(grower, site, VX_TYPE_IMAGE);
    if (one_in(grower, 12))
        return build((struct expr){.op = one_in(grower, 2) ? COLUMN : ROW});
    if (one_in(grower, 40))
        return BUILD(one_in(grower, 2) ? WIDTH : HEIGHT, image);
    return image;
}

/* Arithmetic */

const struct expr *made_integer(struct grower *grower, const struct expr *expr)
{
    if (!expr->is_float)
        return expr;
    enum op how = one_in(grower, 2) ? CONVERT : WRAP_AROUND;
    return converted(how, between(grower, DEPTH_U8, DEPTH_S32), expr);
}

/* Often a constant, and then often among the values of the other operand. */
static const struct expr *grow_partner(struct grower *grower, struct site site,
                                       const struct expr *other)
{
    if (!one_in(grower, 3))
        return grow(grower, site);
    if (other->is_float || other->high - other->low >= INT64_MAX || one_in(grower, 2))
        return grow_constant(grower);
    return literal(rng_extreme(&grower->rng, (int64_t)other->low, (int64_t)other->high));
}

static const struct expr *grow_shift_count(struct grower *grower, struct site site, enum op op)
{
    int most = one_in(grower, 2) ? 9 : op == SHIFT_LEFT ? 40 : 70;
    if (!one_in(grower, 3))
        return literal(between(grower, 0, most));
    const struct expr *count = made_integer(grower, grow(grower, site));
    count = BUILD(REMAINDER, count, literal(between(grower, 2, most)));
    if (site.domain == CONSTANTS || one_in(grower, 2))
        return count;
    /* A count that is known to be negative would be refused. */
    return BUILD(MINUS, count, BUILD(REMAINDER, input_named(grower, "s"), literal(3)));
}

static const struct expr *grow_unary(struct grower *grower, struct site site)
{
    enum op op = between(grower, NEGATE, has(grower, FLOATS) ? SQRT : ABS);
    const struct expr *operand = grow(grower, site);
    return BUILD(op, op == COMPLEMENT ? made_integer(grower, operand) : operand);
}

static const struct expr *grow_conversion(struct grower *grower, struct site site)
{
    int depth = random_depth(grower);
    enum op how = depth == DEPTH_F32 || one_in(grower, 2) ? CONVERT : WRAP_AROUND;
    return converted(how, depth, grow(grower, site));
}

/* As in a hash: what is wrapped need not fit 64 bits. */
static const struct expr *grow_hash(struct grower *grower, struct site site)
{
    static const enum op ops[] = {PLUS, MINUS, BIT_XOR, BIT_AND};
    const struct expr *a = made_integer(grower, grow(grower, site));
    const struct expr *product = BUILD(TIMES, a, constant(random_integer(&grower->rng, 61)));
    const struct expr *b = made_integer(grower, grow(grower, shallow(site, 1)));
    const struct expr *mixed = BUILD(PICK(grower, ops), product, b);
    return converted(WRAP_AROUND, between(grower, DEPTH_U8, DEPTH_S32), mixed);
}

static const struct expr *grow_binary(struct grower *grower, struct site site)
{
    static const enum op ops[] = {
        PLUS,    PLUS,        PLUS,    MINUS,    MINUS,    MINUS,     TIMES,      TIMES,
        TIMES,   DIVIDE,      DIVIDE,  QUOTIENT, QUOTIENT, REMAINDER, SHIFT_LEFT, SHIFT_RIGHT,
        BIT_AND, SHIFT_RIGHT, BIT_XOR, BIT_OR,   MINIMUM,  MAXIMUM,   MINIMUM,    MAXIMUM};
    enum op op = PICK(grower, ops);
    if (op == DIVIDE && !has(grower, FLOATS))
        return NULL;
    const struct expr *a = grow(grower, site);
    if (op == SHIFT_LEFT || op == SHIFT_RIGHT) {
        a = made_integer(grower, a);
        return BUILD(op, a, grow_shift_count(grower, site, op));
    }
    const struct expr *b = grow_partner(grower, site, a);
    if (op >= BIT_AND && op <= BIT_OR) {
        a = made_integer(grower, a);
        b = made_integer(grower, b);
    }
    return one_in(grower, 4) ? BUILD(op, b, a) : BUILD(op, a, b);
}

static const struct expr *grow_condition(struct grower *grower, struct site site)
{
    if (site.depth > 0 && one_in(grower, 5)) {
        site.depth--;
        enum op op = between(grower, AND, OR);
        const struct expr *a = grow_condition(grower, site);
        return BUILD(op, a, one_in(grower, 3) ? grow(grower, site) : grow_condition(grower, site));
    }
    enum op op = between(grower, LESS, UNEQUAL);
    const struct expr *a = grow(grower, site);
    return BUILD(op, a, grow_partner(grower, site, a));
}

static const struct expr *grow_ternary(struct grower *grower, struct site site)
{
    enum op op = one_in(grower, 2) ? CHOOSE : between(grower, CHOOSE, FMA);
    if (op == FMA && !has(grower, FLOATS))
        return NULL;
    const struct expr *a = op == CHOOSE && !one_in(grower, 5)
                               ? grow_condition(grower, shallow(site, 1))
                               : grow(grower, site);
    const struct expr *b = grow_partner(grower, site, a);
    const struct expr *c = grow_partner(grower, shallow(site, 1), a);
    if (op == FMA && !a->is_float && !b->is_float && !c->is_float)
        c = converted(CONVERT, DEPTH_F32, c);
    return BUILD(op, a, b, c);
}

/* One value in two places, as a simplifier's rules look for: a - a, a < b ? a : b, a * b // b. */
static const struct expr *grow_repetition(struct grower *grower, struct site site)
{
    static const enum op ops[] = {PLUS, MINUS, TIMES, QUOTIENT, REMAINDER, MINIMUM, MAXIMUM};
    enum op inner = PICK(grower, ops), outer = PICK(grower, ops);
    const struct expr *a = grow(grower, shallow(site, 1));
    const struct expr *b = grow_partner(grower, shallow(site, 1), a);
    if (one_in(grower, 3)) {
        const struct expr *order = BUILD(between(grower, LESS, UNEQUAL), a, b);
        return one_in(grower, 2) ? BUILD(CHOOSE, order, a, b) : BUILD(CHOOSE, order, b, a);
    }
    const struct expr *left = one_in(grower, 4) ? a : BUILD(inner, a, b);
    const struct expr *right = one_in(grower, 2) ? a : one_in(grower, 2) ? b : BUILD(inner, b, a);
    if (!fits_64_bits(left) || !fits_64_bits(right))
        return NULL;
    return BUILD(outer, left, right);
}

static const struct expr *grow_folded(struct grower *grower, struct site site)
{
    site.domain = CONSTANTS;
    site.depth++;
    return grow(grower, site);
}

static const struct expr *grow_channels(struct grower *grower, struct site site)
{
    if (!has_pixels(site))
        return NULL;
    if (site.may_be_colour && one_in(grower, 2)) {
        const struct expr *red = grow(grower, in_grey(site));
        const struct expr *green = grow(grower, shallow(in_grey(site), 1));
        return BUILD(JOIN_CHANNELS, red, green, grow_partner(grower, in_grey(site), red));
    }
    site.may_be_colour = true;
    const struct expr *colour = grow(grower, site);
    int channel = between(grower, 0, 2);
    if (colour->extents[CHANNEL] == 1)
        return NULL;
    return build((struct expr){.op = PICK_CHANNEL, .operands = {colour}, .channel = channel});
}

/* Other frames, and other kinds of value */

const struct expr *grow_sized(struct grower *grower, struct site site)
{
    const struct expr *expr = grow(grower, site);
    if (expr->has_size)
        return expr;
    if (site.domain == ARRAYS)
        return BUILD(MAXIMUM, expr, grow_name(grower, site, VX_TYPE_TENSOR));
    bool is_small = site.domain == SMALL_IMAGES;
    return build((struct expr){.op = GRID,
                               .operands = {expr},
                               .has_size = true,
                               .extents = {is_small ? SMALL_WIDTH : grower->recipe.width,
                                           is_small ? SMALL_HEIGHT : grower->recipe.height}});
}

static const struct expr *grow_statistic(struct grower *grower, struct site site)
{
    if (site.domain == CONSTANTS || grower->defining)
        return NULL;
    enum op op = between(grower, IMAGE_SUM, IMAGE_COUNT);
    /* One that differs from turn to turn is worked out at each use, so its image is small. */
    bool is_by_turn = has_pixels(site) && site.variable_count && site.turns <= 17;
    site.domain = is_by_turn || one_in(grower, 4) ? SMALL_IMAGES : IMAGES;
    site.turns *= SMALL_WIDTH * SMALL_HEIGHT;
    const struct expr *image =
        grow_sized(grower, is_by_turn ? shallow(site, 1) : outside_loops(site, site.domain));
    if (op <= IMAGE_MEAN && image->is_float)
        image = BUILD(DIVIDE, made_integer(grower, image), literal(4));
    if (op <= IMAGE_MEAN && !fits_64_bits(BUILD(IMAGE_SUM, image)))
        return NULL;
    const struct expr *number = BUILD(op, image);
    return is_by_turn ? number : &define(grower, NULL, VX_TYPE_SCALAR, number)->reference;
}

static const struct expr *grow_previous(struct grower *grower, struct site site)
{
    if (site.domain == CONSTANTS)
        return NULL;
    if (grower->defining && site.domain == IMAGES && one_in(grower, 2))
        return BUILD(PREVIOUS, &grower->defining->reference);
    site = outside_loops(site, site.domain);
    return BUILD(PREVIOUS, site.domain == NUMBERS ? grow(grower, site) : grow_sized(grower, site));
}

static const struct expr *grow_reshaped(struct grower *grower, struct site site)
{
    if (site.domain != IMAGES && site.domain != ARRAYS)
        return NULL;
    if (site.domain == ARRAYS) {
        site.domain = IMAGES;
        site.may_be_colour = true;
        return BUILD(TO_TENSOR, grow_sized(grower, site));
    }
    site.domain = ARRAYS;
    const struct expr *tensor = grow_sized(grower, site);
    const int *extents = tensor->extents;
    bool is_image = tensor->rank == DIMENSIONS && extents[ACROSS] == grower->recipe.width &&
                    extents[DOWN] == grower->recipe.height && extents[BATCH] == 1;
    return is_image && (extents[CHANNEL] == 1 || site.may_be_colour) ? BUILD(TO_IMAGE, tensor)
                                                                     : NULL;
}

static const struct kind {
    const struct expr *(*grow)(struct grower *grower, struct site site);
    enum feature needs;
    int weight;
} kinds[] = {
    {grow_leaf, 0, 1},
    {grow_unary, 0, 3},
    {grow_conversion, 0, 3},
    {grow_binary, 0, 12},
    {grow_condition, 0, 1},
    {grow_ternary, 0, 3},
    {grow_repetition, 0, 2},
    {grow_hash, WIDE, 1},
    {grow_call, FUNCTIONS, 4},
    {grow_kernel_call, KERNELS, 4},
    {grow_folded, FOLDING, 3},
    {grow_channels, COLOUR, 5},
    {grow_neighbour, WINDOWS, 6},
    {grow_window, WINDOWS, 4},
    {grow_gather, GATHERS, 6},
    {grow_weighted, WINDOWS, 2},
    {grow_entry, GATHERS, 3},
    {grow_search, LOOPS, 3},
    {grow_loop, LOOPS, 12},
    {grow_statistic, STATISTICS, 4},
    {grow_previous, HISTORY, 4},
    {grow_reshaped, TENSORS, 2},
};

const struct expr *grow(struct grower *grower, struct site site)
{
    if (site.depth-- == 0)
        return grow_leaf(grower, site);
    for (;;) {
        const struct kind *kind = &PICK(grower, kinds);
        if ((kind->needs && !has(grower, kind->needs)) || between(grower, 1, 12) > kind->weight)
            continue;
        const struct expr *expr = kind->grow(grower, site);
        if (expr && fits_64_bits(expr))
            return expr;
    }
}
