/* One constructor for each standard kernel.
 *
 * Each adds a node to the graph and gives the caller a reference to release; test it with
 * vxGetStatus. Formats and sizes are checked later, by vxVerifyGraph.
 */
#ifndef VX_NODES_H
#define VX_NODES_H

#include <VX/vx_types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Colour, channels and depth ---- */

VX_API_ENTRY vx_node vxColorConvertNode(vx_graph graph, vx_image input, vx_image output);
VX_API_ENTRY vx_node vxChannelExtractNode(vx_graph graph, vx_image input, vx_enum channel,
                                          vx_image output);
VX_API_ENTRY vx_node vxChannelCombineNode(vx_graph graph, vx_image plane0, vx_image plane1,
                                          vx_image plane2, vx_image plane3, vx_image output);
/* shift: vx_int32 */
VX_API_ENTRY vx_node vxConvertDepthNode(vx_graph graph, vx_image input, vx_image output,
                                        vx_enum policy, vx_scalar shift);

/* ---- Pixel by pixel ---- */

VX_API_ENTRY vx_node vxAddNode(vx_graph graph, vx_image in1, vx_image in2, vx_enum policy,
                               vx_image out);
VX_API_ENTRY vx_node vxSubtractNode(vx_graph graph, vx_image in1, vx_image in2, vx_enum policy,
                                    vx_image out);
/* scale: vx_float32 */
VX_API_ENTRY vx_node vxMultiplyNode(vx_graph graph, vx_image in1, vx_image in2, vx_scalar scale,
                                    vx_enum overflow_policy, vx_enum rounding_policy, vx_image out);
VX_API_ENTRY vx_node vxAbsDiffNode(vx_graph graph, vx_image in1, vx_image in2, vx_image out);
VX_API_ENTRY vx_node vxMinNode(vx_graph graph, vx_image in1, vx_image in2, vx_image out);
VX_API_ENTRY vx_node vxMaxNode(vx_graph graph, vx_image in1, vx_image in2, vx_image out);
/* alpha: vx_float32, the weight of img1 */
VX_API_ENTRY vx_node vxWeightedAverageNode(vx_graph graph, vx_image img1, vx_scalar alpha,
                                           vx_image img2, vx_image output);
VX_API_ENTRY vx_node vxAndNode(vx_graph graph, vx_image in1, vx_image in2, vx_image out);
VX_API_ENTRY vx_node vxOrNode(vx_graph graph, vx_image in1, vx_image in2, vx_image out);
VX_API_ENTRY vx_node vxXorNode(vx_graph graph, vx_image in1, vx_image in2, vx_image out);
VX_API_ENTRY vx_node vxNotNode(vx_graph graph, vx_image input, vx_image output);
VX_API_ENTRY vx_node vxMagnitudeNode(vx_graph graph, vx_image grad_x, vx_image grad_y,
                                     vx_image magnitude);
VX_API_ENTRY vx_node vxPhaseNode(vx_graph graph, vx_image grad_x, vx_image grad_y,
                                 vx_image orientation);
VX_API_ENTRY vx_node vxTableLookupNode(vx_graph graph, vx_image input, vx_lut lut, vx_image output);
VX_API_ENTRY vx_node vxThresholdNode(vx_graph graph, vx_image input, vx_threshold threshold,
                                     vx_image output);

/* ---- Filters ---- */

VX_API_ENTRY vx_node vxBox3x3Node(vx_graph graph, vx_image input, vx_image output);
VX_API_ENTRY vx_node vxGaussian3x3Node(vx_graph graph, vx_image input, vx_image output);
VX_API_ENTRY vx_node vxMedian3x3Node(vx_graph graph, vx_image input, vx_image output);
VX_API_ENTRY vx_node vxDilate3x3Node(vx_graph graph, vx_image input, vx_image output);
VX_API_ENTRY vx_node vxErode3x3Node(vx_graph graph, vx_image input, vx_image output);
/* Either output may be NULL. */
VX_API_ENTRY vx_node vxSobel3x3Node(vx_graph graph, vx_image input, vx_image output_x,
                                    vx_image output_y);
