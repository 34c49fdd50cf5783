/* The OpenVX 1.3 framework and data objects.
 *
 * - A function that returns an object gives the caller a reference to release, unless noted.
 *   Test it with vxGetStatus: a failure need not be NULL.
 * - vxRelease functions drop one reference and clear the caller's handle.
 * - `size` in a query or a setter is the size in bytes of what `ptr` points to.
 * - `usage` is a vx_accessor_e, as seen from the host; `mem_type` is a vx_memory_type_e.
 * - A mapped pointer belongs to its object and is good until the matching vxUnmap call.
 * - A virtual object belongs to one graph, and the host cannot reach its contents.
 */
#ifndef VX_API_H
#define VX_API_H

#include <VX/vx_types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Any object ---- */

VX_API_ENTRY vx_status vxGetStatus(vx_reference ref);
VX_API_ENTRY vx_status vxRetainReference(vx_reference ref);
VX_API_ENTRY vx_status vxReleaseReference(vx_reference *ref);
VX_API_ENTRY vx_status vxQueryReference(vx_reference ref, vx_enum attribute, void *ptr,
                                        vx_size size);
VX_API_ENTRY vx_status vxSetReferenceName(vx_reference ref, const vx_char *name);
VX_API_ENTRY vx_status vxHint(vx_reference ref, vx_enum hint, const void *data, vx_size data_size);
VX_API_ENTRY vx_status vxDirective(vx_reference ref, vx_enum directive);
/* The result is borrowed. */
VX_API_ENTRY vx_context vxGetContext(vx_reference ref);

/* ---- Context ---- */

VX_API_ENTRY vx_context vxCreateContext(void);
VX_API_ENTRY vx_status vxReleaseContext(vx_context *context);
VX_API_ENTRY vx_status vxQueryContext(vx_context context, vx_enum attribute, void *ptr,
                                      vx_size size);
VX_API_ENTRY vx_status vxSetContextAttribute(vx_context context, vx_enum attribute, const void *ptr,
                                             vx_size size);
VX_API_ENTRY vx_status vxSetImmediateModeTarget(vx_context context, vx_enum target_enum,
                                                const char *target_string);

VX_API_ENTRY void vxRegisterLogCallback(vx_context context, vx_log_callback_f callback,
                                        vx_bool reentrant);
/* `message` is a printf format. */
VX_API_ENTRY void vxAddLogEntry(vx_reference ref, vx_status status, const char *message, ...);

/* New item types for arrays and scalars. A failed registration returns VX_TYPE_INVALID. */
VX_API_ENTRY vx_enum vxRegisterUserStruct(vx_context context, vx_size size);
VX_API_ENTRY vx_enum vxRegisterUserStructWithName(vx_context context, vx_size size,
                                                  const vx_char *name);
VX_API_ENTRY vx_status vxGetUserStructNameByEnum(vx_context context, vx_enum type, vx_char *name,
                                                 vx_size name_size);
VX_API_ENTRY vx_status vxGetUserStructEnumByName(vx_context context, const vx_char *name,
                                                 vx_enum *type);

/* ---- Graphs ---- */

VX_API_ENTRY vx_graph vxCreateGraph(vx_context context);
VX_API_ENTRY vx_status vxReleaseGraph(vx_graph *graph);
VX_API_ENTRY vx_status vxQueryGraph(vx_graph graph, vx_enum attribute, void *ptr, vx_size size);
VX_API_ENTRY vx_status vxSetGraphAttribute(vx_graph graph, vx_enum attribute, const void *ptr,
                                           vx_size size);

/* Processing or scheduling a graph verifies it first if need be. */
VX_API_ENTRY vx_status vxVerifyGraph(vx_graph graph);
VX_API_ENTRY vx_bool vxIsGraphVerified(vx_graph graph);
VX_API_ENTRY vx_status vxProcessGraph(vx_graph graph);
VX_API_ENTRY vx_status vxScheduleGraph(vx_graph graph);
VX_API_ENTRY vx_status vxWaitGraph(vx_graph graph);

/* A graph's parameters are node parameters, numbered in the order of adding. */
VX_API_ENTRY vx_status vxAddParameterToGraph(vx_graph graph, vx_parameter parameter);
VX_API_ENTRY vx_parameter vxGetGraphParameterByIndex(vx_graph graph, vx_uint32 index);
VX_API_ENTRY vx_status vxSetGraphParameterByIndex(vx_graph graph, vx_uint32 index,
                                                  vx_reference value);

