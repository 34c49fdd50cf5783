/* Names and functions of OpenVX 1.0 to 1.2 that 1.3 renamed or dropped. */
#ifndef VX_1_0_1_NAMING_COMPATIBILITY
#define VX_1_0_1_NAMING_COMPATIBILITY

#include <VX/vx.h>

/* ---- Dropped constants, which fill gaps in today's enumerations ---- */

#define VX_KERNEL_INVALID             0x00
#define VX_KERNEL_ACCUMULATE          0x16
#define VX_KERNEL_ACCUMULATE_WEIGHTED 0x17
#define VX_KERNEL_ACCUMULATE_SQUARE   0x18
#define VX_KERNEL_NORMALIZATION_LAYER 0x1004

#define VX_BIDIRECTIONAL   (VX_INPUT + 2)
#define VX_HINT_SERIALIZE  VX_ENUM_BASE(VX_ID_KHRONOS, VX_ENUM_HINT)
#define VX_TYPE_SCALAR_MAX (VX_TYPE_BOOL + 1)

#define VX_GRAPH_ATTRIBUTE_STATUS          (VX_GRAPH_NUMNODES + 1)    /* vx_status */
#define VX_KERNEL_ATTRIBUTE_LOCAL_DATA_PTR (VX_KERNEL_PARAMETERS + 4) /* void * */
#define VX_IMAGE_SIZE                      (VX_IMAGE_WIDTH + 6)       /* vx_size, in bytes */

#define VX_THRESHOLD_THRESHOLD_VALUE (VX_THRESHOLD_TYPE + 1) /* vx_int32 */
#define VX_THRESHOLD_THRESHOLD_LOWER (VX_THRESHOLD_TYPE + 2) /* vx_int32 */
#define VX_THRESHOLD_THRESHOLD_UPPER (VX_THRESHOLD_TYPE + 3) /* vx_int32 */
#define VX_THRESHOLD_TRUE_VALUE      (VX_THRESHOLD_TYPE + 4) /* vx_int32 */
#define VX_THRESHOLD_FALSE_VALUE     (VX_THRESHOLD_TYPE + 5) /* vx_int32 */
#define VX_THRESHOLD_DATA_TYPE       (VX_THRESHOLD_TYPE + 6) /* vx_enum: vx_type_e */

/* vx_delta_rectangle_t */
#define VX_META_FORMAT_ATTRIBUTE_DELTA_RECTANGLE \
    VX_ATTRIBUTE_BASE(VX_ID_KHRONOS, VX_TYPE_META_FORMAT)

/* ---- Renamed types and enumerations ---- */

#define _vx_border_mode_t _vx_border_t /* NOLINT(bugprone-reserved-identifier) */
#define vx_border_mode_t  vx_border_t

#define vx_border_mode_e         vx_border_e
#define VX_ENUM_BORDER_MODE      VX_ENUM_BORDER
#define VX_BORDER_MODE_UNDEFINED VX_BORDER_UNDEFINED
#define VX_BORDER_MODE_CONSTANT  VX_BORDER_CONSTANT
#define VX_BORDER_MODE_REPLICATE VX_BORDER_REPLICATE

#define vx_border_mode_policy_e                                vx_border_policy_e
#define VX_BORDER_MODE_UNSUPPORTED_POLICY_DEFAULT_TO_UNDEFINED VX_BORDER_POLICY_DEFAULT_TO_UNDEFINED
#define VX_BORDER_MODE_UNSUPPORTED_POLICY_RETURN_ERROR         VX_BORDER_POLICY_RETURN_ERROR

#define vx_import_type_e    vx_memory_type_e
#define VX_ENUM_IMPORT_MEM  VX_ENUM_MEMORY_TYPE
#define VX_IMPORT_TYPE_NONE VX_MEMORY_TYPE_NONE
#define VX_IMPORT_TYPE_HOST VX_MEMORY_TYPE_HOST

#define VX_INTERPOLATION_TYPE_NEAREST_NEIGHBOR VX_INTERPOLATION_NEAREST_NEIGHBOR
#define VX_INTERPOLATION_TYPE_BILINEAR         VX_INTERPOLATION_BILINEAR
#define VX_INTERPOLATION_TYPE_AREA             VX_INTERPOLATION_AREA

#define VX_TYPE_STRUCT_MAX VX_TYPE_KHRONOS_STRUCT_MAX
#define VX_TYPE_OBJECT_MAX VX_TYPE_KHRONOS_OBJECT_END

/* ---- Attributes that were reworded ---- */

#define VX_REF_ATTRIBUTE_COUNT VX_REFERENCE_COUNT
#define VX_REF_ATTRIBUTE_TYPE  VX_REFERENCE_TYPE
#define VX_REF_ATTRIBUTE_NAME  VX_REFERENCE_NAME

