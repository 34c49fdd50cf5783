/* Networks, and the kernels that follow them. vx_ext_runvx.h includes this file. */
#ifndef VX_EXT_RUNVX_NETWORKS_H
#define VX_EXT_RUNVX_NETWORKS_H

#include <VX/vx_ext_runvx_images.h>
#include <VX/vx_khr_import_kernel.h>
#include <VX/vx_khr_nn.h>

#ifdef __cplusplus
extern "C" {
#endif

/* AMD's function for vxActivationLayer(): a * v for v < 0. */
#define VX_NN_ACTIVATION_LEAKY_RELU \
    (VX_ENUM_BASE(VX_ID_AMD, VX_ENUM_NN_ACTIVATION_FUNCTION_TYPE) + 0x9)

enum rvx_network_kernel_e {
    /* Every imported kernel has this id. None can be looked up by it. */
    RVX_KERNEL_ONNX = VX_KERNEL_BASE(RVX_ID, 0x13) + 0x0,
    RVX_KERNEL_SOFTMAX = VX_KERNEL_BASE(RVX_ID, 0x13) + 0x1,
    RVX_KERNEL_TOPK = VX_KERNEL_BASE(RVX_ID, 0x13) + 0x2,
    RVX_KERNEL_NMS = VX_KERNEL_BASE(RVX_ID, 0x13) + 0x3,
    RVX_KERNEL_CROP_AND_RESIZE = VX_KERNEL_BASE(RVX_ID, 0x13) + 0x4,
    RVX_KERNEL_DRAW_BOXES = VX_KERNEL_BASE(RVX_ID, 0x13) + 0x5,
    RVX_KERNEL_SLICE = VX_KERNEL_BASE(RVX_ID, 0x13) + 0x6,
};

/*
 * As vxImportKernelFromURL(), but the outputs are the tensors or nodes of the model that `names`
 * lists, unless there are none. What those do not need is left out, and need not be supported.
 */
VX_API_ENTRY vx_kernel VX_API_CALL rvxImportNetwork(vx_context context, const vx_char *path,
                                                    const vx_char *const names[], vx_size count);

typedef void(VX_CALLBACK *rvx_file_f)(void *user, const vx_char *path);

/*
 * Calls `visit` with the path of each other file that a model keeps weights in, once or more. It
 * opens none of them, and the model need not be one that can run.
 */
VX_API_ENTRY vx_status VX_API_CALL rvxListNetworkFiles(vx_context context, const vx_char *path,
                                                       rvx_file_f visit, void *user);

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
VX_API_ENTRY vx_node VX_API_CALL rvxTopKNode(vx_graph graph, vx_tensor input, vx_int32 k,
                                             vx_int32 axis, vx_tensor values, vx_tensor indices);
VX_API_ENTRY vx_node VX_API_CALL rvxSliceNode(vx_graph graph, vx_tensor input, vx_int32 axis,
                                              vx_int32 start, vx_int32 count, vx_tensor output);

enum rvx_box_type_e {
    RVX_TYPE_BOX = VX_TYPE_VENDOR_STRUCT_START + 0x1, /* rvx_box_t */
};

/* Something that a detector has found. */
typedef struct {
    vx_float32 left, top, right, bottom;
    vx_float32 score;
    vx_uint32 label; /* its class */
    vx_uint32 index; /* among the boxes that it was chosen from */
} rvx_box_t;

/* What the four numbers of a box are. */
enum rvx_box_format_e {
    RVX_BOX_XYXY = VX_ENUM_BASE(RVX_ID, 0x13) + 0x0,
    RVX_BOX_XYWH = VX_ENUM_BASE(RVX_ID, 0x13) + 0x1,
    RVX_BOX_CXCYWH = VX_ENUM_BASE(RVX_ID, 0x13) + 0x2,
};

/* `output` is an array of RVX_TYPE_BOX. */
VX_API_ENTRY vx_node VX_API_CALL rvxNmsNode(vx_graph graph, vx_tensor boxes, vx_tensor scores,
                                            vx_float32 overlap, vx_float32 least_score,
                                            vx_int32 most, vx_enum format, vx_array output);

/* `boxes` is an array of RVX_TYPE_BOX, VX_TYPE_RECTANGLE or RVX_TYPE_BLOB, or a tensor of {4,N}. */
VX_API_ENTRY vx_node VX_API_CALL rvxCropAndResizeNode(vx_graph graph, vx_image input,
                                                      vx_reference boxes, vx_int32 width,
                                                      vx_int32 height, vx_tensor output);
VX_API_ENTRY vx_node VX_API_CALL rvxDrawBoxesNode(vx_graph graph, vx_image input,
                                                  vx_reference boxes, vx_int32 thickness,
                                                  vx_image output);

#ifdef __cplusplus
}
#endif

#endif