/* ---- Nodes and their parameters ---- */

VX_API_ENTRY vx_node vxCreateGenericNode(vx_graph graph, vx_kernel kernel);
/* A released node stays in its graph; a removed one is released and leaves it. */
VX_API_ENTRY vx_status vxReleaseNode(vx_node *node);
VX_API_ENTRY vx_status vxRemoveNode(vx_node *node);
VX_API_ENTRY vx_status vxQueryNode(vx_node node, vx_enum attribute, void *ptr, vx_size size);
VX_API_ENTRY vx_status vxSetNodeAttribute(vx_node node, vx_enum attribute, const void *ptr,
                                          vx_size size);
VX_API_ENTRY vx_status vxSetNodeTarget(vx_node node, vx_enum target_enum,
                                       const char *target_string);
VX_API_ENTRY vx_status vxAssignNodeCallback(vx_node node, vx_nodecomplete_f callback);
VX_API_ENTRY vx_nodecomplete_f vxRetrieveNodeCallback(vx_node node);
/* Repeats the node over the pyramids or object arrays whose first items are flagged. */
VX_API_ENTRY vx_status vxReplicateNode(vx_graph graph, vx_node node, vx_bool replicate[],
                                       vx_uint32 count);

VX_API_ENTRY vx_parameter vxGetParameterByIndex(vx_node node, vx_uint32 index);
VX_API_ENTRY vx_status vxReleaseParameter(vx_parameter *parameter);
VX_API_ENTRY vx_status vxQueryParameter(vx_parameter parameter, vx_enum attribute, void *ptr,
                                        vx_size size);
VX_API_ENTRY vx_status vxSetParameterByIndex(vx_node node, vx_uint32 index, vx_reference value);
VX_API_ENTRY vx_status vxSetParameterByReference(vx_parameter parameter, vx_reference value);

/* ---- Kernels ---- */

VX_API_ENTRY vx_kernel vxGetKernelByName(vx_context context, const vx_char *name);
VX_API_ENTRY vx_kernel vxGetKernelByEnum(vx_context context, vx_enum id);
VX_API_ENTRY vx_status vxReleaseKernel(vx_kernel *kernel);
VX_API_ENTRY vx_status vxQueryKernel(vx_kernel kernel, vx_enum attribute, void *ptr, vx_size size);
VX_API_ENTRY vx_parameter vxGetKernelParameterByIndex(vx_kernel kernel, vx_uint32 index);

/* A user kernel is added, given each of its parameters, then finalized. */
VX_API_ENTRY vx_status vxAllocateUserKernelId(vx_context context, vx_enum *id);
VX_API_ENTRY vx_status vxAllocateUserKernelLibraryId(vx_context context, vx_enum *id);
VX_API_ENTRY vx_kernel vxAddUserKernel(vx_context context, const vx_char *name, vx_enum id,
                                       vx_kernel_f function, vx_uint32 num_params,
                                       vx_kernel_validate_f validate, vx_kernel_initialize_f init,
                                       vx_kernel_deinitialize_f deinit);
VX_API_ENTRY vx_status vxAddParameterToKernel(vx_kernel kernel, vx_uint32 index, vx_enum direction,
                                              vx_enum type, vx_enum state);
VX_API_ENTRY vx_status vxSetKernelAttribute(vx_kernel kernel, vx_enum attribute, const void *ptr,
                                            vx_size size);
VX_API_ENTRY vx_status vxFinalizeKernel(vx_kernel kernel);
VX_API_ENTRY vx_status vxRemoveKernel(vx_kernel kernel);

/* How a user kernel's validator describes an output, using that object type's attributes */
VX_API_ENTRY vx_status vxSetMetaFormatAttribute(vx_meta_format meta, vx_enum attribute,
                                                const void *ptr, vx_size size);
VX_API_ENTRY vx_status vxSetMetaFormatFromReference(vx_meta_format meta, vx_reference exemplar);
VX_API_ENTRY vx_status vxQueryMetaFormatAttribute(vx_meta_format meta, vx_enum attribute, void *ptr,
                                                  vx_size size);

/* Modules of user kernels. One that is linked into the program is registered before loading. */
VX_API_ENTRY vx_status vxRegisterKernelLibrary(vx_context context, const vx_char *module,
                                               vx_publish_kernels_f publish,
                                               vx_unpublish_kernels_f unpublish);