VX_API_ENTRY vx_node vxConvolveNode(vx_graph graph, vx_image input, vx_convolution convolution,
                                    vx_image output);
VX_API_ENTRY vx_node vxNonLinearFilterNode(vx_graph graph, vx_enum function, vx_image input,
                                           vx_matrix mask, vx_image output);
/* mask may be NULL. */
VX_API_ENTRY vx_node vxNonMaxSuppressionNode(vx_graph graph, vx_image input, vx_image mask,
                                             vx_int32 win_size, vx_image output);

/* ---- Geometry and pyramids ---- */

VX_API_ENTRY vx_node vxScaleImageNode(vx_graph graph, vx_image input, vx_image output,
                                      vx_enum interpolation);
VX_API_ENTRY vx_node vxHalfScaleGaussianNode(vx_graph graph, vx_image input, vx_image output,
                                             vx_int32 kernel_size);
/* A warp's matrix and a remap's table take output positions to input positions. */
VX_API_ENTRY vx_node vxWarpAffineNode(vx_graph graph, vx_image input, vx_matrix matrix,
                                      vx_enum interpolation, vx_image output);
VX_API_ENTRY vx_node vxWarpPerspectiveNode(vx_graph graph, vx_image input, vx_matrix matrix,
                                           vx_enum interpolation, vx_image output);
VX_API_ENTRY vx_node vxRemapNode(vx_graph graph, vx_image input, vx_remap table,
                                 vx_enum interpolation, vx_image output);
VX_API_ENTRY vx_node vxGaussianPyramidNode(vx_graph graph, vx_image input, vx_pyramid gaussian);
VX_API_ENTRY vx_node vxLaplacianPyramidNode(vx_graph graph, vx_image input, vx_pyramid laplacian,
                                            vx_image output);
VX_API_ENTRY vx_node vxLaplacianReconstructNode(vx_graph graph, vx_pyramid laplacian,
                                                vx_image input, vx_image output);

/* ---- Statistics ---- */

VX_API_ENTRY vx_node vxHistogramNode(vx_graph graph, vx_image input, vx_distribution distribution);
VX_API_ENTRY vx_node vxEqualizeHistNode(vx_graph graph, vx_image input, vx_image output);
VX_API_ENTRY vx_node vxIntegralImageNode(vx_graph graph, vx_image input, vx_image output);
/* mean, stddev: vx_float32; stddev may be NULL. */
VX_API_ENTRY vx_node vxMeanStdDevNode(vx_graph graph, vx_image input, vx_scalar mean,
                                      vx_scalar stddev);
/* The locations (vx_coordinates2d_t) and the counts may be NULL. */
VX_API_ENTRY vx_node vxMinMaxLocNode(vx_graph graph, vx_image input, vx_scalar min_value,
                                     vx_scalar max_value, vx_array min_locations,
                                     vx_array max_locations, vx_scalar min_count,
                                     vx_scalar max_count);

/* ---- Features and tracking ---- */

VX_API_ENTRY vx_node vxCannyEdgeDetectorNode(vx_graph graph, vx_image input,
                                             vx_threshold hysteresis, vx_int32 gradient_size,
                                             vx_enum norm_type, vx_image output);
/* Input scalars: vx_float32. corners: vx_keypoint_t. num_corners: vx_size, or NULL. */
VX_API_ENTRY vx_node vxHarrisCornersNode(vx_graph graph, vx_image input, vx_scalar strength_thresh,
                                         vx_scalar min_distance, vx_scalar sensitivity,
                                         vx_int32 gradient_size, vx_int32 block_size,
                                         vx_array corners, vx_scalar num_corners);
VX_API_ENTRY vx_node vxFastCornersNode(vx_graph graph, vx_image input, vx_scalar strength_thresh,
                                       vx_bool nonmax_suppression, vx_array corners,
                                       vx_scalar num_corners);
