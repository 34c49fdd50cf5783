/* Random filters of the kinds that the compiler has short cuts for, which chance seldom makes. */
#include "expressions/grower.h"

enum {
    MAX_RADIUS = 2
};

/* The weights are mostly a row times a column. */
const struct expr *weighted_sum(struct grower *grower, const struct expr *image, int radius)
{
    int row[2 * MAX_RADIUS + 1], column[2 * MAX_RADIUS + 1];
    int least = one_in(grower, 2) ? 1 : -2, most = has(grower, WIDE) && one_in(grower, 3) ? 200 : 3;
    for (int i = 0; i <= 2 * radius; i++) {
        row[i] = between(grower, least, most);
        column[i] = between(grower, least, 3);
    }
    const struct expr *sum = literal(between(grower, 0, 8));
    for (int j = 0; j <= 2 * radius; j++) {
        for (int i = 0; i <= 2 * radius && fits_64_bits(sum); i++) {
            int weight = row[i] * column[j] + one_in(grower, 12 * radius * radius);
            const struct expr *tap =
                BUILD(NEIGHBOUR, image, literal(i - radius), literal(j - radius));
            sum = BUILD(weight < 0 ? MINUS : PLUS, sum, BUILD(TIMES, literal(abs(weight)), tap));
        }
    }
    return sum;
}

const struct expr *grow_weighted(struct grower *grower, struct site site)
{
    if (!has_pixels(site) || site.turns > 16)
        return NULL;
    const struct expr *image = grow_source(grower, shallow(site, site.depth > 1));
    return weighted_sum(grower, image, one_in(grower, 4) ? MAX_RADIUS : 1);
}

static const struct expr *grow_byte_window(struct grower *grower, struct site site)
{
    const struct expr *image = grow_name(grower, site, VX_TYPE_IMAGE);
    if (one_in(grower, 3))
        image = build((struct expr){
            .op = BORDER, .operands = {image, literal(between(grower, 0, 255))}, .border = FILL});
    if (one_in(grower, 4))
        return weighted_sum(grower, image, 1);
    const struct expr *dx = literal(between(grower, -1, 1));
    return BUILD(NEIGHBOUR, image, dx, literal(between(grower, -1, 1)));
}

static const struct expr *grow_short(struct grower *grower, struct site site)
{
    static const enum op ops[] = {PLUS,       MINUS,       MINUS,   MINIMUM, MAXIMUM, ABS,   TIMES,
                                  SHIFT_LEFT, SHIFT_RIGHT, BIT_AND, BIT_XOR, BIT_OR,  NEGATE};
    if (site.depth-- == 0)
        return grow_byte_window(grower, site);
    for (;;) {
        enum op op = PICK(grower, ops);
        const struct expr *a = grow_short(grower, site), *b = NULL;
        if (op == TIMES || op == SHIFT_LEFT || op == SHIFT_RIGHT)
            b = one_in(grower, 4) ? BUILD(BIT_AND, input_named(grower, "s"), literal(3))
                                  : literal(between(grower, op == TIMES ? -9 : 1, 9));
        else if (op != ABS && op != NEGATE)
            b = one_in(grower, 4) ? grow_integer_constant(grower) : grow_short(grower, site);
        const struct expr *result = BUILD(op, a, b);
        bool takes_signs = op < BIT_AND || op > BIT_OR;
        if (result->low >= (result->high > INT16_MAX ? 0 : INT16_MIN) &&
            result->high <= UINT16_MAX && (takes_signs || result->low >= 0))
            return result;
    }
}

/* Bytes from near neighbours, by way of 16 bits: a GPU does two such pixels in one register. */
const struct expr *grow_byte_filter(struct grower *grower, struct site site)
{
    const struct expr *value = grow_short(grower, site);
    int shift = 0;
    while ((value->high - value->low) >> shift > 1023)
        shift++;
    value = BUILD(SHIFT_RIGHT, value, literal(shift));
    if (value->high - value->low < 2 * 255 || one_in(grower, 2))
        value = BUILD(PLUS, value, literal(128 - (value->low + value->high) / 2));
    return converted(CONVERT, DEPTH_U8, value);
}
