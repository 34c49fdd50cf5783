/* Immediate mode: each function runs one kernel and returns when its outputs are ready.
 *
 * The parameters are those of the node in vx_nodes.h, bar a few scalars passed as plain values.
 * The border mode is the context's VX_CONTEXT_IMMEDIATE_BORDER.
 */
#ifndef VX_VXU_H
#define VX_VXU_H

#include <VX/vx_types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Colour, channels and depth ---- */

VX_API_ENTRY vx_status vxuColorConvert(vx_context context, vx_image input, vx_image output);
VX_API_ENTRY vx_status vxuChannelExtract(vx_context context, vx_image input, vx_enum channel,
                                         vx_image output);
VX_API_ENTRY vx_status vxuChannelCombine(vx_context context, vx_image plane0, vx_image plane1,
                                         vx_image plane2, vx_image plane3, vx_image output);
VX_API_ENTRY vx_status vxuConvertDepth(vx_context context, vx_image input, vx_image output,
                                       vx_enum policy, vx_int32 shift);

/* ---- Pixel by pixel ---- */

VX_API_ENTRY vx_status vxuAdd(vx_context context, vx_image in1, vx_image in2, vx_enum policy,
                              vx_image out);
VX_API_ENTRY vx_status vxuSubtract(vx_context context, vx_image in1, vx_image in2, vx_enum policy,
                                   vx_image out);
VX_API_ENTRY vx_status vxuMultiply(vx_context context, vx_image in1, vx_image in2, vx_float32 scale,
                                   vx_enum overflow_policy, vx_enum rounding_policy, vx_image out);
VX_API_ENTRY vx_status vxuAbsDiff(vx_context context, vx_image in1, vx_image in2, vx_image out);
VX_API_ENTRY vx_status vxuMin(vx_context context, vx_image in1, vx_image in2, vx_image out);
VX_API_ENTRY vx_status vxuMax(vx_context context, vx_image in1, vx_image in2, vx_image out);
VX_API_ENTRY vx_status vxuWeightedAverage(vx_context context, vx_image img1, vx_scalar alpha,
                                          vx_image img2, vx_image output);
VX_API_ENTRY vx_status vxuAnd(vx_context context, vx_image in1, vx_image in2, vx_image out);
VX_API_ENTRY vx_status vxuOr(vx_context context, vx_image in1, vx_image in2, vx_image out);
VX_API_ENTRY vx_status vxuXor(vx_context context, vx_image in1, vx_image in2, vx_image out);
VX_API_ENTRY vx_status vxuNot(vx_context context, vx_image input, vx_image output);
VX_API_ENTRY vx_status vxuMagnitude(vx_context context, vx_image grad_x, vx_image grad_y,
                                    vx_image magnitude);
VX_API_ENTRY vx_status vxuPhase(vx_context context, vx_image grad_x, vx_image grad_y,
                                vx_image orientation);
VX_API_ENTRY vx_status vxuTableLookup(vx_context context, vx_image input, vx_lut lut,
                                      vx_image output);
VX_API_ENTRY vx_status vxuThreshold(vx_context context, vx_image input, vx_threshold threshold,
                                    vx_image output);

/* ---- Filters ---- */

VX_API_ENTRY vx_status vxuBox3x3(vx_context context, vx_image input, vx_image output);
VX_API_ENTRY vx_status vxuGaussian3x3(vx_context context, vx_image input, vx_image output);
VX_API_ENTRY vx_status vxuMedian3x3(vx_context context, vx_image input, vx_image output);
VX_API_ENTRY vx_status vxuDilate3x3(vx_context context, vx_image input, vx_image output);
VX_API_ENTRY vx_status vxuErode3x3(vx_context context, vx_image input, vx_image output);
VX_API_ENTRY vx_status vxuSobel3x3(vx_context context, vx_image input, vx_image output_x,
                                   vx_image output_y);
VX_API_ENTRY vx_status vxuConvolve(vx_context context, vx_image input, vx_convolution convolution,
                                   vx_image output);
VX_API_ENTRY vx_status vxuNonLinearFilter(vx_context context, vx_enum function, vx_image input,
                                          vx_matrix mask, vx_image output);
VX_API_ENTRY vx_status vxuNonMaxSuppression(vx_context context, vx_image input, vx_image mask,
                                            vx_int32 win_size, vx_image output);

/* ---- Geometry and pyramids ---- */

VX_API_ENTRY vx_status vxuScaleImage(vx_context context, vx_image input, vx_image output,
                                     vx_enum interpolation);
VX_API_ENTRY vx_status vxuHalfScaleGaussian(vx_context context, vx_image input, vx_image output,
                                            vx_int32 kernel_size);
VX_API_ENTRY vx_status vxuWarpAffine(vx_context context, vx_image input, vx_matrix matrix,
                                     vx_enum interpolation, vx_image output);
VX_API_ENTRY vx_status vxuWarpPerspective(vx_context context, vx_image input, vx_matrix matrix,
                                          vx_enum interpolation, vx_image output);
VX_API_ENTRY vx_status vxuRemap(vx_context context, vx_image input, vx_remap table,
                                vx_enum interpolation, vx_image output);
