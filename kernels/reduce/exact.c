/*
 * A term is cut into limbs of 32 bits, and each limb is summed along the axis by itself. An axis
 * has fewer than 2^31 elements, so no such sum overflows. Carries are made once, at the end.
 */
#include "reduce/exact.h"

#include "reduce/fold.h"

enum {
    MAX_LIMBS = 4
};

static void sum_limbs(struct op_call *call, int operation, int count, const struct axis *source,
                      int shift, int divisor, int param)
{
    struct axis sums[MAX_LIMBS];
    for (int limb = 0; limb < MAX_LIMBS; limb++) {
        struct fold fold = {.operation = operation, .limb = limb};
        sums[limb] = limb < count ? fold_axis(call, fold, source) : sums[0];
    }
    struct operand output = op_tensor_begin(call, param);
    OP_LAUNCH(call, &cl_reduce_join_limbs, axis_item_each(sums), op_read_only(sums[0].plane),
              op_read_only(sums[1].plane), op_read_only(sums[2].plane), op_read_only(sums[3].plane),
              op_int(call, count), op_int(call, shift), op_int(call, divisor), output,
              op_int(call, op_format(call, param)));
    op_tensor_end(call, param, output);
}

void exact_sum(struct op_call *call, const struct axis *source, int shift, int divisor, int param)
{
    sum_limbs(call, FOLD_LIMBS, 2, source, shift, divisor, param);
}

void exact_squares(struct op_call *call, const struct axis *source, int shift, int param)
{
    int count = source->type == VX_TYPE_INT64 ? MAX_LIMBS : 2;
    sum_limbs(call, FOLD_SQUARE_LIMBS, count, source, shift, 1, param);
}

void exact_product(struct op_call *call, const struct axis *source, int param)
{
    struct axis products = fold_axis(call, (struct fold){.operation = FOLD_PRODUCT}, source);
    struct axis sizes = fold_axis(call, (struct fold){.operation = FOLD_PRODUCT_SIZE}, source);
    struct operand output = op_tensor_begin(call, param);
    OP_LAUNCH(call, &cl_reduce_least_product, axis_item_each(&products),
              op_read_only(products.plane), op_read_only(sizes.plane), output);
    op_tensor_end(call, param, output);
}
