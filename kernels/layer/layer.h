/* What AMD's tensor kernels share. They name axes as ONNX does: 0 is the slowest dimension. */
#pragma once

#include <VX/vx_ext_runvx.h>

#include "base/arith.h"
#include "op/expand_tensor.h"

#define AMD_LAYER(name) "com.amd.nn_extension." name
#define ONNX_AXES       "Axes count as in ONNX: 0 is the slowest dimension and -1 the fastest."

/* Of a {W,H,C,N} tensor. */
enum {
    DIM_W,
    DIM_H,
    DIM_C,
    DIM_N
};

/* The dimension of the channels: as in {W,H,C,N}, or in {C,N}. */
static inline int layer_channels(const struct tensor_shape *shape)
{
    return shape->rank > DIM_C ? DIM_C : 0;
}

/* For `check`: the tensor `param` has this shape, and the elements of the tensor `model`. */
static inline vx_status layer_require(struct op_call *call, int param, int model,
                                      const struct tensor_shape *shape)
{
    vx_status status = op_require_shape(call, param, shape);
    return status == VX_SUCCESS ? op_require_elements_of(call, param, model) : status;
}

/* For `check`: rejects an output whose shape is open, where the shape says what to do. */
static inline vx_status layer_require_declared(struct op_call *call, int param)
{
    if (tensor_count(op_shape(call, param)) > 0)
        return VX_SUCCESS;
    return op_reject(call, param, VX_ERROR_INVALID_DIMENSION,
                     "has no shape, and none can be inferred; declare one");
}

/* For a whole kernel in which each work-item makes `length` consecutive elements of `count`. */
struct element_runs {
    struct launch_shape shape;
    int length;
};

static inline struct element_runs element_runs(const struct op_call *call, int count)
{
    if (call->target->schedule == SCHEDULE_GPU)
        return (struct element_runs){{.items = {count}}, 1};
    return (struct element_runs){{.groups = {(int)divide_up(count, TENSOR_ROW)}, .group_size = {1}},
                                 TENSOR_ROW};
}
