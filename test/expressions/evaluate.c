/* The value of an expression at one place, worked out afresh each time that it is asked for. */
#include <math.h>

#include "expressions/tree.h"

struct place {
    int at[DIMENSIONS];
    int frame;
};

static struct number evaluate(const struct expr *expr, struct place place);

static struct number binary(enum op op, struct number a, struct number b)
{
    return calculate(op, (struct number[MAX_OPERANDS]){a, b}, NULL);
}

/* Where an integer meets floats, as in rgb(1, 0.5, 2). */
static struct number as_type_of(const struct expr *expr, struct number number)
{
    return expr->is_float ? real(to_float(number)) : number;
}

int value_count(const struct expr *expr)
{
    int count = 1;
    for (int d = 0; d < DIMENSIONS; d++)
        count *= expr->extents[d];
    return count;
}

static struct place place_of(const struct expr *expr, int index, int frame)
{
    struct place place = {.frame = frame};
    for (int d = 0; d < DIMENSIONS; d++) {
        place.at[d] = index % expr->extents[d];
        index /= expr->extents[d];
    }
    return place;
}

static struct number look_up(const struct name *name, struct place place)
{
    const int *extents = name->reference.extents;
    int index = 0;
    for (int d = DIMENSIONS - 1; d >= 0; d--)
        index = index * extents[d] + (extents[d] == 1 ? 0 : place.at[d]);
    return name->values[place.frame][index];
}

/* Reading elsewhere */

/* NaN is far before the first pixel. */
static float within(float coordinate, float limit)
{
    return fminf(fmaxf(coordinate, -limit), limit);
}

static integer coordinate(const struct expr *expr, struct place place)
{
    struct number number = evaluate(expr, place);
    return number.is_float ? (integer)rintf(within(number.real, 0x1p30F)) : number.whole;
}

static int nearest(integer index, int count)
{
    return index < 0 ? 0 : index >= count ? count - 1 : (int)index;
}

static int mirrored(integer index, int count)
{
    int period = 2 * (count - 1);
    int phase = count == 1 ? 0 : (int)((index < 0 ? -index : index) % period);
    return phase < count ? phase : period - phase;
}

/* A name, a channel, a call and previous() keep a border. Arithmetic does not. */
const struct expr *border_of(const struct expr *image)
{
    if (image->op == NAME && image->name->definition)
        return border_of(image->name->definition);
    if (image->op == PICK_CHANNEL || image->op == CALL || image->op == PARAMETER ||
        image->op == PREVIOUS)
        return border_of(image->operands[0]);
    return image->op == BORDER ? image : NULL;
}

static struct number pixel_at(const struct expr *image, integer x, integer y, struct place place)
{
    const struct expr *border = border_of(image);
    enum border mode = border ? border->border : NEAREST;
    int width = image->extents[ACROSS], height = image->extents[DOWN];
    if (mode == FILL && (x < 0 || x >= width || y < 0 || y >= height))
        return as_type_of(image, evaluate(border->operands[1], place));
    place.at[ACROSS] = mode == MIRROR ? mirrored(x, width) : nearest(x, width);
    place.at[DOWN] = mode == MIRROR ? mirrored(y, height) : nearest(y, height);
    return evaluate(image, place);
}

static float mix(float p, float q, float share)
{
    return p + share * (q - p);
}

static float bilinear(const struct expr *expr, struct place place)
{
    float u = within(to_float(evaluate(expr->operands[1], place)), 0x1p24F);
    float v = within(to_float(evaluate(expr->operands[2], place)), 0x1p24F);
    integer x = (integer)floorf(u), y = (integer)floorf(v);
    float rows[2];
    for (int j = 0; j < 2; j++)
        rows[j] = mix(to_float(pixel_at(expr->operands[0], x, y + j, place)),
                      to_float(pixel_at(expr->operands[0], x + 1, y + j, place)), u - floorf(u));
    return mix(rows[0], rows[1], v - floorf(v));
}

static struct number filter_3x3(const struct expr *expr, struct place place)
{
    integer sorted[9] = {0}, sum = 0;
    for (int count = 0; count < 9; count++) {
        int x = place.at[ACROSS] + count % 3 - 1, y = place.at[DOWN] + count / 3 - 1, i = count;
        integer pixel = pixel_at(expr->operands[0], x, y, place).whole;
        for (; i > 0 && sorted[i - 1] > pixel; i--)
            sorted[i] = sorted[i - 1];
        sorted[i] = pixel;
        sum += pixel;
    }
    return whole(expr->op == BOX_3X3 ? sum / 9 : sorted[4]);
}

static struct number entry(const struct expr *table, integer row, integer column, int frame)
{
    struct place place = {
        {nearest(column, table->extents[ACROSS]), nearest(row, table->extents[DOWN])}, frame};
    return evaluate(table, place);
}

/* Loops */

static bool is_nan(struct number number)
{
    return number.is_float && isnan(number.real);
}

static bool beats(struct number term, struct number best, bool is_least)
{
    return !is_nan(best) && (is_nan(term) || binary(is_least ? LESS : GREATER, term, best).whole);
}