VX_API_ENTRY vx_status vxLoadKernels(vx_context context, const vx_char *module);
VX_API_ENTRY vx_status vxUnloadKernels(vx_context context, const vx_char *module);

/* ---- Images ---- */

VX_API_ENTRY vx_image vxCreateImage(vx_context context, vx_uint32 width, vx_uint32 height,
                                    vx_df_image format);
VX_API_ENTRY vx_image vxCreateVirtualImage(vx_graph graph, vx_uint32 width, vx_uint32 height,
                                           vx_df_image format);
VX_API_ENTRY vx_image vxCreateUniformImage(vx_context context, vx_uint32 width, vx_uint32 height,
                                           vx_df_image format, const vx_pixel_value_t *value);
VX_API_ENTRY vx_status vxReleaseImage(vx_image *image);
VX_API_ENTRY vx_status vxQueryImage(vx_image image, vx_enum attribute, void *ptr, vx_size size);
VX_API_ENTRY vx_status vxSetImageAttribute(vx_image image, vx_enum attribute, const void *ptr,
                                           vx_size size);
VX_API_ENTRY vx_status vxGetValidRegionImage(vx_image image, vx_rectangle_t *rect);
VX_API_ENTRY vx_status vxSetImageValidRectangle(vx_image image, const vx_rectangle_t *rect);

/* Views, which share their parent's pixels */
VX_API_ENTRY vx_image vxCreateImageFromROI(vx_image parent, const vx_rectangle_t *rect);
VX_API_ENTRY vx_image vxCreateImageFromChannel(vx_image parent, vx_enum channel);

/* The caller's planes, lent to the image until they are swapped out or it is destroyed */
VX_API_ENTRY vx_image vxCreateImageFromHandle(vx_context context, vx_df_image format,
                                              const vx_imagepatch_addressing_t addrs[],
                                              void *const ptrs[], vx_enum mem_type);
VX_API_ENTRY vx_status vxSwapImageHandle(vx_image image, void *const new_ptrs[], void *prev_ptrs[],
                                         vx_size num_planes);

VX_API_ENTRY vx_status vxSetImagePixelValues(vx_image image, const vx_pixel_value_t *value);
VX_API_ENTRY vx_status vxCopyImagePatch(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane,
                                        const vx_imagepatch_addressing_t *addr, void *ptr,
                                        vx_enum usage, vx_enum mem_type);
VX_API_ENTRY vx_status vxMapImagePatch(vx_image image, const vx_rectangle_t *rect, vx_uint32 plane,
                                       vx_map_id *map_id, vx_imagepatch_addressing_t *addr,
                                       void **ptr, vx_enum usage, vx_enum mem_type,
                                       vx_uint32 flags);
VX_API_ENTRY vx_status vxUnmapImagePatch(vx_image image, vx_map_id map_id);

/* The address of one pixel of a patch */
VX_API_ENTRY void *vxFormatImagePatchAddress1d(void *ptr, vx_uint32 index,
                                               const vx_imagepatch_addressing_t *addr);
VX_API_ENTRY void *vxFormatImagePatchAddress2d(void *ptr, vx_uint32 x, vx_uint32 y,
                                               const vx_imagepatch_addressing_t *addr);

/* ---- Pyramids ---- */

VX_API_ENTRY vx_pyramid vxCreatePyramid(vx_context context, vx_size levels, vx_float32 scale,
                                        vx_uint32 width, vx_uint32 height, vx_df_image format);
VX_API_ENTRY vx_pyramid vxCreateVirtualPyramid(vx_graph graph, vx_size levels, vx_float32 scale,
                                               vx_uint32 width, vx_uint32 height,
                                               vx_df_image format);
VX_API_ENTRY vx_status vxReleasePyramid(vx_pyramid *pyramid);
VX_API_ENTRY vx_status vxQueryPyramid(vx_pyramid pyramid, vx_enum attribute, void *ptr,
                                      vx_size size);
VX_API_ENTRY vx_image vxGetPyramidLevel(vx_pyramid pyramid, vx_uint32 index);

/* ---- Tensors: dimension 0 varies fastest, strides are in bytes, and ends are exclusive ---- */

VX_API_ENTRY vx_tensor vxCreateTensor(vx_context context, vx_size num_dims, const vx_size *dims,
                                      vx_enum type, vx_int8 fixed_point_position);
