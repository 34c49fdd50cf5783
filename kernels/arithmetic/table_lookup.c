#include "common/depths.h"
#include "common/examples.h"
#include "op/entry.h"
#include "op/expand_tensor.h"

enum {
    INPUT,
    LUT,
    OUTPUT
};

static vx_status check(struct op_call *call)
{
    vx_status status =
        op_require_format(call, LUT, format_find(op_format(call, INPUT))->sample_type);
    return status == VX_SUCCESS ? op_require_format(call, OUTPUT, op_format(call, INPUT)) : status;
}

static struct operand look_up(struct op_call *call, struct operand value)
{
    struct operand table = op_data(call, LUT);
    struct operand offset = op_constant((int)call->args[LUT].meta.lut.offset);
    return OP_FORMULA(call, "table[value + offset]", table, value, offset);
}

static void expand(struct op_call *call)
{
    op_output(call, OUTPUT, look_up(call, op_input(call, INPUT)));
}

static vx_status check_tensor(struct op_call *call)
{
    vx_status status = op_require_format(call, LUT, op_format(call, INPUT));
    if (status == VX_SUCCESS)
        status = op_require_elements_of(call, OUTPUT, INPUT);
    return status == VX_SUCCESS ? op_require_shape(call, OUTPUT, op_shape(call, INPUT)) : status;
}

static void expand_tensor(struct op_call *call)
{
    struct tensor_cut cut = op_tensor_cut(call, op_shape(call, OUTPUT));
    for (int part = 0; part < cut.parts; part++)
        op_tensor_write(call, OUTPUT, &cut, part,
                        look_up(call, op_tensor_read(call, INPUT, &cut, part)));
}

#define ARITHMETIC                                                                     \
    "The entry at input + the table's offset; the first or the last entry where that " \
    "is outside the table. The table and the output have the input's type."

const struct op op_table_lookup = {
    .id = VX_KERNEL_TABLE_LOOKUP,
    .name = "org.khronos.openvx.table_lookup",
    .family = OP_PIXEL_ARITHMETIC,
    .summary = "Maps each pixel through a lookup table, as for a gamma curve",
    .keywords = "lut tone levels",
    .example = EXAMPLE_GREY "let gamma = table(256, i, u8(255 * pow(i / 255, 1 / 2.2)))\n"
                            "let bright = table_lookup(photo, gamma)\n"
                            "write bright bright.png\n",
    .arithmetic = ARITHMETIC,
    .params = {{IMAGE_IN("input", INTEGER_PIXELS)},
               {OBJECT_IN("lut", VX_TYPE_LUT, VX_TYPE_UINT8, VX_TYPE_INT16, VX_TYPE_UINT16)},
               {IMAGE_OUT("output", INTEGER_PIXELS)}},
    .check = check,
    .is_per_channel = true,
    .expand = expand,
};

const struct op op_tensor_table_lookup = {
    .id = VX_KERNEL_TENSOR_TABLE_LOOKUP,
    .name = "org.khronos.openvx.tensor_table_lookup",
    .family = OP_TENSOR_ARITHMETIC,
    .summary = "Maps each element through a lookup table",
    .keywords = "lut activation",
    .example = "data levels = tensor:1,{4},UINT8,0:init,{0;3;10;15}\n"
               "let squares = tensor_table_lookup(levels, table(256, i, u8(i * i)))\n"
               "write squares squares.npy\n",
    .arithmetic = ARITHMETIC " Fixed point is looked up by its raw value.",
    .params = {{TENSOR_IN("input", VX_TYPE_UINT8, VX_TYPE_INT16)},
               {OBJECT_IN("lut", VX_TYPE_LUT, VX_TYPE_UINT8, VX_TYPE_INT16)},
               {TENSOR_OUT("output", VX_TYPE_UINT8, VX_TYPE_INT16)}},
    .check = check_tensor,
    .expand = expand_tensor,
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

vx_node vxTensorTableLookupNode(vx_graph graph, vx_tensor input, vx_lut lut, vx_tensor output)
{
    return ENTRY_NODE(graph, &op_tensor_table_lookup, BY_OBJECT(input), BY_OBJECT(lut),
                      BY_OBJECT(output));
}

vx_status vxuTensorTableLookup(vx_context context, vx_tensor input, vx_lut lut, vx_tensor output)
{
    return ENTRY_IMMEDIATE(context, &op_tensor_table_lookup, BY_OBJECT(input), BY_OBJECT(lut),
                           BY_OBJECT(output));
}