/* epsilon: vx_float32. num_iterations: vx_uint32. use_initial_estimate: vx_bool. */
VX_API_ENTRY vx_node vxOpticalFlowPyrLKNode(
    vx_graph graph, vx_pyramid old_images, vx_pyramid new_images, vx_array old_points,
    vx_array new_points_estimates, vx_array new_points, vx_enum termination, vx_scalar epsilon,
    vx_scalar num_iterations, vx_scalar use_initial_estimate, vx_size window_dimension);
VX_API_ENTRY vx_node vxMatchTemplateNode(vx_graph graph, vx_image input, vx_image template_image,
                                         vx_enum method, vx_image output);
VX_API_ENTRY vx_node vxLBPNode(vx_graph graph, vx_image input, vx_enum format, vx_int8 kernel_size,
                               vx_image output);
/* lines: vx_line2d_t. num_lines: vx_size, or NULL. */
VX_API_ENTRY vx_node vxHoughLinesPNode(vx_graph graph, vx_image input,
                                       const vx_hough_lines_p_t *params, vx_array lines,
                                       vx_scalar num_lines);
/* magnitudes may be NULL. */
VX_API_ENTRY vx_node vxHOGCellsNode(vx_graph graph, vx_image input, vx_int32 cell_width,
                                    vx_int32 cell_height, vx_int32 num_bins, vx_tensor magnitudes,
                                    vx_tensor bins);
/* magnitudes may be NULL. */
VX_API_ENTRY vx_node vxHOGFeaturesNode(vx_graph graph, vx_image input, vx_tensor magnitudes,
                                       vx_tensor bins, const vx_hog_t *params, vx_size params_size,
                                       vx_tensor features);

/* ---- Tensors ---- */

VX_API_ENTRY vx_node vxTensorAddNode(vx_graph graph, vx_tensor input1, vx_tensor input2,
                                     vx_enum policy, vx_tensor output);
VX_API_ENTRY vx_node vxTensorSubtractNode(vx_graph graph, vx_tensor input1, vx_tensor input2,
                                          vx_enum policy, vx_tensor output);
VX_API_ENTRY vx_node vxTensorMultiplyNode(vx_graph graph, vx_tensor input1, vx_tensor input2,
                                          vx_scalar scale, vx_enum overflow_policy,
                                          vx_enum rounding_policy, vx_tensor output);
VX_API_ENTRY vx_node vxTensorTableLookupNode(vx_graph graph, vx_tensor input, vx_lut lut,
                                             vx_tensor output);
VX_API_ENTRY vx_node vxTensorTransposeNode(vx_graph graph, vx_tensor input, vx_tensor output,
                                           vx_size dimension1, vx_size dimension2);
/* output = (input - offset) / norm; both scalars are vx_float32. */
VX_API_ENTRY vx_node vxTensorConvertDepthNode(vx_graph graph, vx_tensor input, vx_enum policy,
                                              vx_scalar norm, vx_scalar offset, vx_tensor output);
/* output = input1 * input2 + input3; input3 may be NULL. */
VX_API_ENTRY vx_node vxTensorMatrixMultiplyNode(vx_graph graph, vx_tensor input1, vx_tensor input2,
                                                vx_tensor input3,
                                                const vx_tensor_matrix_multiply_params_t *params,
                                                vx_tensor output);
VX_API_ENTRY vx_node vxBilateralFilterNode(vx_graph graph, vx_tensor input, vx_int32 diameter,
                                           vx_float32 sigma_space, vx_float32 sigma_values,
                                           vx_tensor output);

/* ---- Control flow ---- */

VX_API_ENTRY vx_node vxCopyNode(vx_graph graph, vx_reference input, vx_reference output);
VX_API_ENTRY vx_node vxSelectNode(vx_graph graph, vx_scalar condition, vx_reference true_value,
                                  vx_reference false_value, vx_reference output);
VX_API_ENTRY vx_node vxScalarOperationNode(vx_graph graph, vx_enum operation, vx_scalar a,
                                           vx_scalar b, vx_scalar output);

#ifdef __cplusplus
}
#endif

#endif