static struct number loop(const struct expr *expr, struct place place)
{
    struct variable once = {0};
    struct variable *slow = expr->variables[0];
    struct variable *fast = expr->variables[1] ? expr->variables[1] : &once;
    struct number result = {0};
    int winner = slow->first;
    for (slow->value = slow->first; slow->value <= slow->last; slow->value++) {
        for (fast->value = fast->first; fast->value <= fast->last; fast->value++) {
            struct number term = evaluate(expr->operands[0], place);
            if (slow->value == slow->first && fast->value == fast->first) {
                result = term;
            } else if (expr->op == LOOP_SUM) {
                result = binary(PLUS, result, term);
            } else if (beats(term, result, expr->op == LOOP_MIN || expr->op == LOOP_ARGMIN)) {
                result = term;
                winner = slow->value;
            }
        }
    }
    return expr->op == LOOP_ARGMIN || expr->op == LOOP_ARGMAX ? whole(winner) : result;
}

/* Whole images */

static int pixel_count(const struct expr *image)
{
    return image->extents[ACROSS] * image->extents[DOWN];
}

static struct number nth_pixel(const struct expr *image, int index, struct place place)
{
    return pixel_at(image, index % image->extents[ACROSS], index / image->extents[ACROSS], place);
}

/* The pixels have no order here, so -0 is less than 0. */
static struct number extreme_pixel(const struct expr *image, bool is_least, struct place place)
{
    struct number best = nth_pixel(image, 0, place);
    for (int i = 1; i < pixel_count(image); i++) {
        struct number pixel = nth_pixel(image, i, place);
        bool is_tie = pixel.is_float && pixel.real == best.real;
        if (is_tie ? !!signbit(pixel.real) == is_least : beats(pixel, best, is_least))
            best = pixel;
    }
    return best;
}

/* The generator sums only floats whose total a double holds exactly. */
static struct number total(const struct expr *image, bool only_counts, struct place place)
{
    integer integers = 0;
    double floats = 0;
    for (int i = 0; i < pixel_count(image); i++) {
        struct number pixel = nth_pixel(image, i, place);
        integers += only_counts ? to_float(pixel) != 0 : pixel.whole;
        floats += pixel.real;
    }
    return image->is_float && !only_counts ? real((float)floats) : whole(integers);
}

static struct number evaluate(const struct expr *expr, struct place place)
{
    const struct expr *a = expr->operands[0], *b = expr->operands[1], *c = expr->operands[2];
    switch (expr->op) {
    case CONSTANT:
        return expr->constant;
    case NAME:
        return look_up(expr->name, place);
    case VARIABLE:
        return whole(expr->variables[0]->value);
    case COLUMN:
        return whole(place.at[ACROSS]);
    case ROW:
        return whole(place.at[DOWN]);
    case WIDTH:
        return whole(a->extents[ACROSS]);
    case HEIGHT:
        return whole(a->extents[DOWN]);
    case GRID:
    case BORDER:
    case TO_TENSOR:
    case TO_IMAGE:
    case CALL:
    case PARAMETER:
        return evaluate(a, place);
    case PICK_CHANNEL:
        place.at[CHANNEL] = expr->channel;
        return evaluate(a, place);
    case JOIN_CHANNELS:
        return as_type_of(expr, evaluate(expr->operands[place.at[CHANNEL]], place));
    case PREVIOUS:
        return place.frame-- == 0 ? as_type_of(expr, whole(0)) : evaluate(a, place);
    case NEIGHBOUR:
        return pixel_at(a, place.at[ACROSS] + coordinate(b, place),
                        place.at[DOWN] + coordinate(c, place), place);
    case AT:
        return pixel_at(a, coordinate(b, place), coordinate(c, place), place);
    case SAMPLE:
        return real(bilinear(expr, place));
    case BOX_3X3:
    case MEDIAN_3X3:
        return filter_3x3(expr, place);
    case ENTRY:
        return entry(a, 0, coordinate(b, place), place.frame);
    case MATRIX_ENTRY:
        return entry(a, coordinate(b, place), coordinate(c, place), place.frame);
    case TABLE:
        expr->variables[0]->value = place.at[ACROSS];
        return evaluate(a, place);
    case LOOP_SUM:
    case LOOP_MIN:
    case LOOP_MAX:
    case LOOP_ARGMIN:
    case LOOP_ARGMAX:
        return loop(expr, place);
    case IMAGE_SUM:
    case IMAGE_COUNT:
        return total(a, expr->op == IMAGE_COUNT, place);
    case IMAGE_MEAN:
        return binary(DIVIDE, total(a, false, place), whole(pixel_count(a)));
    case IMAGE_MIN:
    case IMAGE_MAX:
        return extreme_pixel(a, expr->op == IMAGE_MIN, place);
    default: {
        struct number operands[MAX_OPERANDS] = {0};
        for (int i = 0; i < MAX_OPERANDS && expr->operands[i]; i++)
            operands[i] = evaluate(expr->operands[i], place);
        return calculate(expr->op, operands, expr->depth);
    }
    }
}

void evaluate_name(struct name *name, int frame)
{
    int count = value_count(&name->reference);
    name->values[frame] = scratch_alloc(count * sizeof(struct number));
    for (int i = 0; i < count; i++) {
        struct number number = evaluate(name->definition, place_of(&name->reference, i, frame));
        name->values[frame][i] = name->is_declared ? convert(number, name->depth) : number;
    }
}
