#include "base/names.h"

#include <VX/vx_compatibility.h>
#include <VX/vx_ext_runvx.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "base/vec.h"

#define SPELLED(prefix, name) prefix##name, #name, #prefix #name

const struct spelling spellings[] = {
    {SPELLED(VX_TYPE_, CHAR)},
    {SPELLED(VX_TYPE_, INT8)},
    {SPELLED(VX_TYPE_, UINT8)},
    {SPELLED(VX_TYPE_, INT16)},
    {SPELLED(VX_TYPE_, UINT16)},
    {SPELLED(VX_TYPE_, INT32)},
    {SPELLED(VX_TYPE_, UINT32)},
    {SPELLED(VX_TYPE_, INT64)},
    {SPELLED(VX_TYPE_, UINT64)},
    {SPELLED(VX_TYPE_, FLOAT16)},
    {SPELLED(VX_TYPE_, FLOAT32)},
    {SPELLED(VX_TYPE_, FLOAT64)},
    {SPELLED(VX_TYPE_, ENUM)},
    {SPELLED(VX_TYPE_, SIZE)},
    {SPELLED(VX_TYPE_, DF_IMAGE)},
    {SPELLED(VX_TYPE_, BOOL)},
    {SPELLED(VX_TYPE_, RECTANGLE)},
    {SPELLED(VX_TYPE_, KEYPOINT)},
    {SPELLED(VX_TYPE_, COORDINATES2D)},
    {SPELLED(VX_TYPE_, COORDINATES3D)},
    {SPELLED(VX_TYPE_, COORDINATES2DF)},
    {SPELLED(VX_TYPE_, LINE_2D)},
    {SPELLED(VX_TYPE_, HOG_PARAMS)},
    {SPELLED(VX_TYPE_, HOUGH_LINES_PARAMS)},
    {SPELLED(VX_TYPE_, TENSOR_MATRIX_MULTIPLY_PARAMS)},
    {SPELLED(VX_TYPE_, NN_CONVOLUTION_PARAMS)},
    {SPELLED(VX_TYPE_, NN_DECONVOLUTION_PARAMS)},
    {SPELLED(VX_TYPE_, NN_ROI_POOL_PARAMS)},
    {SPELLED(RVX_TYPE_, BLOB)},
    {SPELLED(RVX_TYPE_, BOX)},
    {SPELLED(RVX_BOX_, XYXY)},
    {SPELLED(RVX_BOX_, XYWH)},
    {SPELLED(RVX_BOX_, CXCYWH)},
    {SPELLED(VX_, CHANNEL_0)},
    {SPELLED(VX_, CHANNEL_1)},
    {SPELLED(VX_, CHANNEL_2)},
    {SPELLED(VX_, CHANNEL_3)},
    {SPELLED(VX_, CHANNEL_R)},
    {SPELLED(VX_, CHANNEL_G)},
    {SPELLED(VX_, CHANNEL_B)},
    {SPELLED(VX_, CHANNEL_A)},
    {SPELLED(VX_, CHANNEL_Y)},
    {SPELLED(VX_, CHANNEL_U)},
    {SPELLED(VX_, CHANNEL_V)},
    {SPELLED(VX_, NORM_L1)},
    {SPELLED(VX_, NORM_L2)},
    {SPELLED(VX_, ROUND_POLICY_TO_ZERO)},
    {SPELLED(VX_, ROUND_POLICY_TO_NEAREST_EVEN)},
    /* As AMD's converter writes it. */
    {VX_ROUND_POLICY_TO_NEAREST_EVEN, "ROUND_POLICY_TO_NEAREST_EVEN",
     "VX_VX_ROUND_POLICY_TO_NEAREST_EVEN"},
    {SPELLED(VX_CONVERT_POLICY_, WRAP)},
    {SPELLED(VX_CONVERT_POLICY_, SATURATE)},
    {SPELLED(VX_INTERPOLATION_, NEAREST_NEIGHBOR)},
    {SPELLED(VX_INTERPOLATION_, BILINEAR)},
    {SPELLED(VX_INTERPOLATION_, AREA)},
    {SPELLED(RVX_INTERPOLATION_, NEAREST)},
    {SPELLED(RVX_INTERPOLATION_, PILLOW_BILINEAR)},
    {SPELLED(RVX_INTERPOLATION_, PILLOW_BICUBIC)},
    {SPELLED(RVX_INTERPOLATION_, PILLOW_LANCZOS)},
    {SPELLED(RVX_INTERPOLATION_, OPENCV_LINEAR)},
    {SPELLED(RVX_INTERPOLATION_, OPENCV_CUBIC)},
    {SPELLED(RVX_INTERPOLATION_, OPENCV_AREA)},
    {SPELLED(RVX_INTERPOLATION_, MALVAR)},
    {SPELLED(VX_INTERPOLATION_TYPE_, NEAREST_NEIGHBOR)},
    {SPELLED(VX_INTERPOLATION_TYPE_, BILINEAR)},
    {SPELLED(VX_INTERPOLATION_TYPE_, AREA)},
    {SPELLED(VX_THRESHOLD_TYPE_, BINARY)},
    {SPELLED(VX_THRESHOLD_TYPE_, RANGE)},
    {SPELLED(VX_TERM_, CRITERIA_ITERATIONS)},
    {SPELLED(VX_TERM_, CRITERIA_EPSILON)},
    {SPELLED(VX_TERM_, CRITERIA_BOTH)},
    {SPELLED(VX_CHANNEL_RANGE_, FULL)},
    {SPELLED(VX_CHANNEL_RANGE_, RESTRICTED)},
    {SPELLED(VX_COLOR_SPACE_, BT601_525)},
    {SPELLED(VX_COLOR_SPACE_, BT601_625)},
    {SPELLED(VX_COLOR_SPACE_, BT709)},
    {SPELLED(RVX_COLOR_SPACE_, BT2020)},
    {SPELLED(VX_, COLOR_SPACE_NONE)},
    {SPELLED(VX_, COLOR_SPACE_DEFAULT)},
    {SPELLED(VX_BORDER_, UNDEFINED)},
    {SPELLED(VX_BORDER_, CONSTANT)},
    {SPELLED(VX_BORDER_, REPLICATE)},
    {SPELLED(RVX_BORDER_, MIRROR)},
    {SPELLED(VX_BORDER_MODE_, UNDEFINED)},
    {SPELLED(VX_BORDER_MODE_, CONSTANT)},
    {SPELLED(VX_BORDER_MODE_, REPLICATE)},
    {SPELLED(VX_, MEMORY_TYPE_NONE)},
    {SPELLED(VX_, MEMORY_TYPE_HOST)},
    {SPELLED(VX_, NONLINEAR_FILTER_MEDIAN)},
    {SPELLED(VX_, NONLINEAR_FILTER_MIN)},
    {SPELLED(VX_, NONLINEAR_FILTER_MAX)},
    {SPELLED(VX_, PATTERN_BOX)},
    {SPELLED(VX_, PATTERN_CROSS)},
    {SPELLED(VX_, PATTERN_DISK)},
    {SPELLED(VX_, PATTERN_OTHER)},
    {SPELLED(VX_, LBP)},
    {SPELLED(VX_, MLBP)},
    {SPELLED(VX_, ULBP)},
    {SPELLED(VX_, COMPARE_HAMMING)},
    {SPELLED(VX_, COMPARE_L1)},
    {SPELLED(VX_, COMPARE_L2)},
    {SPELLED(VX_, COMPARE_CCORR)},
    {SPELLED(VX_, COMPARE_L2_NORM)},
    {SPELLED(VX_, COMPARE_CCORR_NORM)},
    {SPELLED(VX_, SCALAR_OP_AND)},
    {SPELLED(VX_, SCALAR_OP_OR)},
    {SPELLED(VX_, SCALAR_OP_XOR)},
    {SPELLED(VX_, SCALAR_OP_NAND)},
    {SPELLED(VX_, SCALAR_OP_EQUAL)},
    {SPELLED(VX_, SCALAR_OP_NOTEQUAL)},
    {SPELLED(VX_, SCALAR_OP_LESS)},
    {SPELLED(VX_, SCALAR_OP_LESSEQ)},
    {SPELLED(VX_, SCALAR_OP_GREATER)},
    {SPELLED(VX_, SCALAR_OP_GREATEREQ)},
    {SPELLED(VX_, SCALAR_OP_ADD)},
    {SPELLED(VX_, SCALAR_OP_SUBTRACT)},
    {SPELLED(VX_, SCALAR_OP_MULTIPLY)},
    {SPELLED(VX_, SCALAR_OP_DIVIDE)},
    {SPELLED(VX_, SCALAR_OP_MODULUS)},
    {SPELLED(VX_, SCALAR_OP_MIN)},
    {SPELLED(VX_, SCALAR_OP_MAX)},
    {SPELLED(RVX_, REDUCE_SUM)},
    {SPELLED(RVX_, REDUCE_SUM_SQUARE)},
    {SPELLED(RVX_, REDUCE_MEAN)},
    {SPELLED(RVX_, REDUCE_PROD)},
    {SPELLED(RVX_, REDUCE_MIN)},
    {SPELLED(RVX_, REDUCE_MAX)},
    {SPELLED(RVX_, REDUCE_ARG_MIN)},
    {SPELLED(RVX_, REDUCE_ARG_MAX)},
    {SPELLED(RVX_FLIP_, HORIZONTAL)},
    {SPELLED(RVX_FLIP_, VERTICAL)},
    {SPELLED(RVX_FLIP_, BOTH)},
    {SPELLED(RVX_BAYER_, RGGB)},
    {SPELLED(RVX_BAYER_, GRBG)},
    {SPELLED(RVX_BAYER_, GBRG)},
    {SPELLED(RVX_BAYER_, BGGR)},
    {SPELLED(VX_, NN_DS_SIZE_ROUNDING_FLOOR)},
    {SPELLED(VX_, NN_DS_SIZE_ROUNDING_CEILING)},
    {SPELLED(VX_, NN_POOLING_MAX)},
    {SPELLED(VX_, NN_POOLING_AVG)},
    {SPELLED(VX_, NN_NORMALIZATION_SAME_MAP)},
    {SPELLED(VX_, NN_NORMALIZATION_ACROSS_MAPS)},
    {SPELLED(VX_, NN_ACTIVATION_LOGISTIC)},
    {SPELLED(VX_, NN_ACTIVATION_HYPERBOLIC_TAN)},
    {SPELLED(VX_, NN_ACTIVATION_RELU)},
    {SPELLED(VX_, NN_ACTIVATION_BRELU)},
    {SPELLED(VX_, NN_ACTIVATION_SOFTRELU)},
    {SPELLED(VX_, NN_ACTIVATION_ABS)},
    {SPELLED(VX_, NN_ACTIVATION_SQUARE)},
    {SPELLED(VX_, NN_ACTIVATION_SQRT)},
    {SPELLED(VX_, NN_ACTIVATION_LINEAR)},
    {SPELLED(VX_, NN_ACTIVATION_LEAKY_RELU)},
    {0},
};

