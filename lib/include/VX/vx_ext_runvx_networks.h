/* Networks, and the kernels that follow them. vx_ext_runvx.h includes this file. */
#ifndef VX_EXT_RUNVX_NETWORKS_H
#define VX_EXT_RUNVX_NETWORKS_H

#include <VX/vx_ext_runvx_images.h>
#include <VX/vx_khr_import_kernel.h>

#ifdef __cplusplus
extern "C" {
#endif

enum rvx_network_kernel_e {
    /* Every imported kernel has this id. None can be looked up by it. */
    RVX_KERNEL_ONNX = VX_KERNEL_BASE(RVX_ID, 0x13) + 0x0,
    RVX_KERNEL_SOFTMAX = VX_KERNEL_BASE(RVX_ID, 0x13) + 0x1,
    RVX_KERNEL_TOPK = VX_KERNEL_BASE(RVX_ID, 0x13) + 0x2,
    RVX_KERNEL_NMS = VX_KERNEL_BASE(RVX_ID, 0x13) + 0x3,
    RVX_KERNEL_CROP_AND_RESIZE = VX_KERNEL_BASE(RVX_ID, 0x13) + 0x4,
    RVX_KERNEL_DRAW_BOXES = VX_KERNEL_BASE(RVX_ID, 0x13) + 0x5,
};

/*
 * As vxImportKernelFromURL(), but the outputs are the tensors or nodes of the model that `names`
 * lists, unless there are none. What those do not need is left out, and need not be supported.
 */
VX_API_ENTRY vx_kernel VX_API_CALL rvxImportNetwork(vx_context context, const vx_char *path,
                                                    const vx_char *const names[], vx_size count);

/* The files that an imported kernel was read from: one for each index from 0, and then NULL. */
VX_API_ENTRY const vx_char *VX_API_CALL rvxGetNetworkFile(vx_kernel kernel, vx_size index);

/* Strings and tensors are borrowed from the node, until its graph is next verified or run. */
typedef struct {
    const vx_char *name;
    const vx_char *operator_name;
    vx_perf_t performance;
    vx_size output_count;
    /* Virtual, and so in reach only under RVX_CONTEXT_KEEP_VIRTUALS. */
    const vx_tensor *outputs;
    const vx_char *const *output_names;
} rvx_layer_info_t;

/*
 * The node of an imported kernel, once it is verified, has a layer for each index from 0 until the
 * status is not VX_SUCCESS. Those are the model's nodes that do not give constants, in order.
 */
VX_API_ENTRY vx_status VX_API_CALL rvxDescribeLayer(vx_node node, vx_size index,
                                                    rvx_layer_info_t *info);

/* `runvx kernels NAME` gives the shapes and the arithmetic of these. Axis 0 is the fastest. */

VX_API_ENTRY vx_node VX_API_CALL rvxSoftmaxNode(vx_graph graph, vx_tensor input, vx_int32 axis,
                                                vx_tensor output);

#ifdef __cplusplus
}
#endif

#endif