VX_API_ENTRY vx_status vxuGaussianPyramid(vx_context context, vx_image input, vx_pyramid gaussian);
VX_API_ENTRY vx_status vxuLaplacianPyramid(vx_context context, vx_image input, vx_pyramid laplacian,
                                           vx_image output);
VX_API_ENTRY vx_status vxuLaplacianReconstruct(vx_context context, vx_pyramid laplacian,
                                               vx_image input, vx_image output);

/* ---- Statistics ---- */

VX_API_ENTRY vx_status vxuHistogram(vx_context context, vx_image input,
                                    vx_distribution distribution);
VX_API_ENTRY vx_status vxuEqualizeHist(vx_context context, vx_image input, vx_image output);
VX_API_ENTRY vx_status vxuIntegralImage(vx_context context, vx_image input, vx_image output);
VX_API_ENTRY vx_status vxuMeanStdDev(vx_context context, vx_image input, vx_float32 *mean,
                                     vx_float32 *stddev);
VX_API_ENTRY vx_status vxuMinMaxLoc(vx_context context, vx_image input, vx_scalar min_value,
                                    vx_scalar max_value, vx_array min_locations,
                                    vx_array max_locations, vx_scalar min_count,
                                    vx_scalar max_count);

/* ---- Features and tracking ---- */

VX_API_ENTRY vx_status vxuCannyEdgeDetector(vx_context context, vx_image input,
                                            vx_threshold hysteresis, vx_int32 gradient_size,
                                            vx_enum norm_type, vx_image output);
VX_API_ENTRY vx_status vxuHarrisCorners(vx_context context, vx_image input,
                                        vx_scalar strength_thresh, vx_scalar min_distance,
                                        vx_scalar sensitivity, vx_int32 gradient_size,
                                        vx_int32 block_size, vx_array corners,
                                        vx_scalar num_corners);
VX_API_ENTRY vx_status vxuFastCorners(vx_context context, vx_image input, vx_scalar strength_thresh,
                                      vx_bool nonmax_suppression, vx_array corners,
                                      vx_scalar num_corners);
VX_API_ENTRY vx_status vxuOpticalFlowPyrLK(vx_context context, vx_pyramid old_images,
                                           vx_pyramid new_images, vx_array old_points,
                                           vx_array new_points_estimates, vx_array new_points,
                                           vx_enum termination, vx_scalar epsilon,
                                           vx_scalar num_iterations, vx_scalar use_initial_estimate,
                                           vx_size window_dimension);
VX_API_ENTRY vx_status vxuMatchTemplate(vx_context context, vx_image input, vx_image template_image,
                                        vx_enum method, vx_image output);
VX_API_ENTRY vx_status vxuLBP(vx_context context, vx_image input, vx_enum format,
                              vx_int8 kernel_size, vx_image output);
VX_API_ENTRY vx_status vxuHoughLinesP(vx_context context, vx_image input,
                                      const vx_hough_lines_p_t *params, vx_array lines,
                                      vx_scalar num_lines);
VX_API_ENTRY vx_status vxuHOGCells(vx_context context, vx_image input, vx_int32 cell_width,
                                   vx_int32 cell_height, vx_int32 num_bins, vx_tensor magnitudes,
                                   vx_tensor bins);
VX_API_ENTRY vx_status vxuHOGFeatures(vx_context context, vx_image input, vx_tensor magnitudes,
                                      vx_tensor bins, const vx_hog_t *params, vx_size params_size,
                                      vx_tensor features);

/* ---- Tensors ---- */

VX_API_ENTRY vx_status vxuTensorAdd(vx_context context, vx_tensor input1, vx_tensor input2,
                                    vx_enum policy, vx_tensor output);
VX_API_ENTRY vx_status vxuTensorSubtract(vx_context context, vx_tensor input1, vx_tensor input2,
                                         vx_enum policy, vx_tensor output);
VX_API_ENTRY vx_status vxuTensorMultiply(vx_context context, vx_tensor input1, vx_tensor input2,
                                         vx_scalar scale, vx_enum overflow_policy,
                                         vx_enum rounding_policy, vx_tensor output);
VX_API_ENTRY vx_status vxuTensorTableLookup(vx_context context, vx_tensor input, vx_lut lut,
                                            vx_tensor output);
VX_API_ENTRY vx_status vxuTensorTranspose(vx_context context, vx_tensor input, vx_tensor output,
                                          vx_size dimension1, vx_size dimension2);
VX_API_ENTRY vx_status vxuTensorConvertDepth(vx_context context, vx_tensor input, vx_enum policy,
                                             vx_scalar norm, vx_scalar offset, vx_tensor output);
VX_API_ENTRY vx_status vxuTensorMatrixMultiply(vx_context context, vx_tensor input1,
                                               vx_tensor input2, vx_tensor input3,
                                               const vx_tensor_matrix_multiply_params_t *params,
                                               vx_tensor output);
VX_API_ENTRY vx_status vxuBilateralFilter(vx_context context, vx_tensor input, vx_int32 diameter,
                                          vx_float32 sigma_space, vx_float32 sigma_values,
                                          vx_tensor output);

/* ---- Control flow ---- */

VX_API_ENTRY vx_status vxuCopy(vx_context context, vx_reference input, vx_reference output);

#ifdef __cplusplus
}
#endif

#endif
