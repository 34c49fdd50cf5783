/* Random loops and tables. */
#include "expressions/grower.h"

enum {
    MOST_TURNS = 700
};

static struct variable *add_variable(struct grower *grower, struct site *site, int first, int count)
{
    struct variable *variable = scratch_alloc(sizeof *variable);
    *variable = (struct variable){scratch_printf("i%d", grower->variable_count++), first,
                                  .last = first + count - 1};
    site->variables[site->variable_count++] = variable;
    site->turns = MAX(site->turns, 1) * count;
    return variable;
}

static const struct expr *value_of(struct variable *variable)
{
    return build((struct expr){.op = VARIABLE, .variables = {variable}});
}

const struct expr *grow_table(struct grower *grower)
{
    struct site site = {one_in(grower, 2) ? CONSTANTS : NUMBERS, .depth = 2};
    int count = between(grower, 1, one_in(grower, 2) ? 9 : 300);
    struct variable *index = add_variable(grower, &site, 0, count);
    return build((struct expr){
        .op = TABLE, .operands = {grow(grower, site)}, .variables = {index}, .extents = {count}});
}

static struct variable *grow_bounds(struct grower *grower, struct site *site)
{
    int most = has(grower, LONG_LOOPS) && one_in(grower, 2) ? 300 : one_in(grower, 3) ? 17 : 4;
    int count = one_in(grower, 12) ? 1 : between(grower, 2, most);
    count = MAX(1, MIN(count, MOST_TURNS / MAX(site->turns, 1)));
    return add_variable(grower, site, one_in(grower, 3) ? between(grower, -3, 3) : -count / 2,
                        count);
}

/* The usual body: the neighbour at the loop's variables, perhaps with a weight. */
static const struct expr *grow_tap(struct grower *grower, struct site site, const struct expr *loop)
{
    const struct expr *offsets[2];
    for (int i = 0; i < 2; i++)
        offsets[i] = loop->variables[i] ? value_of(loop->variables[i]) : literal(0);
    struct site around = site;
    around.variable_count -= loop->variables[1] ? 2 : 1;
    const struct expr *image = grow_source(grower, around);
    int across = between(grower, 0, 1);
    const struct expr *tap = BUILD(NEIGHBOUR, image, offsets[across], offsets[!across]);
    if (one_in(grower, 3))
        return tap;
    const struct expr *weight = BUILD(PLUS, offsets[0], literal(between(grower, -3, 9)));
    weight = BUILD(TIMES, weight, BUILD(MINUS, literal(between(grower, -3, 9)), offsets[1]));
    site.domain = CONSTANTS;
    return BUILD(TIMES, one_in(grower, 2) ? weight : grow(grower, shallow(site, 1)), tap);
}

const struct expr *grow_loop(struct grower *grower, struct site site)
{
    if (site.variable_count + 2 > MAX_VARIABLES || site.turns > MOST_TURNS / 2)
        return NULL;
    struct expr loop = {.op =
                            one_in(grower, 3) ? LOOP_SUM : between(grower, LOOP_SUM, LOOP_ARGMAX)};
    loop.variables[0] = grow_bounds(grower, &site);
    if (loop.op < LOOP_ARGMIN && one_in(grower, 2))
        loop.variables[1] = grow_bounds(grower, &site);
    bool is_filter = has_pixels(site) && one_in(grower, 2);
    loop.operands[0] = is_filter ? grow_tap(grower, site, &loop) : grow(grower, site);
    return fits_64_bits(loop.operands[0]) ? build(loop) : NULL;
}

/* As in block matching: a window over what differs from turn to turn. */
const struct expr *grow_search(struct grower *grower, struct site site)
{
    if (!has_pixels(site) || site.turns > 4)
        return NULL;
    const struct expr *left = grow_sized(grower, shallow(site, 1));
    const struct expr *right = grow_source(grower, shallow(site, 0));
    struct expr loop = {.op = between(grower, LOOP_SUM, LOOP_ARGMAX)};
    loop.variables[0] = add_variable(grower, &site, -3, between(grower, 2, 40));
    const struct expr *moved = BUILD(NEIGHBOUR, right, value_of(loop.variables[0]), literal(0));
    const struct expr *difference = BUILD(ABS, BUILD(MINUS, left, moved));
    if (one_in(grower, 3))
        difference = grow_border(grower, site, difference);
    loop.operands[0] = weighted_sum(grower, difference, 1);
    return fits_64_bits(loop.operands[0]) ? build(loop) : NULL;
}