static const struct {
    vx_enum type;
    const char *name;
} object_types[] = {
    {VX_TYPE_ARRAY, "array"},
    {VX_TYPE_CONTEXT, "context"},
    {VX_TYPE_CONVOLUTION, "convolution"},
    {VX_TYPE_DELAY, "delay"},
    {VX_TYPE_DISTRIBUTION, "distribution"},
    {VX_TYPE_GRAPH, "graph"},
    {VX_TYPE_IMAGE, "image"},
    {VX_TYPE_KERNEL, "kernel"},
    {VX_TYPE_LUT, "lut"},
    {VX_TYPE_MATRIX, "matrix"},
    {VX_TYPE_NODE, "node"},
    {VX_TYPE_OBJECT_ARRAY, "object array"},
    {VX_TYPE_PARAMETER, "parameter"},
    {VX_TYPE_PYRAMID, "pyramid"},
    {VX_TYPE_REFERENCE, "object"},
    {VX_TYPE_REMAP, "remap"},
    {VX_TYPE_SCALAR, "scalar"},
    {VX_TYPE_TENSOR, "tensor"},
    {VX_TYPE_THRESHOLD, "threshold"},
};

const struct spelling *spelling_of(vx_enum value)
{
    for (const struct spelling *row = spellings; row->brief; row++) {
        if (row->value == value)
            return row;
    }
    return NULL;
}

/* Spells out an image format. No enum is four capitals and digits, by its vendor's number. */
static bool is_spelled_out(vx_enum value, struct name *name)
{
    for (int i = 0; i < 4; i++)
        name->text[i] = (char)((vx_df_image)value >> 8 * i);
    name->text[4] = '\0';
    return strspn(name->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == 4;
}

static const char *known_name(vx_enum value)
{
    for (size_t i = 0; i < ARRAY_COUNT(object_types); i++) {
        if (object_types[i].type == value)
            return object_types[i].name;
    }
    const struct spelling *row = spelling_of(value);
    return row ? row->brief : NULL;
}

struct name name_of(vx_enum value)
{
    struct name name;
    if (is_spelled_out(value, &name))
        return name;
    const char *known = known_name(value);
    if (known)
        (void)snprintf(name.text, sizeof name.text, "%s", known);
    else
        (void)snprintf(name.text, sizeof name.text, "%#x", (unsigned)value);
    return name;
}
