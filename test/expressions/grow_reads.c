/* Random expressions that read anywhere but here. */
#include "expressions/grower.h"

static const struct expr *grow_fill(struct grower *grower, struct site site)
{
    site.domain = NUMBERS;
    return one_in(grower, 3) ? grow(grower, shallow(in_grey(site), 1)) : grow_constant(grower);
}

const struct expr *grow_border(struct grower *grower, struct site site, const struct expr *image)
{
    struct expr border = {.op = BORDER, .operands = {image}, .border = MIRROR};
    if (one_in(grower, 2)) {
        const struct expr *fill = grow_fill(grower, site);
        border.border = FILL;
        border.operands[1] = image->is_float ? fill : made_integer(grower, fill);
    }
    return build(border);
}

const struct expr *grow_source(struct grower *grower, struct site site)
{
    const struct expr *image = grow_sized(grower, one_in(grower, 2) ? shallow(site, 0) : site);
    return one_in(grower, 3) ? grow_border(grower, site, image) : image;
}

static const struct expr *grow_offset(struct grower *grower, struct site site)
{
    if (site.variable_count && !one_in(grower, 3)) {
        const struct expr *variable = grow_variable(grower, site);
        if (!one_in(grower, 3))
            return variable;
        enum op op = one_in(grower, 2) ? TIMES : MINUS;
        return BUILD(op, literal(between(grower, -2, 2)), variable);
    }
    int reach = !one_in(grower, 6) ? 2 : has(grower, GATHERS) && one_in(grower, 2) ? 400 : 9;
    return literal(one_in(grower, 4) ? 0 : between(grower, -reach, reach));
}

const struct expr *grow_neighbour(struct grower *grower, struct site site)
{
    if (!has_pixels(site))
        return NULL;
    const struct expr *image = grow_source(grower, site), *dx = grow_offset(grower, site);
    return BUILD(NEIGHBOUR, image, dx, grow_offset(grower, site));
}

/* Several neighbours of one value. */
const struct expr *grow_window(struct grower *grower, struct site site)
{
    static const enum op ops[] = {PLUS, PLUS, MINUS, MINIMUM, MAXIMUM};
    if (!has_pixels(site))
        return NULL;
    const struct expr *image = grow_source(grower, shallow(site, 1)), *result = NULL;
    for (int taps = between(grower, 2, 4); taps > 0; taps--) {
        const struct expr *dx = literal(between(grower, -1, 1));
        const struct expr *tap = BUILD(NEIGHBOUR, image, dx, literal(between(grower, -1, 1)));
        result = result ? BUILD(PICK(grower, ops), result, tap) : tap;
        if (!fits_64_bits(result))
            return NULL;
    }
    return result;
}

/* Mostly within or near 0 to `size`, since a border would hide the rest. */
static const struct expr *grow_index(struct grower *grower, struct site site, int size)
{
    const struct expr *index = grow(grower, shallow(site, 1));
    if (one_in(grower, 4))
        return index;
    if (has(grower, FLOATS) && one_in(grower, 3)) {
        index = BUILD(REMAINDER, made_integer(grower, index), literal(4 * size + 16));
        return BUILD(MINUS, BUILD(DIVIDE, index, literal(4)), literal(2));
    }
    index = BUILD(REMAINDER, made_integer(grower, index), literal(size + 4));
    return one_in(grower, 3) ? index : BUILD(MINUS, index, literal(2));
}

static const struct expr *grow_coordinate(struct grower *grower, struct site site, enum op axis,
                                          int size)
{
    if (!has_pixels(site) || one_in(grower, 2))
        return grow_index(grower, in_grey(site), size);
    static const enum op ops[] = {PLUS, MINUS, TIMES, QUOTIENT};
    enum op op = PICK(grower, ops);
    return BUILD(op, build((struct expr){.op = axis}), literal(between(grower, 1, 3)));
}

const struct expr *grow_gather(struct grower *grower, struct site site)
{
    enum op op = between(grower, NEIGHBOUR, has(grower, FLOATS) ? SAMPLE : AT);
    if (site.domain == CONSTANTS || site.domain == ARRAYS || (op == NEIGHBOUR && !has_pixels(site)))
        return NULL;
    struct site source = shallow(site, 1);
    if (op != NEIGHBOUR)
        source.domain = one_in(grower, 2) ? IMAGES : SMALL_IMAGES;
    if (!has_pixels(site)) { /* the index of a table cannot meet an image */
        source.variable_count = 0;
        source.parameter = NULL;
    }
    const struct expr *image = grow_source(grower, source);
    if (op == NEIGHBOUR) {
        const struct expr *dx = grow_index(grower, in_grey(site), 3);
        const struct expr *dy = grow_offset(grower, site);
        if (dx->high > INT64_MAX - RVX_MAX_SIDE)
            return NULL;
        return one_in(grower, 2) ? BUILD(op, image, dx, dy) : BUILD(op, image, dy, dx);
    }
    const struct expr *column = grow_coordinate(grower, site, COLUMN, image->extents[ACROSS]);
    return BUILD(op, image, column, grow_coordinate(grower, site, ROW, image->extents[DOWN]));
}

const struct expr *grow_entry(struct grower *grower, struct site site)
{
    static const vx_enum types[] = {VX_TYPE_LUT, VX_TYPE_LUT, VX_TYPE_ARRAY, VX_TYPE_MATRIX};
    vx_enum type = PICK(grower, types);
    if (site.domain == CONSTANTS)
        return NULL;
    const struct expr *table = grow_name(grower, site, type);
    if (has(grower, TENSORS) && site.domain != ARRAYS && one_in(grower, 2))
        table = input_named(grower, type == VX_TYPE_MATRIX ? "t_plane" : "t_row");
    const struct expr *column = grow_index(grower, site, table->extents[ACROSS]);
    if (type != VX_TYPE_MATRIX)
        return BUILD(ENTRY, table, column);
    return BUILD(MATRIX_ENTRY, table, grow_index(grower, site, table->extents[DOWN]), column);
}