#define VX_NODE_ATTRIBUTE_BORDER_MODE                      VX_NODE_BORDER
#define VX_CONTEXT_ATTRIBUTE_IMMEDIATE_BORDER_MODE         VX_CONTEXT_IMMEDIATE_BORDER
#define VX_CONTEXT_ATTRIBUTE_CONVOLUTION_MAXIMUM_DIMENSION VX_CONTEXT_CONVOLUTION_MAX_DIMENSION

#define VX_CONTEXT_ATTRIBUTE_OPTICAL_FLOW_WINDOW_MAXIMUM_DIMENSION \
    VX_CONTEXT_OPTICAL_FLOW_MAX_WINDOW_DIMENSION

/* ---- Attributes that only lost the word ATTRIBUTE ---- */

#define VX_CONTEXT_ATTRIBUTE_VENDOR_ID           VX_CONTEXT_VENDOR_ID
#define VX_CONTEXT_ATTRIBUTE_VERSION             VX_CONTEXT_VERSION
#define VX_CONTEXT_ATTRIBUTE_UNIQUE_KERNELS      VX_CONTEXT_UNIQUE_KERNELS
#define VX_CONTEXT_ATTRIBUTE_UNIQUE_KERNEL_TABLE VX_CONTEXT_UNIQUE_KERNEL_TABLE
#define VX_CONTEXT_ATTRIBUTE_MODULES             VX_CONTEXT_MODULES
#define VX_CONTEXT_ATTRIBUTE_REFERENCES          VX_CONTEXT_REFERENCES
#define VX_CONTEXT_ATTRIBUTE_IMPLEMENTATION      VX_CONTEXT_IMPLEMENTATION
#define VX_CONTEXT_ATTRIBUTE_EXTENSIONS          VX_CONTEXT_EXTENSIONS
#define VX_CONTEXT_ATTRIBUTE_EXTENSIONS_SIZE     VX_CONTEXT_EXTENSIONS_SIZE

#define VX_GRAPH_ATTRIBUTE_NUMNODES      VX_GRAPH_NUMNODES
#define VX_GRAPH_ATTRIBUTE_NUMPARAMETERS VX_GRAPH_NUMPARAMETERS
#define VX_GRAPH_ATTRIBUTE_PERFORMANCE   VX_GRAPH_PERFORMANCE

#define VX_NODE_ATTRIBUTE_STATUS          VX_NODE_STATUS
#define VX_NODE_ATTRIBUTE_PERFORMANCE     VX_NODE_PERFORMANCE
#define VX_NODE_ATTRIBUTE_LOCAL_DATA_SIZE VX_NODE_LOCAL_DATA_SIZE
#define VX_NODE_ATTRIBUTE_LOCAL_DATA_PTR  VX_NODE_LOCAL_DATA_PTR

#define VX_KERNEL_ATTRIBUTE_PARAMETERS      VX_KERNEL_PARAMETERS
#define VX_KERNEL_ATTRIBUTE_NAME            VX_KERNEL_NAME
#define VX_KERNEL_ATTRIBUTE_ENUM            VX_KERNEL_ENUM
#define VX_KERNEL_ATTRIBUTE_LOCAL_DATA_SIZE VX_KERNEL_LOCAL_DATA_SIZE

#define VX_PARAMETER_ATTRIBUTE_INDEX     VX_PARAMETER_INDEX
#define VX_PARAMETER_ATTRIBUTE_DIRECTION VX_PARAMETER_DIRECTION
#define VX_PARAMETER_ATTRIBUTE_TYPE      VX_PARAMETER_TYPE
#define VX_PARAMETER_ATTRIBUTE_STATE     VX_PARAMETER_STATE
#define VX_PARAMETER_ATTRIBUTE_REF       VX_PARAMETER_REF

#define VX_IMAGE_ATTRIBUTE_WIDTH  VX_IMAGE_WIDTH
#define VX_IMAGE_ATTRIBUTE_HEIGHT VX_IMAGE_HEIGHT
#define VX_IMAGE_ATTRIBUTE_FORMAT VX_IMAGE_FORMAT
#define VX_IMAGE_ATTRIBUTE_PLANES VX_IMAGE_PLANES
#define VX_IMAGE_ATTRIBUTE_SPACE  VX_IMAGE_SPACE
#define VX_IMAGE_ATTRIBUTE_RANGE  VX_IMAGE_RANGE
#define VX_IMAGE_ATTRIBUTE_SIZE   VX_IMAGE_SIZE

#define VX_PYRAMID_ATTRIBUTE_LEVELS VX_PYRAMID_LEVELS
#define VX_PYRAMID_ATTRIBUTE_SCALE  VX_PYRAMID_SCALE
#define VX_PYRAMID_ATTRIBUTE_WIDTH  VX_PYRAMID_WIDTH
#define VX_PYRAMID_ATTRIBUTE_HEIGHT VX_PYRAMID_HEIGHT
#define VX_PYRAMID_ATTRIBUTE_FORMAT VX_PYRAMID_FORMAT

