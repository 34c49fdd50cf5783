#include "geometry/sample.h"
#include "op/entry.h"

enum {
    INPUT,
    TABLE,
    INTERPOLATION,
    OUTPUT
};

static vx_status check(struct op_call *call)
{
    const struct meta *input = &call->args[INPUT].meta, *table = &call->args[TABLE].meta;
    if (table->remap.source_width != input->width || table->remap.source_height != input->height)
        return op_reject(call, TABLE, VX_ERROR_INVALID_DIMENSION,
                         "has a source of %ux%u, expected %ux%u", table->remap.source_width,
                         table->remap.source_height, input->width, input->height);

    vx_status status = check_gatherable(call, INPUT);
    return status == VX_SUCCESS ? op_require_size(call, OUTPUT, table->width, table->height)
                                : status;
}

static void expand(struct op_call *call)
{
    struct operand pairs = op_load(call, op_data(call, TABLE));
    struct positions at = {.x = op_decimate(call, pairs, 2, 1, 0, 0),
                           .y = op_decimate(call, pairs, 2, 1, 1, 0)};
    op_output(call, OUTPUT, sample_warped(call, INPUT, at, op_baked_int(call, INTERPOLATION)));
}

const struct op op_remap = {
    .id = VX_KERNEL_REMAP,
    .name = "org.khronos.openvx.remap",
    .arithmetic =
        "For a coordinate c, NEAREST_NEIGHBOR takes pixel floor(c + 0.5). BILINEAR rounds c to "
        "floor(256 c + 256.5) - 256 steps of 1/256 pixel, blends four pixels exactly and rounds "
        "half up. Both sums are floats, and NaN lies before the first pixel. Outside the image an "
        "UNDEFINED border is 0; a CONSTANT border begins at the edge of the input's valid region.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8)},
               {OBJECT_IN("table", VX_TYPE_REMAP, 0)},
               {SAMPLING_IN("interpolation")},
               {IMAGE_OUT("output", VX_DF_IMAGE_U8), .has_own_size = true}},
    .check = check,
    .refuses_mirror = true,
    .expand = expand,
};

vx_node vxRemapNode(vx_graph graph, vx_image input, vx_remap table, vx_enum policy, vx_image output)
{
    return ENTRY_NODE(graph, &op_remap, BY_OBJECT(input), BY_OBJECT(table),
                      BY_VALUE(VX_TYPE_ENUM, policy), BY_OBJECT(output));
}

vx_status vxuRemap(vx_context context, vx_image input, vx_remap table, vx_enum policy,
                   vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_remap, BY_OBJECT(input), BY_OBJECT(table),
                           BY_VALUE(VX_TYPE_ENUM, policy), BY_OBJECT(output));
}