VX_API_ENTRY vx_tensor vxCreateVirtualTensor(vx_graph graph, vx_size num_dims, const vx_size *dims,
                                             vx_enum type, vx_int8 fixed_point_position);
VX_API_ENTRY vx_status vxReleaseTensor(vx_tensor *tensor);
VX_API_ENTRY vx_status vxQueryTensor(vx_tensor tensor, vx_enum attribute, void *ptr, vx_size size);

/* Views, which share the tensor's elements */
VX_API_ENTRY vx_tensor vxCreateTensorFromView(vx_tensor tensor, vx_size num_dims,
                                              const vx_size *start, const vx_size *end);
VX_API_ENTRY vx_object_array vxCreateImageObjectArrayFromTensor(vx_tensor tensor,
                                                                const vx_rectangle_t *rect,
                                                                vx_size count, vx_size jump,
                                                                vx_df_image format);

/* The caller's memory, lent as for an image */
VX_API_ENTRY vx_tensor vxCreateTensorFromHandle(vx_context context, vx_size num_dims,
                                                const vx_size *dims, vx_enum type,
                                                vx_int8 fixed_point_position, const vx_size *stride,
                                                void *ptr, vx_enum mem_type);
VX_API_ENTRY vx_status vxSwapTensorHandle(vx_tensor tensor, void *new_ptr, void **prev_ptr);

VX_API_ENTRY vx_status vxCopyTensorPatch(vx_tensor tensor, vx_size num_dims, const vx_size *start,
                                         const vx_size *end, const vx_size *stride, void *ptr,
                                         vx_enum usage, vx_enum mem_type);
VX_API_ENTRY vx_status vxMapTensorPatch(vx_tensor tensor, vx_size num_dims, const vx_size *start,
                                        const vx_size *end, vx_map_id *map_id, vx_size *stride,
                                        void **ptr, vx_enum usage, vx_enum mem_type);
VX_API_ENTRY vx_status vxUnmapTensorPatch(vx_tensor tensor, vx_map_id map_id);

/* ---- Scalars ---- */

VX_API_ENTRY vx_scalar vxCreateScalar(vx_context context, vx_enum type, const void *ptr);
VX_API_ENTRY vx_scalar vxCreateScalarWithSize(vx_context context, vx_enum type, const void *ptr,
                                              vx_size size);
VX_API_ENTRY vx_scalar vxCreateVirtualScalar(vx_graph graph, vx_enum type);
VX_API_ENTRY vx_status vxReleaseScalar(vx_scalar *scalar);
VX_API_ENTRY vx_status vxQueryScalar(vx_scalar scalar, vx_enum attribute, void *ptr, vx_size size);
VX_API_ENTRY vx_status vxCopyScalar(vx_scalar scalar, void *ptr, vx_enum usage, vx_enum mem_type);
VX_API_ENTRY vx_status vxCopyScalarWithSize(vx_scalar scalar, vx_size size, void *ptr,
                                            vx_enum usage, vx_enum mem_type);

/* ---- Arrays: strides are in bytes, and ends are exclusive ---- */

VX_API_ENTRY vx_array vxCreateArray(vx_context context, vx_enum type, vx_size capacity);
VX_API_ENTRY vx_array vxCreateVirtualArray(vx_graph graph, vx_enum type, vx_size capacity);
VX_API_ENTRY vx_status vxReleaseArray(vx_array *array);
VX_API_ENTRY vx_status vxQueryArray(vx_array array, vx_enum attribute, void *ptr, vx_size size);
VX_API_ENTRY vx_status vxAddArrayItems(vx_array array, vx_size count, const void *ptr,
                                       vx_size stride);
VX_API_ENTRY vx_status vxTruncateArray(vx_array array, vx_size count);
VX_API_ENTRY vx_status vxCopyArrayRange(vx_array array, vx_size start, vx_size end, vx_size stride,
                                        void *ptr, vx_enum usage, vx_enum mem_type);
VX_API_ENTRY vx_status vxMapArrayRange(vx_array array, vx_size start, vx_size end,
                                       vx_map_id *map_id, vx_size *stride, void **ptr,
                                       vx_enum usage, vx_enum mem_type, vx_uint32 flags);
VX_API_ENTRY vx_status vxUnmapArrayRange(vx_array array, vx_map_id map_id);

