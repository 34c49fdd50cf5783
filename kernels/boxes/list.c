#include "boxes/list.h"

#include "base/names.h"
#include "boxes/list_kinds.h"

enum {
    EDGES = 4
};

static enum list_kind kind_of(const struct meta *meta)
{
    if (meta->type == VX_TYPE_TENSOR)
        return meta->format == VX_TYPE_FLOAT32 ? LIST_OF_EDGES : NO_LIST;
    if (meta->type != VX_TYPE_ARRAY)
        return NO_LIST;
    return meta->format == RVX_TYPE_BOX        ? LIST_OF_BOXES
           : meta->format == VX_TYPE_RECTANGLE ? LIST_OF_RECTANGLES
           : meta->format == RVX_TYPE_BLOB     ? LIST_OF_BLOBS
                                               : NO_LIST;
}

vx_status box_list_check(struct op_call *call, int param)
{
    const struct meta *meta = &call->args[param].meta;
    if (kind_of(meta) == NO_LIST)
        return op_reject(call, param, VX_ERROR_INVALID_TYPE,
                         "is of type %s (%s), expected an array of BOX, RECTANGLE or BLOB, or a "
                         "tensor of FLOAT32",
                         name_of(meta->type).text, name_of(meta->format).text);
    if (meta->type == VX_TYPE_TENSOR && meta->tensor.shape.dims[0] != EDGES)
        return op_reject(call, param, VX_ERROR_INVALID_DIMENSION, "is %s, expected {4,N}",
                         tensor_shape_text(&meta->tensor.shape).text);
    return VX_SUCCESS;
}

int box_list_room(const struct op_call *call, int param)
{
    const struct meta *meta = &call->args[param].meta;
    return meta->type == VX_TYPE_ARRAY ? (int)meta->count
                                       : (int)(tensor_count(&meta->tensor.shape) / EDGES);
}

struct box_list box_list_read(struct op_call *call, int param)
{
    enum list_kind kind = kind_of(&call->args[param].meta);
    struct operand plane =
        kind == LIST_OF_EDGES ? op_tensor_input(call, param) : op_data(call, param);
    return (struct box_list){plane, op_int(call, kind), op_int(call, box_list_room(call, param))};
}