#define VX_SCALAR_ATTRIBUTE_TYPE VX_SCALAR_TYPE

#define VX_ARRAY_ATTRIBUTE_ITEMTYPE VX_ARRAY_ITEMTYPE
#define VX_ARRAY_ATTRIBUTE_NUMITEMS VX_ARRAY_NUMITEMS
#define VX_ARRAY_ATTRIBUTE_CAPACITY VX_ARRAY_CAPACITY
#define VX_ARRAY_ATTRIBUTE_ITEMSIZE VX_ARRAY_ITEMSIZE

#define VX_LUT_ATTRIBUTE_TYPE  VX_LUT_TYPE
#define VX_LUT_ATTRIBUTE_COUNT VX_LUT_COUNT
#define VX_LUT_ATTRIBUTE_SIZE  VX_LUT_SIZE

#define VX_DISTRIBUTION_ATTRIBUTE_DIMENSIONS VX_DISTRIBUTION_DIMENSIONS
#define VX_DISTRIBUTION_ATTRIBUTE_OFFSET     VX_DISTRIBUTION_OFFSET
#define VX_DISTRIBUTION_ATTRIBUTE_RANGE      VX_DISTRIBUTION_RANGE
#define VX_DISTRIBUTION_ATTRIBUTE_BINS       VX_DISTRIBUTION_BINS
#define VX_DISTRIBUTION_ATTRIBUTE_WINDOW     VX_DISTRIBUTION_WINDOW
#define VX_DISTRIBUTION_ATTRIBUTE_SIZE       VX_DISTRIBUTION_SIZE

#define VX_THRESHOLD_ATTRIBUTE_TYPE            VX_THRESHOLD_TYPE
#define VX_THRESHOLD_ATTRIBUTE_DATA_TYPE       VX_THRESHOLD_DATA_TYPE
#define VX_THRESHOLD_ATTRIBUTE_THRESHOLD_VALUE VX_THRESHOLD_THRESHOLD_VALUE
#define VX_THRESHOLD_ATTRIBUTE_THRESHOLD_LOWER VX_THRESHOLD_THRESHOLD_LOWER
#define VX_THRESHOLD_ATTRIBUTE_THRESHOLD_UPPER VX_THRESHOLD_THRESHOLD_UPPER
#define VX_THRESHOLD_ATTRIBUTE_TRUE_VALUE      VX_THRESHOLD_TRUE_VALUE
#define VX_THRESHOLD_ATTRIBUTE_FALSE_VALUE     VX_THRESHOLD_FALSE_VALUE

#define VX_MATRIX_ATTRIBUTE_TYPE    VX_MATRIX_TYPE
#define VX_MATRIX_ATTRIBUTE_ROWS    VX_MATRIX_ROWS
#define VX_MATRIX_ATTRIBUTE_COLUMNS VX_MATRIX_COLUMNS
#define VX_MATRIX_ATTRIBUTE_SIZE    VX_MATRIX_SIZE

#define VX_CONVOLUTION_ATTRIBUTE_ROWS    VX_CONVOLUTION_ROWS
#define VX_CONVOLUTION_ATTRIBUTE_COLUMNS VX_CONVOLUTION_COLUMNS
#define VX_CONVOLUTION_ATTRIBUTE_SCALE   VX_CONVOLUTION_SCALE
#define VX_CONVOLUTION_ATTRIBUTE_SIZE    VX_CONVOLUTION_SIZE

#define VX_REMAP_ATTRIBUTE_SOURCE_WIDTH       VX_REMAP_SOURCE_WIDTH
#define VX_REMAP_ATTRIBUTE_SOURCE_HEIGHT      VX_REMAP_SOURCE_HEIGHT
#define VX_REMAP_ATTRIBUTE_DESTINATION_WIDTH  VX_REMAP_DESTINATION_WIDTH
#define VX_REMAP_ATTRIBUTE_DESTINATION_HEIGHT VX_REMAP_DESTINATION_HEIGHT

#define VX_DELAY_ATTRIBUTE_TYPE  VX_DELAY_TYPE
#define VX_DELAY_ATTRIBUTE_SLOTS VX_DELAY_SLOTS

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Kernels that update `accum` in place ---- */

VX_API_ENTRY vx_node vxAccumulateImageNode(vx_graph graph, vx_image input, vx_image accum);
VX_API_ENTRY vx_status vxuAccumulateImage(vx_context context, vx_image input, vx_image accum);

/* alpha: vx_float32, the weight of input */
VX_API_ENTRY vx_node vxAccumulateWeightedImageNode(vx_graph graph, vx_image input, vx_scalar alpha,
                                                   vx_image accum);
