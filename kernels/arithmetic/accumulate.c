/* Two of the legacy accumulate kernels. The third is in weighted_average.c. */
#include <VX/vx_compatibility.h>

#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    ACCUM
};

enum {
    SQUARE_SHIFT = 1,
    SQUARE_ACCUM
};

static void expand(struct op_call *call)
{
    struct operand input = op_input(call, INPUT), accum = op_input(call, ACCUM);
    op_output(call, ACCUM, OP_FORMULA(call, "s16(accum + input)", input, accum));
}

static vx_status check_square(struct op_call *call)
{
    vx_uint32 shift = op_baked_int(call, SQUARE_SHIFT);
    if (shift <= 15)
        return VX_SUCCESS;
    return op_reject(call, SQUARE_SHIFT, VX_ERROR_INVALID_VALUE, "is %u, expected 0 to 15", shift);
}

static void expand_square(struct op_call *call)
{
    struct operand shift = op_int(call, (int32_t)op_baked_int(call, SQUARE_SHIFT));
    struct operand input = op_input(call, INPUT), accum = op_input(call, SQUARE_ACCUM);
    op_output(
        call, SQUARE_ACCUM,
        OP_FORMULA(call, "s16(accum + (input * input >> (shift & 15)))", input, accum, shift));
}

const struct op op_accumulate = {
    .id = VX_KERNEL_ACCUMULATE,
    .name = "org.khronos.openvx.accumulate",
    .arithmetic = "accum becomes accum + input, saturated.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8)}, {IMAGE_IN_PLACE("accum", VX_DF_IMAGE_S16)}},
    .expand = expand,
};

const struct op op_accumulate_square = {
    .id = VX_KERNEL_ACCUMULATE_SQUARE,
    .name = "org.khronos.openvx.accumulate_square",
    .arithmetic = "accum becomes accum + (input * input >> shift), saturated. The shift is from 0 "
                  "to 15.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8)},
               {SCALAR_IN("shift", VX_TYPE_UINT32), .is_baked = true},
               {IMAGE_IN_PLACE("accum", VX_DF_IMAGE_S16)}},
    .check = check_square,
    .expand = expand_square,
};

vx_node vxAccumulateImageNode(vx_graph graph, vx_image input, vx_image accum)
{
    return ENTRY_NODE(graph, &op_accumulate, BY_OBJECT(input), BY_OBJECT(accum));
}

vx_status vxuAccumulateImage(vx_context context, vx_image input, vx_image accum)
{
    return ENTRY_IMMEDIATE(context, &op_accumulate, BY_OBJECT(input), BY_OBJECT(accum));
}

vx_node vxAccumulateSquareImageNode(vx_graph graph, vx_image input, vx_scalar shift, vx_image accum)
{
    return ENTRY_NODE(graph, &op_accumulate_square, BY_OBJECT(input), BY_OBJECT(shift),
                      BY_OBJECT(accum));
}

vx_status vxuAccumulateSquareImage(vx_context context, vx_image input, vx_scalar shift,
                                   vx_image accum)
{
    return ENTRY_IMMEDIATE(context, &op_accumulate_square, BY_OBJECT(input), BY_OBJECT(shift),
                           BY_OBJECT(accum));
}
