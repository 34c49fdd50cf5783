/*
 * The image kernels that this library adds, org.runvx.*. `runvx kernels NAME` gives the formats and
 * the arithmetic of each. vx_ext_runvx.h includes this file.
 */
#ifndef VX_EXT_RUNVX_IMAGES_H
#define VX_EXT_RUNVX_IMAGES_H

#include <VX/vx.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The vendor field of every constant that this library adds. */
#define RVX_ID VX_ID_DEFAULT

enum rvx_image_kernel_e {
    RVX_KERNEL_RESIZE = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x100,
    RVX_KERNEL_CROP = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x101,
    RVX_KERNEL_PAD = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x102,
    RVX_KERNEL_FLIP = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x103,
    RVX_KERNEL_ROTATE90 = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x104,
    RVX_KERNEL_UNDISTORT = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x105,
    RVX_KERNEL_GAUSSIAN = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x106,
    RVX_KERNEL_BOX = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x107,
    RVX_KERNEL_ERODE = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x108,
    RVX_KERNEL_DILATE = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x109,
    RVX_KERNEL_MEDIAN = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x10A,
    RVX_KERNEL_DEMOSAIC = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x10B,
    RVX_KERNEL_CONVERT = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x10C,
    RVX_KERNEL_GREY = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x10D,
    RVX_KERNEL_HSV = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x10E,
    RVX_KERNEL_COLOR_MATRIX = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x10F,
    RVX_KERNEL_OTSU = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x110,
    RVX_KERNEL_CLAHE = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x111,
    RVX_KERNEL_DISTANCE_TRANSFORM = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x112,
    RVX_KERNEL_CONNECTED_COMPONENTS = VX_KERNEL_BASE(RVX_ID, 0x11) + 0x113,
};

/* One more mode of VX_NODE_BORDER: it reflects the image, and does not repeat the edge. */
enum rvx_border_e {
    RVX_BORDER_MIRROR = VX_ENUM_BASE(RVX_ID, VX_ENUM_BORDER) + 0x0,
};

/* Geometry */

/* More methods for rvxResizeNode(), and the usual one of rvxDemosaicNode(). */
enum rvx_interpolation_e {
    RVX_INTERPOLATION_PILLOW_BILINEAR = VX_ENUM_BASE(RVX_ID, VX_ENUM_INTERPOLATION) + 0x0,
    RVX_INTERPOLATION_PILLOW_BICUBIC = VX_ENUM_BASE(RVX_ID, VX_ENUM_INTERPOLATION) + 0x1,
    RVX_INTERPOLATION_PILLOW_LANCZOS = VX_ENUM_BASE(RVX_ID, VX_ENUM_INTERPOLATION) + 0x2,
    RVX_INTERPOLATION_OPENCV_LINEAR = VX_ENUM_BASE(RVX_ID, VX_ENUM_INTERPOLATION) + 0x3,
    RVX_INTERPOLATION_OPENCV_CUBIC = VX_ENUM_BASE(RVX_ID, VX_ENUM_INTERPOLATION) + 0x4,
    RVX_INTERPOLATION_OPENCV_AREA = VX_ENUM_BASE(RVX_ID, VX_ENUM_INTERPOLATION) + 0x5,
    RVX_INTERPOLATION_MALVAR = VX_ENUM_BASE(RVX_ID, VX_ENUM_INTERPOLATION) + 0x6,
    RVX_INTERPOLATION_NEAREST = VX_INTERPOLATION_NEAREST_NEIGHBOR,
};

enum rvx_flip_e {
    RVX_FLIP_HORIZONTAL = VX_ENUM_BASE(RVX_ID, 0x11) + 0x0, /* left and right change places */
    RVX_FLIP_VERTICAL = VX_ENUM_BASE(RVX_ID, 0x11) + 0x1,
    RVX_FLIP_BOTH = VX_ENUM_BASE(RVX_ID, 0x11) + 0x2,
};

/* A pinhole camera, in pixels, and its radial (k) and tangential (p) distortion. */
typedef struct {
    vx_float32 fx, fy, cx, cy;
    vx_float32 k1, k2, p1, p2, k3;
} rvx_lens_t;

VX_API_ENTRY vx_node VX_API_CALL rvxResizeNode(vx_graph graph, vx_image input, vx_int32 width,
                                               vx_int32 height, vx_enum method, vx_image output);
VX_API_ENTRY vx_node VX_API_CALL rvxCropNode(vx_graph graph, vx_image input, vx_int32 x, vx_int32 y,
                                             vx_int32 width, vx_int32 height, vx_image output);

/* `value` is a FLOAT32 scalar. If it is NULL, the node's border gives the new pixels. */
VX_API_ENTRY vx_node VX_API_CALL rvxPadNode(vx_graph graph, vx_image input, vx_int32 left,
                                            vx_int32 top, vx_int32 right, vx_int32 bottom,
                                            vx_scalar value, vx_image output);
