/* What depends on nothing, such as a tone curve or a filter's weights, is worked out here. */
#include <string.h>

#include "compile/lowering.h"

enum {
    MAX_FOLDED_OPERATIONS = 1 << 23,
};

static bool is_foldable(const struct formula *formula, const struct term *grid)
{
    VEC_EACH(term, formula->terms.list) {
        if (term->op > TERM_GRID)
            return false;
    }
    return (int64_t)grid->width * grid->height * formula->terms.list.count <= MAX_FOLDED_OPERATIONS;
}

static int add_constant(struct ir *ir, const struct formula *formula, const struct term *grid)
{
    int index = ir_add_scratch_plane(ir, term_lane(grid), grid->width, grid->height);
    if (ir->failed)
        return index;
    const struct ir_plane *plane = &ir->planes.at[index];
    int64_t *values = calloc(formula->terms.list.count, sizeof *values);
    char *bytes = calloc(1, ir->buffers.at[plane->buffer].size);
    ir->bindings.at[plane->buffer].contents = bytes;
    ir->failed = !values || !bytes;

    size_t size = lane_size(plane->lane);
    for (int y = 0; y < plane->height && !ir->failed; y++) {
        for (int x = 0; x < plane->width; x++) {
            int64_t value = formula_compute(formula, x, y, values); /* its low bytes come first */
            memcpy(bytes + plane->offset + (size_t)y * plane->stride + x * size, &value, size);
        }
    }
    free(values);
    return index;
}

int fold_grid(struct lowering *lowering, term_id grid)
{
    struct terms *terms = &lowering->terms;
    if (term_at(terms, grid)->reads)
        return -1;
    struct formula *formula = formula_extract(terms, &grid, 1);
    int plane = formula && is_foldable(formula, term_at(terms, grid))
                    ? add_constant(&lowering->compiler->ir, formula, term_at(terms, grid))
                    : -1;
    formula_free(formula);
    return plane;
}

void fill_tables(struct compiler *compiler)
{
    struct ir *ir = &compiler->ir;
    VEC_EACH(plane, ir->planes) {
        const struct ir_buffer *buffer = &ir->buffers.at[plane->buffer];
        if (!buffer->recipe.fill_row || ir->bindings.at[plane->buffer].contents)
            continue;
        char *bytes = ir->bindings.at[plane->buffer].contents = calloc(1, buffer->size);
        ir->failed |= !bytes;
        for (int y = 0; bytes && y < plane->height; y++)
            buffer->recipe.fill_row(bytes + plane->offset + (size_t)y * plane->stride, plane->width,
                                    y, buffer->recipe.numbers);
    }
}
