#include <math.h>
#include <sys/param.h>

#include "harness/operation.h"

struct tiles {
    int columns, rows, width, height, levels;
    int64_t *tables;
};

static int64_t *table_of(const struct tiles *tiles, int i, int j)
{
    i = MAX(0, MIN(i, tiles->columns - 1));
    j = MAX(0, MIN(j, tiles->rows - 1));
    return tiles->tables + (size_t)(j * tiles->columns + i) * tiles->levels;
}

static void make_table(const struct call *call, const struct tiles *tiles, int i, int j)
{
    struct call mirror = *call;
    mirror.border = RVX_BORDER_MIRROR;
    int64_t *table = table_of(tiles, i, j), area = (int64_t)tiles->width * tiles->height;
    for (int y = j * tiles->height; y < (j + 1) * tiles->height; y++)
        for (int x = i * tiles->width; x < (i + 1) * tiles->width; x++)
            table[bordered(&mirror, call->args[0], x, y)]++;

    double clip = call->args[2] ? element(call->args[2], 0) : 2;
    int64_t limit = MAX(1, (int64_t)(clip * (double)area / tiles->levels)), excess = 0, sum = 0;
    for (int level = 0; level < tiles->levels && clip > 0; level++) {
        excess += MAX(table[level] - limit, 0);
        table[level] = MIN(table[level], limit);
    }
    for (int64_t k = 0, rest = excess % tiles->levels; k < rest; k++)
        table[k * (tiles->levels / rest)]++;
    for (int level = 0; level < tiles->levels; level++) {
        sum += table[level] + excess / tiles->levels;
        table[level] = lrintf((float)sum * ((float)(tiles->levels - 1) / (float)area));
    }
}

static float blend(float a, float b, float place)
{
    float part = place - floorf(place);
    return a * (1 - part) + b * part;
}

static float blend_across(const struct tiles *tiles, float u, int j, int64_t level)
{
    int i = (int)floorf(u);
    return blend((float)table_of(tiles, i, j)[level], (float)table_of(tiles, i + 1, j)[level], u);
}

static void clahe(struct call *call)
{
    const struct value *input = call->args[0];
    struct tiles tiles = {.columns = call->args[3] ? (int)integer_arg(call, 3) : 8,
                          .rows = call->args[4] ? (int)integer_arg(call, 4) : 8,
                          .levels = (int)highest(input->format) + 1};
    bool is_uneven = input->width % tiles.columns != 0 || input->height % tiles.rows != 0;
    tiles.width = input->width / tiles.columns + is_uneven;
    tiles.height = input->height / tiles.rows + is_uneven;
    tiles.tables = calloc((size_t)tiles.columns * tiles.rows * tiles.levels, sizeof *tiles.tables);
    for (int j = 0; j < tiles.rows; j++)
        for (int i = 0; i < tiles.columns; i++)
            make_table(call, &tiles, i, j);

    for (int y = 0; y < input->height; y++) {
        for (int x = 0; x < input->width; x++) {
            float u = (float)x * (1 / (float)tiles.width) - 0.5F;
            float v = (float)y * (1 / (float)tiles.height) - 0.5F;
            float upper = blend_across(&tiles, u, (int)floorf(v), pixel(input, x, y));
            float lower = blend_across(&tiles, u, (int)floorf(v) + 1, pixel(input, x, y));
            set_pixel(call->args[1], x, y, nearest_pixel(input, blend(upper, lower, v)));
        }
    }
    free(tiles.tables);
}

#define BYTES_IN_OUT IMAGE_IN(U8), IMAGE_OUT(U8)

static const struct op_case cases[] = {
    {.args = {BYTES_IN_OUT, FIXED(F32, 3.5), INT(3), INT(2)}, BRIEF},
    {.args = {BYTES_IN_OUT, FIXED(F32, 40), INT(2), INT(3)}, BRIEF},
    {.args = {IMAGE_IN(U16), IMAGE_OUT(U16), FIXED(F32, 2), INT(2), INT(2)}, 0, 67, 45, BRIEF},
    {.args = {IMAGE_IN(U16), IMAGE_OUT(U16), FIXED(F32, 900), INT(3), INT(1)}, 0, 99, 31, BRIEF},
    {.args = {BYTES_IN_OUT, ABSENT, ABSENT, ABSENT}, .width = 320, .height = 240, BRIEF},
    /* More tiles than work-groups. */
    {.args = {BYTES_IN_OUT, FIXED(F32, 0), INT(128), INT(3)}, .width = 300, .height = 21, BRIEF},
};

OPERATION(clahe, cases, .kernel = RVX_KERNEL_CLAHE, .reference = clahe)