VX_API_ENTRY vx_node VX_API_CALL rvxFlipNode(vx_graph graph, vx_image input, vx_enum direction,
                                             vx_image output);

/* `turns` counts quarter turns anticlockwise, and may be negative. */
VX_API_ENTRY vx_node VX_API_CALL rvxRotate90Node(vx_graph graph, vx_image input, vx_int32 turns,
                                                 vx_image output);
VX_API_ENTRY vx_node VX_API_CALL rvxUndistortNode(vx_graph graph, vx_image input,
                                                  const rvx_lens_t *lens, vx_image output);

/* Filters, over a square of `size` x `size` pixels. A Gaussian's may be 0, to follow `sigma`. */

VX_API_ENTRY vx_node VX_API_CALL rvxGaussianNode(vx_graph graph, vx_image input, vx_float32 sigma,
                                                 vx_int32 size, vx_image output);
VX_API_ENTRY vx_node VX_API_CALL rvxBoxNode(vx_graph graph, vx_image input, vx_int32 size,
                                            vx_image output);
VX_API_ENTRY vx_node VX_API_CALL rvxErodeNode(vx_graph graph, vx_image input, vx_int32 size,
                                              vx_image output);
VX_API_ENTRY vx_node VX_API_CALL rvxDilateNode(vx_graph graph, vx_image input, vx_int32 size,
                                               vx_image output);
VX_API_ENTRY vx_node VX_API_CALL rvxMedianNode(vx_graph graph, vx_image input, vx_int32 size,
                                               vx_image output);

/* Colour */

/* The colours of a sensor's top left 2x2 pixels, in raster order. */
enum rvx_bayer_e {
    RVX_BAYER_RGGB = VX_ENUM_BASE(RVX_ID, 0x12) + 0x0,
    RVX_BAYER_GRBG = VX_ENUM_BASE(RVX_ID, 0x12) + 0x1,
    RVX_BAYER_GBRG = VX_ENUM_BASE(RVX_ID, 0x12) + 0x2,
    RVX_BAYER_BGGR = VX_ENUM_BASE(RVX_ID, 0x12) + 0x3,
};

/* `method` is RVX_INTERPOLATION_MALVAR or VX_INTERPOLATION_BILINEAR. */
VX_API_ENTRY vx_node VX_API_CALL rvxDemosaicNode(vx_graph graph, vx_image input, vx_enum order,
                                                 vx_enum method, vx_image output);

/* A `space` or a `range` of 0 leaves it to the images' own attributes. */
VX_API_ENTRY vx_node VX_API_CALL rvxConvertNode(vx_graph graph, vx_image input, vx_df_image format,
                                                vx_enum space, vx_enum range, vx_image output);

/* A `space` of 0 means BT.601. */
VX_API_ENTRY vx_node VX_API_CALL rvxGreyNode(vx_graph graph, vx_image input, vx_enum space,
                                             vx_image output);
VX_API_ENTRY vx_node VX_API_CALL rvxHsvNode(vx_graph graph, vx_image input, vx_image output);
VX_API_ENTRY vx_node VX_API_CALL rvxColorMatrixNode(vx_graph graph, vx_image input,
                                                    vx_matrix matrix, vx_image output);

/* Levels and shapes */

enum rvx_type_e {
    RVX_TYPE_BLOB = VX_TYPE_VENDOR_STRUCT_START + 0x0, /* rvx_blob_t */
};

/* A connected component. Item n of an array is the one with the label n + 1. */
typedef struct {
    vx_uint32 area;
    vx_uint32 left, top, width, height;
    vx_float32 x, y; /* the centroid */
} rvx_blob_t;

VX_API_ENTRY vx_node VX_API_CALL rvxOtsuNode(vx_graph graph, vx_image input, vx_scalar level);
VX_API_ENTRY vx_node VX_API_CALL rvxClaheNode(vx_graph graph, vx_image input, vx_float32 clip_limit,
                                              vx_int32 columns, vx_int32 rows, vx_image output);

/* `norm` is VX_NORM_L1 or VX_NORM_L2. */
VX_API_ENTRY vx_node VX_API_CALL rvxDistanceTransformNode(vx_graph graph, vx_image input,
                                                          vx_enum norm, vx_image output);

/* `connectivity` is 4 or 8. `blobs` is an array of RVX_TYPE_BLOB, or NULL. */
VX_API_ENTRY vx_node VX_API_CALL rvxConnectedComponentsNode(vx_graph graph, vx_image input,
                                                            vx_int32 connectivity, vx_image labels,
                                                            vx_array blobs);

#ifdef __cplusplus
}
#endif

#endif