/* One item of a mapped range: its address, and the item as an lvalue */
#define vxFormatArrayPointer(ptr, index, stride) ((vx_uint8 *)(ptr) + (index) * (stride))
#define vxArrayItem(type, ptr, index, stride)    (*(type *)vxFormatArrayPointer(ptr, index, stride))

/* ---- Look-up tables ---- */

VX_API_ENTRY vx_lut vxCreateLUT(vx_context context, vx_enum type, vx_size count);
VX_API_ENTRY vx_lut vxCreateVirtualLUT(vx_graph graph, vx_enum type, vx_size count);
VX_API_ENTRY vx_status vxReleaseLUT(vx_lut *lut);
VX_API_ENTRY vx_status vxQueryLUT(vx_lut lut, vx_enum attribute, void *ptr, vx_size size);
VX_API_ENTRY vx_status vxCopyLUT(vx_lut lut, void *ptr, vx_enum usage, vx_enum mem_type);
VX_API_ENTRY vx_status vxMapLUT(vx_lut lut, vx_map_id *map_id, void **ptr, vx_enum usage,
                                vx_enum mem_type, vx_bitfield flags);
VX_API_ENTRY vx_status vxUnmapLUT(vx_lut lut, vx_map_id map_id);

/* ---- Distributions: a vx_uint32 count for each bin ---- */

VX_API_ENTRY vx_distribution vxCreateDistribution(vx_context context, vx_size bins, vx_int32 offset,
                                                  vx_uint32 range);
VX_API_ENTRY vx_distribution vxCreateVirtualDistribution(vx_graph graph, vx_size bins,
                                                         vx_int32 offset, vx_uint32 range);
VX_API_ENTRY vx_status vxReleaseDistribution(vx_distribution *distribution);
VX_API_ENTRY vx_status vxQueryDistribution(vx_distribution distribution, vx_enum attribute,
                                           void *ptr, vx_size size);
VX_API_ENTRY vx_status vxCopyDistribution(vx_distribution distribution, void *ptr, vx_enum usage,
                                          vx_enum mem_type);
VX_API_ENTRY vx_status vxMapDistribution(vx_distribution distribution, vx_map_id *map_id,
                                         void **ptr, vx_enum usage, vx_enum mem_type,
                                         vx_bitfield flags);
VX_API_ENTRY vx_status vxUnmapDistribution(vx_distribution distribution, vx_map_id map_id);

/* ---- Thresholds: a binary one has a value, a range one has two ---- */

VX_API_ENTRY vx_threshold vxCreateThresholdForImage(vx_context context, vx_enum type,
                                                    vx_df_image input_format,
                                                    vx_df_image output_format);
VX_API_ENTRY vx_threshold vxCreateVirtualThresholdForImage(vx_graph graph, vx_enum type,
                                                           vx_df_image input_format,
                                                           vx_df_image output_format);
VX_API_ENTRY vx_status vxReleaseThreshold(vx_threshold *threshold);
VX_API_ENTRY vx_status vxQueryThreshold(vx_threshold threshold, vx_enum attribute, void *ptr,
                                        vx_size size);
VX_API_ENTRY vx_status vxSetThresholdAttribute(vx_threshold threshold, vx_enum attribute,
                                               const void *ptr, vx_size size);
VX_API_ENTRY vx_status vxCopyThresholdValue(vx_threshold threshold, vx_pixel_value_t *value,
                                            vx_enum usage, vx_enum mem_type);
VX_API_ENTRY vx_status vxCopyThresholdRange(vx_threshold threshold, vx_pixel_value_t *lower,
                                            vx_pixel_value_t *upper, vx_enum usage,
                                            vx_enum mem_type);
VX_API_ENTRY vx_status vxCopyThresholdOutput(vx_threshold threshold, vx_pixel_value_t *true_value,
                                             vx_pixel_value_t *false_value, vx_enum usage,
                                             vx_enum mem_type);

/* ---- Matrices, stored row by row ---- */

VX_API_ENTRY vx_matrix vxCreateMatrix(vx_context context, vx_enum type, vx_size columns,
                                      vx_size rows);
VX_API_ENTRY vx_matrix vxCreateVirtualMatrix(vx_graph graph, vx_enum type, vx_size columns,
                                             vx_size rows);
VX_API_ENTRY vx_matrix vxCreateMatrixFromPattern(vx_context context, vx_enum pattern,
                                                 vx_size columns, vx_size rows);
VX_API_ENTRY vx_matrix vxCreateMatrixFromPatternAndOrigin(vx_context context, vx_enum pattern,
                                                          vx_size columns, vx_size rows,
                                                          vx_size origin_col, vx_size origin_row);