VX_API_ENTRY vx_status vxuAccumulateWeightedImage(vx_context context, vx_image input,
                                                  vx_scalar alpha, vx_image accum);

/* shift: vx_uint32, applied rightwards to each square */
VX_API_ENTRY vx_node vxAccumulateSquareImageNode(vx_graph graph, vx_image input, vx_scalar shift,
                                                 vx_image accum);
VX_API_ENTRY vx_status vxuAccumulateSquareImage(vx_context context, vx_image input, vx_scalar shift,
                                                vx_image accum);

/* ---- The forerunner of vxLocalResponseNormalizationLayer, whose bias is 1 ---- */

VX_API_ENTRY vx_node vxNormalizationLayer(vx_graph graph, vx_tensor inputs, vx_enum type,
                                          vx_size size, vx_float32 alpha, vx_float32 beta,
                                          vx_tensor outputs);

/* ---- User kernels that validate one parameter at a time ---- */

typedef vx_status (*vx_kernel_input_validate_f)(vx_node node, vx_uint32 index);
typedef vx_status (*vx_kernel_output_validate_f)(vx_node node, vx_uint32 index,
                                                 vx_meta_format meta);

/* How far each edge of the valid region moves between input and output */
typedef struct _vx_delta_rectangle_t { /* NOLINT(bugprone-reserved-identifier) */
    vx_int32 delta_start_x;
    vx_int32 delta_start_y;
    vx_int32 delta_end_x;
    vx_int32 delta_end_y;
} vx_delta_rectangle_t;

VX_API_ENTRY vx_kernel vxAddKernel(vx_context context, const vx_char *name, vx_enum id,
                                   vx_kernel_f function, vx_uint32 num_params,
                                   vx_kernel_input_validate_f input,
                                   vx_kernel_output_validate_f output, vx_kernel_initialize_f init,
                                   vx_kernel_deinitialize_f deinit);

/* ---- Access and commit: these map if *ptr is NULL, and otherwise use the caller's buffer ---- */

VX_API_ENTRY vx_size vxComputeImagePatchSize(vx_image image, const vx_rectangle_t *rect,
                                             vx_uint32 plane);
VX_API_ENTRY vx_status vxAccessImagePatch(vx_image image, const vx_rectangle_t *rect,
                                          vx_uint32 plane, vx_imagepatch_addressing_t *addr,
                                          void **ptr, vx_enum usage);
VX_API_ENTRY vx_status vxCommitImagePatch(vx_image image, const vx_rectangle_t *rect,
                                          vx_uint32 plane, const vx_imagepatch_addressing_t *addr,
                                          const void *ptr);

VX_API_ENTRY vx_status vxAccessArrayRange(vx_array array, vx_size start, vx_size end,
                                          vx_size *stride, void **ptr, vx_enum usage);
VX_API_ENTRY vx_status vxCommitArrayRange(vx_array array, vx_size start, vx_size end,
                                          const void *ptr);

VX_API_ENTRY vx_status vxAccessLUT(vx_lut lut, void **ptr, vx_enum usage);
VX_API_ENTRY vx_status vxCommitLUT(vx_lut lut, const void *ptr);

VX_API_ENTRY vx_status vxAccessDistribution(vx_distribution distribution, void **ptr,
                                            vx_enum usage);
VX_API_ENTRY vx_status vxCommitDistribution(vx_distribution distribution, const void *ptr);

/* ---- Forerunners of the vxCopy functions and of vxCreateThresholdForImage ---- */

VX_API_ENTRY vx_status vxReadScalarValue(vx_scalar scalar, void *ptr);
VX_API_ENTRY vx_status vxWriteScalarValue(vx_scalar scalar, const void *ptr);

VX_API_ENTRY vx_status vxReadMatrix(vx_matrix matrix, void *ptr);
VX_API_ENTRY vx_status vxWriteMatrix(vx_matrix matrix, const void *ptr);

VX_API_ENTRY vx_status vxReadConvolutionCoefficients(vx_convolution convolution, vx_int16 *ptr);
VX_API_ENTRY vx_status vxWriteConvolutionCoefficients(vx_convolution convolution,
                                                      const vx_int16 *ptr);

VX_API_ENTRY vx_status vxGetRemapPoint(vx_remap remap, vx_uint32 dst_x, vx_uint32 dst_y,
                                       vx_float32 *src_x, vx_float32 *src_y);
VX_API_ENTRY vx_status vxSetRemapPoint(vx_remap remap, vx_uint32 dst_x, vx_uint32 dst_y,
                                       vx_float32 src_x, vx_float32 src_y);

VX_API_ENTRY vx_threshold vxCreateThreshold(vx_context context, vx_enum type, vx_enum data_type);

#ifdef __cplusplus
}
#endif

#endif
