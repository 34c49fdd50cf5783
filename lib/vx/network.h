/*
 * Imported kernels, and their nodes. The graph sees one node, so that ordering, delays and graph
 * parameters need know nothing of networks. In the IR, each layer is a node of its own after it.
 */
#pragma once

#include "cl/device.h"
#include "onnx/onnx.h"
#include "vx/node.h"

struct network_kernel {
    struct onnx_model *model;
    struct op_param params[ONNX_MAX_PORTS];
    int input_count;
};

/* network_kernel.c */

/* Accepts NULL. */
void network_kernel_free(struct network_kernel *network);

/* As reference_report() or node_report(). An entry of the log is short, so a list takes several. */
vx_status network_report(void *context_or_node, struct diag *diag);

/* As far as the model declares it. */
void network_describe_parameter(vx_kernel kernel, int index, struct meta *meta);

/* network_node.c. Faults are logged against the node. */

/* As device_node_lower(), for one replica. With no `ir`, it only checks. */
vx_status network_node_lower(vx_node node, int replica, struct ir *ir, const struct target *target);

/* Works out the constants of a node that has been lowered, unless that is done. */
vx_status network_node_prepare(vx_node node, struct device *device, const struct target *target);

/* A copy has the same constants, and the same tensors for its layers. */
void network_node_share(vx_node copy, vx_node original);

void network_node_free(vx_node node);
