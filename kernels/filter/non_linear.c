#include "filter/non_linear.h"

#include "base/arith.h"
#include "op/check.h"
#include "op/entry.h"
#include "op/expand.h"

enum {
    FUNCTION,
    INPUT,
    MASK,
    OUTPUT
};

/* The cells that are not zero, as masked_rank() takes them, and how far the matrix reaches. */
struct mask {
    int words[MASK_SIDE / MASK_ROWS_PER_WORD];
    int count;
    int left, top, right, bottom;
};

static struct mask read_mask(const struct op_arg *matrix)
{
    int columns = matrix->meta.width, rows = matrix->meta.height;
    struct mask mask = {.left = matrix->meta.matrix.origin.x, .top = matrix->meta.matrix.origin.y};
    mask.right = columns - 1 - mask.left;
    mask.bottom = rows - 1 - mask.top;

    const vx_uint8 *cell = matrix->contents;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++, cell++) {
            mask.words[y / MASK_ROWS_PER_WORD] |= (*cell != 0)
                                                  << (y % MASK_ROWS_PER_WORD * MASK_SIDE + x);
            mask.count += *cell != 0;
        }
    }
    return mask;
}

static void shrink_valid(vx_rectangle_t *valid, struct mask mask)
{
    *valid = rectangle_clip(*valid, (int64_t)valid->start_x + mask.left,
                            (int64_t)valid->start_y + mask.top, (int64_t)valid->end_x - mask.right,
                            (int64_t)valid->end_y - mask.bottom);
}

static vx_status check(struct op_call *call)
{
    const struct meta *matrix = &call->args[MASK].meta;
    if (matrix->width > MASK_SIDE || matrix->height > MASK_SIDE)
        return op_reject(call, MASK, VX_ERROR_INVALID_DIMENSION, "is %ux%u, expected at most %dx%d",
                         matrix->width, matrix->height, MASK_SIDE, MASK_SIDE);
    vx_coordinates2d_t origin = matrix->matrix.origin;
    if (origin.x >= matrix->width || origin.y >= matrix->height)
        return op_reject(call, MASK, VX_ERROR_INVALID_VALUE,
                         "has its origin at (%u, %u), expected one of its %ux%u cells", origin.x,
                         origin.y, matrix->width, matrix->height);

    if (call->border.mode == VX_BORDER_UNDEFINED)
        shrink_valid(&call->args[OUTPUT].meta.image.valid, read_mask(&call->args[MASK]));
    return op_require_one_format(call);
}

static int rank_of(vx_enum function, int count)
{
    if (function == VX_NONLINEAR_FILTER_MEDIAN)
        return count / 2;
    return function == VX_NONLINEAR_FILTER_MIN ? 0 : count - 1;
}

static void expand(struct op_call *call)
{
    struct mask mask = read_mask(&call->args[MASK]);
    struct operand pixels = op_input(call, INPUT);
    if (mask.count > 0) {
        int radius_x = max_of(mask.left, mask.right), radius_y = max_of(mask.top, mask.bottom);
        int pitch = 2 * radius_x + 1, first = (radius_y - mask.top) * pitch + radius_x - mask.left;
        pixels =
            OP_MAP(call, &cl_masked_rank, op_window(call, pixels, pitch, 2 * radius_y + 1),
                   op_constant(first), op_constant(pitch), op_constant(mask.words[0]),
                   op_constant(mask.words[1]), op_constant(mask.words[2]), op_constant(mask.count),
                   op_constant(rank_of(op_baked_int(call, FUNCTION), mask.count)));
    }
    op_output(call, OUTPUT, pixels);
}

const struct op op_non_linear_filter = {
    .id = VX_KERNEL_NON_LINEAR_FILTER,
    .name = "org.khronos.openvx.non_linear_filter",
    .arithmetic = "The least, the greatest or the median of the pixels under the mask's cells that "
                  "are not zero; of an even number, the greater of the middle two. A mask is at "
                  "most 9x9, and one of all zeros copies the input.",
    .params = {{CHOICE_IN("function", VX_TYPE_ENUM, VX_NONLINEAR_FILTER_MEDIAN,
                          VX_NONLINEAR_FILTER_MIN, VX_NONLINEAR_FILTER_MAX)},
               {IMAGE_IN("input", VX_DF_IMAGE_U8, VX_DF_IMAGE_U1)},
               {OBJECT_IN("mask", VX_TYPE_MATRIX, VX_TYPE_UINT8), .is_baked = true},
               {IMAGE_OUT("output", VX_DF_IMAGE_U8, VX_DF_IMAGE_U1)}},
    .check = check,
    .expand = expand,
};

vx_node vxNonLinearFilterNode(vx_graph graph, vx_enum function, vx_image input, vx_matrix mask,
                              vx_image output)
{
    return ENTRY_NODE(graph, &op_non_linear_filter, BY_VALUE(VX_TYPE_ENUM, function),
                      BY_OBJECT(input), BY_OBJECT(mask), BY_OBJECT(output));
}

vx_status vxuNonLinearFilter(vx_context context, vx_enum function, vx_image input, vx_matrix mask,
                             vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_non_linear_filter, BY_VALUE(VX_TYPE_ENUM, function),
                           BY_OBJECT(input), BY_OBJECT(mask), BY_OBJECT(output));
}
