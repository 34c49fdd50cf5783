#include "op/entry.h"
#include "op/expand.h"

enum {
    GRAD_X,
    GRAD_Y,
    ORIENTATION
};

static void expand(struct op_call *call)
{
    op_output(call, ORIENTATION,
              OP_MAP(call, &cl_phase, op_input(call, GRAD_X), op_input(call, GRAD_Y)));
}

const struct op op_phase = {
    .id = VX_KERNEL_PHASE,
    .name = "org.khronos.openvx.phase",
    .arithmetic =
        "atan2(grad_y, grad_x) in 256ths of a turn, modulo 256; 0 if both are 0. In floats, with t "
        "the smaller magnitude over the larger and s = t * t, the angle from the nearer axis is "
        "t * (40.7117 + s * (-13.0861 + s * (5.9598 + s * -1.5887))) + 0.5, rounded down. The "
        "result is within 0.504 of the true angle.",
    .params = {{IMAGE_IN("grad_x", VX_DF_IMAGE_S16)},
               {IMAGE_IN("grad_y", VX_DF_IMAGE_S16)},
               {IMAGE_OUT("orientation", VX_DF_IMAGE_U8)}},
    .expand = expand,
};

vx_node vxPhaseNode(vx_graph graph, vx_image grad_x, vx_image grad_y, vx_image orientation)
{
    return ENTRY_NODE(graph, &op_phase, BY_OBJECT(grad_x), BY_OBJECT(grad_y),
                      BY_OBJECT(orientation));
}

vx_status vxuPhase(vx_context context, vx_image grad_x, vx_image grad_y, vx_image orientation)
{
    return ENTRY_IMMEDIATE(context, &op_phase, BY_OBJECT(grad_x), BY_OBJECT(grad_y),
                           BY_OBJECT(orientation));
}
