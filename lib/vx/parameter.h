/* The handle that names one parameter of a kernel or a node. */
#pragma once

#include "vx/node.h"

struct _vx_parameter {
    struct _vx_reference reference;
    vx_kernel kernel; /* held */
    vx_node node;     /* held; NULL for a kernel's own parameter */
    int index;
};

static inline vx_enum parameter_state(const struct op_param *param)
{
    return param->is_optional ? VX_PARAMETER_STATE_OPTIONAL : VX_PARAMETER_STATE_REQUIRED;
}

/* Whether the node can be given this argument. Logs if not. */
vx_status node_check_value(vx_node node, int index, vx_reference value);

/* Logs that the graph has no such parameter, and returns the status for that. */
vx_status graph_refuse_index(vx_graph graph, vx_uint32 index);

/* Leaves a graph that is being edited, or is ending, with no parameters. */
void graph_drop_parameters(vx_graph graph);
