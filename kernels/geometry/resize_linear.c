/*
 * OPENCV_LINEAR. It is mostly one formula, which fuses with what makes its source, so that a source
 * that shrinks is computed only where it is sampled.
 */
#include "geometry/resize_linear.h"

#include <math.h>

enum part {
    PIXEL,
    FRACTION,
    FRACTION_IN_2048THS,
};

/* The numbers are the source's side, and the part of each place that is wanted. */
static void fill_places(void *row, int width, int y, const double *numbers)
{
    (void)y;
    for (int i = 0; i < width; i++) {
        double place = fmin(fmax((i + 0.5) * numbers[0] / width - 0.5, 0), numbers[0] - 1);
        double pixel = floor(place), fraction = place - pixel;
        if (numbers[1] == FRACTION)
            ((float *)row)[i] = (float)fraction;
        else
            ((int32_t *)row)[i] = (int32_t)(numbers[1] == PIXEL ? pixel : round(2048 * fraction));
    }
}

static struct operand places(struct op_call *call, int from, int to, enum part part)
{
    struct table_recipe recipe = {fill_places, {from, part}};
    return op_table(call, part == FRACTION ? LANE_F32 : LANE_S32, to, 1, recipe);
}

/* Shrinking by an odd factor lands on whole pixels. */
static bool has_fractions(int from, int to)
{
    return from % to != 0 || from / to % 2 == 0;
}

/* A CPU finds neighbouring bytes by shuffles, if they are in a plane of their own. */
static struct operand blend_pairs(struct op_call *call, struct operand source, int width,
                                  int height)
{
    struct operand u = op_x(width, height), v = op_y(width, height), plane = op_plane(call, source);
    struct operand columns = places(call, source.width, width, PIXEL);
    struct operand rows = places(call, source.height, height, PIXEL);
    struct operand i = OP_FORMULA(call, "columns[u]", columns, u),
                   j = OP_FORMULA(call, "rows[v]", rows, v);
    struct operand upper = OP_MAP(call, &cl_linear_pair, plane, i, j, op_constant(0));
    struct operand lower = OP_MAP(call, &cl_linear_pair, plane, i, j, op_constant(1));
    struct operand across = places(call, source.width, width, FRACTION_IN_2048THS);
    struct operand down = places(call, source.height, height, FRACTION_IN_2048THS);
    return OP_FORMULA(
        call, "_blend_bytes(upper & 255, upper >> 8, lower & 255, lower >> 8, across[u], down[v])",
        upper, lower, across, down, u, v);
}

struct operand resize_linear(struct op_call *call, struct operand source, int width, int height)
{
    bool is_bytes = source.lane == LANE_U8;
    bool moves_x = has_fractions(source.width, width),
         moves_y = has_fractions(source.height, height);
    int64_t samples = (int64_t)width * height << moves_x << moves_y;
    if (is_bytes && call->target->schedule == SCHEDULE_CPU && moves_x &&
        samples >= (int64_t)source.width * source.height)
        return blend_pairs(call, source, width, height);

    enum part part = is_bytes ? FRACTION_IN_2048THS : FRACTION;
    struct operand a = op_source(source), u = op_x(width, height), v = op_y(width, height);
    struct operand columns = places(call, source.width, width, PIXEL);
    struct operand rows = places(call, source.height, height, PIXEL);
    struct operand across = places(call, source.width, width, part);
    struct operand down = places(call, source.height, height, part);
    struct operand di = op_constant(moves_x), dj = op_constant(moves_y);
    return OP_FORMULA(
        call,
        "let i = columns[u] & 0x3ffff\n"
        "let j = rows[v] & 0x3ffff\n"
        "return _if(di || dj, _blend(a.at(i, j), a.at(i + di, j), a.at(i, j + dj),\n"
        "                            a.at(i + di, j + dj), di ? across[u] : 0, dj ? down[v] : 0),\n"
        "           a.at(i, j))",
        a, columns, rows, across, down, di, dj, u, v);
}
