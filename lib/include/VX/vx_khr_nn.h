/* The OpenVX Neural Network extension. `runvx kernels NAME` gives each layer's arithmetic. */
#ifndef VX_KHR_NN_H
#define VX_KHR_NN_H

#include <VX/vx.h>

#define OPENVX_KHR_NN "vx_khr_nn"

#ifdef __cplusplus
extern "C" {
#endif

#define VX_LIBRARY_KHR_NN_EXTENSION (0x1)

/* Number 4 is the normalization layer of vx_compatibility.h. */
enum vx_kernel_nn_ext_e {
    VX_KERNEL_CONVOLUTION_LAYER = VX_KERNEL_BASE(VX_ID_KHRONOS, VX_LIBRARY_KHR_NN_EXTENSION),
    VX_KERNEL_FULLY_CONNECTED_LAYER,
    VX_KERNEL_POOLING_LAYER,
    VX_KERNEL_SOFTMAX_LAYER,
    VX_KERNEL_ACTIVATION_LAYER = VX_KERNEL_CONVOLUTION_LAYER + 0x5,
    VX_KERNEL_ROI_POOLING_LAYER,
    VX_KERNEL_DECONVOLUTION_LAYER,
    VX_KERNEL_LOCAL_RESPONSE_NORMALIZATION_LAYER,
};

enum vx_nn_enum_e {
    VX_ENUM_NN_ROUNDING_TYPE = 0x1A,
    VX_ENUM_NN_POOLING_TYPE,
    VX_ENUM_NN_NORMALIZATION_TYPE,
    VX_ENUM_NN_ACTIVATION_FUNCTION_TYPE,
};

/* Whether a last window that reaches beyond the padded input is left out or kept. */
enum vx_nn_rounding_type_e {
    VX_NN_DS_SIZE_ROUNDING_FLOOR = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_NN_ROUNDING_TYPE),
    VX_NN_DS_SIZE_ROUNDING_CEILING,
};

enum vx_nn_pooling_type_e {
    VX_NN_POOLING_MAX = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_NN_POOLING_TYPE),
    VX_NN_POOLING_AVG,
};

enum vx_nn_norm_type_e {
    VX_NN_NORMALIZATION_SAME_MAP = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_NN_NORMALIZATION_TYPE),
    VX_NN_NORMALIZATION_ACROSS_MAPS,
};

enum vx_nn_activation_function_e {
    VX_NN_ACTIVATION_LOGISTIC = VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_NN_ACTIVATION_FUNCTION_TYPE),
    VX_NN_ACTIVATION_HYPERBOLIC_TAN,
    VX_NN_ACTIVATION_RELU,
    VX_NN_ACTIVATION_BRELU,
    VX_NN_ACTIVATION_SOFTRELU,
    VX_NN_ACTIVATION_ABS,
    VX_NN_ACTIVATION_SQUARE,
    VX_NN_ACTIVATION_SQRT,
    VX_NN_ACTIVATION_LINEAR,
};

enum vx_nn_type_e {
    VX_TYPE_NN_CONVOLUTION_PARAMS = 0x025,
    VX_TYPE_NN_DECONVOLUTION_PARAMS,
    VX_TYPE_NN_ROI_POOL_PARAMS,
};

typedef struct _vx_nn_convolution_params_t {
    vx_size padding_x, padding_y; /* zeros on each side of the input */
    vx_enum overflow_policy;
    vx_enum rounding_policy;
    vx_enum down_scale_size_rounding;
    vx_size dilation_x, dilation_y; /* pixels that are skipped between two taps */
} vx_nn_convolution_params_t;

typedef struct _vx_nn_deconvolution_params_t {
    vx_size padding_x, padding_y; /* pixels that are taken off each side of the output */
    vx_enum overflow_policy;
    vx_enum rounding_policy;
    vx_size a_x, a_y; /* pixels that are added at its end */
} vx_nn_deconvolution_params_t;

typedef struct _vx_nn_roi_pool_params_t {
    vx_enum pool_type;
} vx_nn_roi_pool_params_t;

/* Tensors are {W,H,C} or {W,H,C,N}. Strides follow from the sizes. `biases` may be NULL. */

VX_API_ENTRY vx_node VX_API_CALL vxConvolutionLayer(vx_graph graph, vx_tensor inputs,
                                                    vx_tensor weights, vx_tensor biases,
                                                    const vx_nn_convolution_params_t *params,
                                                    vx_size size_of_params, vx_tensor outputs);
VX_API_ENTRY vx_node VX_API_CALL vxDeconvolutionLayer(vx_graph graph, vx_tensor inputs,
                                                      vx_tensor weights, vx_tensor biases,
                                                      const vx_nn_deconvolution_params_t *params,
                                                      vx_size size_of_params, vx_tensor outputs);
VX_API_ENTRY vx_node VX_API_CALL vxFullyConnectedLayer(vx_graph graph, vx_tensor inputs,
                                                       vx_tensor weights, vx_tensor biases,
                                                       vx_enum overflow_policy,
                                                       vx_enum rounding_policy, vx_tensor outputs);
VX_API_ENTRY vx_node VX_API_CALL vxPoolingLayer(vx_graph graph, vx_tensor inputs, vx_enum type,
                                                vx_size size_x, vx_size size_y, vx_size padding_x,
                                                vx_size padding_y, vx_enum rounding,
                                                vx_tensor outputs);
VX_API_ENTRY vx_node VX_API_CALL vxROIPoolingLayer(vx_graph graph, vx_tensor inputs, vx_tensor rois,
                                                   const vx_nn_roi_pool_params_t *params,
                                                   vx_size size_of_params, vx_tensor outputs);
VX_API_ENTRY vx_node VX_API_CALL vxSoftmaxLayer(vx_graph graph, vx_tensor inputs,
                                                vx_tensor outputs);
VX_API_ENTRY vx_node VX_API_CALL vxLocalResponseNormalizationLayer(vx_graph graph, vx_tensor inputs,
                                                                   vx_enum type, vx_size size,
                                                                   vx_float32 alpha,
                                                                   vx_float32 beta, vx_float32 bias,
                                                                   vx_tensor outputs);
VX_API_ENTRY vx_node VX_API_CALL vxActivationLayer(vx_graph graph, vx_tensor inputs,
                                                   vx_enum function, vx_float32 a, vx_float32 b,
                                                   vx_tensor outputs);

#ifdef __cplusplus
}
#endif

#endif
