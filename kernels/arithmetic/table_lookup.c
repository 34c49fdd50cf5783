#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    LUT,
    OUTPUT
};

static bool has_bytes(const struct op_call *call)
{
    return op_format(call, INPUT) == VX_DF_IMAGE_U8;
}

static vx_status check(struct op_call *call)
{
    vx_status status =
        op_require_format(call, LUT, has_bytes(call) ? VX_TYPE_UINT8 : VX_TYPE_INT16);
    return status == VX_SUCCESS ? op_require_format(call, OUTPUT, op_format(call, INPUT)) : status;
}

static void expand(struct op_call *call)
{
    const struct meta *lut = &call->args[LUT].meta;
    struct operand table = op_data(call, LUT), pixel = op_input(call, INPUT);
    struct operand last = op_int(call, (int32_t)lut->count - 1);
    if (has_bytes(call) && lut->count == 256)
        pixel = OP_MAP(call, &cl_table_lookup_u8, table, pixel);
    else if (has_bytes(call))
        pixel = OP_MAP(call, &cl_table_lookup_short_u8, table, pixel, last);
    else
        pixel = OP_MAP(call, &cl_table_lookup_s16, table, pixel, last,
                       op_int(call, (int32_t)lut->lut.offset));
    op_output(call, OUTPUT, pixel);
}

const struct op op_table_lookup = {
    .id = VX_KERNEL_TABLE_LOOKUP,
    .name = "org.khronos.openvx.table_lookup",
    .arithmetic = "The entry at input + the table's offset; the first or the last entry where that "
                  "is outside the table. The table and the output have the input's type.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8, VX_DF_IMAGE_S16)},
               {OBJECT_IN("lut", VX_TYPE_LUT, VX_TYPE_UINT8, VX_TYPE_INT16)},
               {IMAGE_OUT("output", VX_DF_IMAGE_U8, VX_DF_IMAGE_S16)}},
    .check = check,
    .expand = expand,
};

vx_node vxTableLookupNode(vx_graph graph, vx_image input, vx_lut lut, vx_image output)
{
    return ENTRY_NODE(graph, &op_table_lookup, BY_OBJECT(input), BY_OBJECT(lut), BY_OBJECT(output));
}

vx_status vxuTableLookup(vx_context context, vx_image input, vx_lut lut, vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_table_lookup, BY_OBJECT(input), BY_OBJECT(lut),
                           BY_OBJECT(output));
}
