/* Ids of the standard kernels, for vxGetKernelByEnum. */
#ifndef VX_KERNELS_H
#define VX_KERNELS_H

#include <VX/vx_types.h>

enum vx_library_e {
    VX_LIBRARY_KHR_BASE = 0,
};

/* The vendor and library fields are both zero here, so an id is just the kernel's number. */
enum vx_kernel_e {
    /* Colour, channels and depth */
    VX_KERNEL_COLOR_CONVERT = 0x01,
    VX_KERNEL_CHANNEL_EXTRACT = 0x02,
    VX_KERNEL_CHANNEL_COMBINE = 0x03,
    VX_KERNEL_CONVERTDEPTH = 0x1A,

    /* Pixel by pixel */
    VX_KERNEL_ADD = 0x21,
    VX_KERNEL_SUBTRACT = 0x22,
    VX_KERNEL_MULTIPLY = 0x20,
    VX_KERNEL_ABSDIFF = 0x0B,
    VX_KERNEL_MIN = 0x3F,
    VX_KERNEL_MAX = 0x3E,
    VX_KERNEL_WEIGHTED_AVERAGE = 0x40,
    VX_KERNEL_AND = 0x1C,
    VX_KERNEL_OR = 0x1D,
    VX_KERNEL_XOR = 0x1E,
    VX_KERNEL_NOT = 0x1F,
    VX_KERNEL_MAGNITUDE = 0x05,
    VX_KERNEL_PHASE = 0x06,
    VX_KERNEL_TABLE_LOOKUP = 0x08,
    VX_KERNEL_THRESHOLD = 0x0D,

    /* Filters */
    VX_KERNEL_BOX_3x3 = 0x12,
    VX_KERNEL_GAUSSIAN_3x3 = 0x13,
    VX_KERNEL_MEDIAN_3x3 = 0x11,
    VX_KERNEL_DILATE_3x3 = 0x0F,
    VX_KERNEL_ERODE_3x3 = 0x10,
    VX_KERNEL_SOBEL_3x3 = 0x04,
    VX_KERNEL_CUSTOM_CONVOLUTION = 0x14,
    VX_KERNEL_NON_LINEAR_FILTER = 0x2C,
    VX_KERNEL_NON_MAX_SUPPRESSION = 0x38,

    /* Geometry and pyramids */
    VX_KERNEL_SCALE_IMAGE = 0x07,
    VX_KERNEL_HALFSCALE_GAUSSIAN = 0x29,
    VX_KERNEL_WARP_AFFINE = 0x23,
    VX_KERNEL_WARP_PERSPECTIVE = 0x24,
    VX_KERNEL_REMAP = 0x28,
    VX_KERNEL_GAUSSIAN_PYRAMID = 0x15,
    VX_KERNEL_LAPLACIAN_PYRAMID = 0x2A,
    VX_KERNEL_LAPLACIAN_RECONSTRUCT = 0x2B,

    /* Statistics */
    VX_KERNEL_HISTOGRAM = 0x09,
    VX_KERNEL_EQUALIZE_HISTOGRAM = 0x0A,
    VX_KERNEL_INTEGRAL_IMAGE = 0x0E,
    VX_KERNEL_MEAN_STDDEV = 0x0C,
    VX_KERNEL_MINMAXLOC = 0x19,

    /* Features and tracking */
    VX_KERNEL_CANNY_EDGE_DETECTOR = 0x1B,
    VX_KERNEL_HARRIS_CORNERS = 0x25,
    VX_KERNEL_FAST_CORNERS = 0x26,
    VX_KERNEL_OPTICAL_FLOW_PYR_LK = 0x27,
    VX_KERNEL_MATCH_TEMPLATE = 0x2D,
    VX_KERNEL_LBP = 0x2E,
    VX_KERNEL_HOUGH_LINES_P = 0x2F,
    VX_KERNEL_HOG_CELLS = 0x3B,
    VX_KERNEL_HOG_FEATURES = 0x3A,

    /* Tensors */
    VX_KERNEL_TENSOR_ADD = 0x31,
    VX_KERNEL_TENSOR_SUBTRACT = 0x32,
    VX_KERNEL_TENSOR_MULTIPLY = 0x30,
    VX_KERNEL_TENSOR_TABLE_LOOKUP = 0x33,
    VX_KERNEL_TENSOR_TRANSPOSE = 0x34,
    VX_KERNEL_TENSOR_CONVERT_DEPTH = 0x35,
    VX_KERNEL_TENSOR_MATRIX_MULTIPLY = 0x36,
    VX_KERNEL_BILATERAL_FILTER = 0x3C,

    /* Control flow */
    VX_KERNEL_COPY = 0x37,
    VX_KERNEL_SELECT = 0x3D,
    VX_KERNEL_SCALAR_OPERATION = 0x39,

    /* Of the extension vx_khr_swap_move, which this library does not have. */
    VX_KERNEL_SWAP = 0x41,
    VX_KERNEL_MOVE = 0x42,

    /* One past the ids of each version. Each is also the id of a later kernel. */
    VX_KERNEL_MAX_1_0 = 0x2A,
    VX_KERNEL_MAX_1_1 = 0x2D,
    VX_KERNEL_MAX_1_2 = 0x40,
    VX_KERNEL_MAX_1_3 = 0x41,
};

#endif