VX_API_ENTRY vx_status vxReleaseMatrix(vx_matrix *matrix);
VX_API_ENTRY vx_status vxQueryMatrix(vx_matrix matrix, vx_enum attribute, void *ptr, vx_size size);
VX_API_ENTRY vx_status vxCopyMatrix(vx_matrix matrix, void *ptr, vx_enum usage, vx_enum mem_type);

/* ---- Convolutions: vx_int16 coefficients, row by row ---- */

VX_API_ENTRY vx_convolution vxCreateConvolution(vx_context context, vx_size columns, vx_size rows);
VX_API_ENTRY vx_convolution vxCreateVirtualConvolution(vx_graph graph, vx_size columns,
                                                       vx_size rows);
VX_API_ENTRY vx_status vxReleaseConvolution(vx_convolution *convolution);
VX_API_ENTRY vx_status vxQueryConvolution(vx_convolution convolution, vx_enum attribute, void *ptr,
                                          vx_size size);
VX_API_ENTRY vx_status vxSetConvolutionAttribute(vx_convolution convolution, vx_enum attribute,
                                                 const void *ptr, vx_size size);
VX_API_ENTRY vx_status vxCopyConvolutionCoefficients(vx_convolution convolution, void *ptr,
                                                     vx_enum usage, vx_enum mem_type);

/* ---- Remaps: a source position (VX_TYPE_COORDINATES2DF) for each destination pixel ---- */

VX_API_ENTRY vx_remap vxCreateRemap(vx_context context, vx_uint32 src_width, vx_uint32 src_height,
                                    vx_uint32 dst_width, vx_uint32 dst_height);
VX_API_ENTRY vx_remap vxCreateVirtualRemap(vx_graph graph, vx_uint32 src_width,
                                           vx_uint32 src_height, vx_uint32 dst_width,
                                           vx_uint32 dst_height);
VX_API_ENTRY vx_status vxReleaseRemap(vx_remap *remap);
VX_API_ENTRY vx_status vxQueryRemap(vx_remap remap, vx_enum attribute, void *ptr, vx_size size);
VX_API_ENTRY vx_status vxCopyRemapPatch(vx_remap remap, const vx_rectangle_t *rect,
                                        vx_size stride_y, void *ptr, vx_enum coordinate_type,
                                        vx_enum usage, vx_enum mem_type);
VX_API_ENTRY vx_status vxMapRemapPatch(vx_remap remap, const vx_rectangle_t *rect,
                                       vx_map_id *map_id, vx_size *stride_y, void **ptr,
                                       vx_enum coordinate_type, vx_enum usage, vx_enum mem_type);
VX_API_ENTRY vx_status vxUnmapRemapPatch(vx_remap remap, vx_map_id map_id);

/* ---- Object arrays and delays: new objects shaped like an exemplar ---- */

VX_API_ENTRY vx_object_array vxCreateObjectArray(vx_context context, vx_reference exemplar,
                                                 vx_size count);
VX_API_ENTRY vx_object_array vxCreateVirtualObjectArray(vx_graph graph, vx_reference exemplar,
                                                        vx_size count);
VX_API_ENTRY vx_status vxReleaseObjectArray(vx_object_array *array);
VX_API_ENTRY vx_status vxQueryObjectArray(vx_object_array array, vx_enum attribute, void *ptr,
                                          vx_size size);
VX_API_ENTRY vx_reference vxGetObjectArrayItem(vx_object_array array, vx_uint32 index);

VX_API_ENTRY vx_delay vxCreateDelay(vx_context context, vx_reference exemplar, vx_size slots);
VX_API_ENTRY vx_status vxReleaseDelay(vx_delay *delay);
VX_API_ENTRY vx_status vxQueryDelay(vx_delay delay, vx_enum attribute, void *ptr, vx_size size);
/* Index 0 is the newest slot and 1 - slots the oldest. The result is borrowed. */
VX_API_ENTRY vx_reference vxGetReferenceFromDelay(vx_delay delay, vx_int32 index);
VX_API_ENTRY vx_status vxAgeDelay(vx_delay delay);
/* Ages the delay after each completed run of the graph. */
VX_API_ENTRY vx_status vxRegisterAutoAging(vx_graph graph, vx_delay delay);

#ifdef __cplusplus
}
#endif

#endif
