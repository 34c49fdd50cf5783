#include "base/names.h"
#include "common/examples.h"
#include "nn/nn.h"

enum {
    ROIS = INPUT + 1,
    PARAMS,
    OUTPUT
};

static vx_status check(struct op_call *call)
{
    const vx_nn_roi_pool_params_t *params = call->args[PARAMS].contents;
    if (params->pool_type != VX_NN_POOLING_MAX)
        return op_reject(call, PARAMS, VX_ERROR_NOT_SUPPORTED,
                         "has the type %s, expected NN_POOLING_MAX",
                         name_of(params->pool_type).text);

    const struct tensor_shape *input = op_shape(call, INPUT);
    const vx_size *cells = op_shape(call, OUTPUT)->dims;
    vx_size count = op_shape(call, ROIS)->dims[1], batch = input->dims[DIM_N];
    struct tensor_shape rois = {input->rank - 1, {4, count, batch, 1, 1, 1}};
    struct tensor_shape output = {
        input->rank + 1, {cells[DIM_W], cells[DIM_H], input->dims[DIM_C], count, batch, 1}};
    vx_status status = nn_require_rank(call, INPUT, 3, 4);
    if (status == VX_SUCCESS)
        status = layer_require(call, ROIS, INPUT, &rois);
    if (status == VX_SUCCESS)
        status = layer_require_declared(call, OUTPUT);
    return status == VX_SUCCESS ? layer_require(call, OUTPUT, INPUT, &output) : status;
}

static void expand(struct op_call *call)
{
    const vx_size *input = op_shape(call, INPUT)->dims, *cells = op_shape(call, OUTPUT)->dims;
    int count = (int)tensor_count(op_shape(call, OUTPUT));
    struct element_runs runs = element_runs(call, count);
    struct operand output = op_tensor_begin(call, OUTPUT);
    OP_LAUNCH(call, &cl_roi_pool, runs.shape, output, op_tensor_input(call, INPUT),
              op_tensor_input(call, ROIS), op_int(call, op_format(call, INPUT)),
              op_int(call, (int)input[DIM_W]), op_int(call, (int)input[DIM_H]),
              op_int(call, (int)input[DIM_C]), op_int(call, (int)op_shape(call, ROIS)->dims[1]),
              op_int(call, (int)cells[DIM_W]), op_int(call, (int)cells[DIM_H]), op_int(call, count),
              op_int(call, runs.length));
    op_tensor_end(call, OUTPUT, output);
}

const struct op op_roi_pooling_layer = {
    .id = VX_KERNEL_ROI_POOLING_LAYER,
    .name = NN_LAYER("roi_pooling_layer"),
    .family = OP_NETWORK_LAYERS,
    .summary = "Pools each of several boxes into a grid of one size",
    .keywords = "MaxRoiPool RoIPool",
    .example =
        EXAMPLE_PLANES "data boxes = tensor:2,{4,2},FLOAT32,0:init,{20;30;120;130;150;60;300;200}\n"
                       "data params = scalar:NN_ROI_POOL_PARAMS,{NN_POOLING_MAX}\n"
                       "data cells = tensor:4,{7,7,3,2},FLOAT32,0\n"
                       "let cells = roi_pooling_layer(planes, boxes, params)\n"
                       "write cells cells.npy\n",
    .arithmetic =
        "The rois are {4,R,N}: the left, top, right and bottom pixel of each box. They are stored "
        "integers, whatever the fixed point, or floats, which are rounded to nearest even. The output "
        "is {W,H,C,R,N}. Of n cells across a box of w pixels, cell i reaches from floor(i * w / n) to "
        "before ceil((i + 1) * w / n). It is the greatest of those pixels that are in the input, or 0 "
        "if none is. A NaN wins. For integers, a cell that begins before the input is 0 too, as "
        "Khronos's conformance suite expects.",
    .params = {{TENSOR_IN("input", NN_TYPES)},
               {TENSOR_IN("rois", NN_TYPES)},
               {SCALAR_IN("params", VX_TYPE_NN_ROI_POOL_PARAMS), .is_baked = true},
               {TENSOR_OUT("output", NN_TYPES)}},
    .check = check,
    .expand = expand,
};

vx_node vxROIPoolingLayer(vx_graph graph, vx_tensor inputs, vx_tensor rois,
                          const vx_nn_roi_pool_params_t *params, vx_size size_of_params,
                          vx_tensor outputs)
{
    return ENTRY_NODE(graph, &op_roi_pooling_layer, BY_OBJECT(inputs), BY_OBJECT(rois),
                      BY_SIZED_POINTER(VX_TYPE_NN_ROI_POOL_PARAMS, params, size_of_params),
                      BY_OBJECT(outputs));
}
