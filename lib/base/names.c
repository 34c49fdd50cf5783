#include "base/names.h"

#include <VX/vx_ext_runvx.h>
#include <stdio.h>

#include "base/format.h"
#include "base/vec.h"

#define SHORT(prefix, name) \
    {                       \
        prefix##name, #name \
    }

static const struct {
    vx_enum value;
    const char *text;
} names[] = {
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
    SHORT(VX_TYPE_, CHAR),
    SHORT(VX_TYPE_, INT8),
    SHORT(VX_TYPE_, UINT8),
    SHORT(VX_TYPE_, INT16),
    SHORT(VX_TYPE_, UINT16),
    SHORT(VX_TYPE_, INT32),
    SHORT(VX_TYPE_, UINT32),
    SHORT(VX_TYPE_, INT64),
    SHORT(VX_TYPE_, UINT64),
    SHORT(VX_TYPE_, FLOAT16),
    SHORT(VX_TYPE_, FLOAT32),
    SHORT(VX_TYPE_, FLOAT64),
    SHORT(VX_TYPE_, ENUM),
    SHORT(VX_TYPE_, SIZE),
    SHORT(VX_TYPE_, DF_IMAGE),
    SHORT(VX_TYPE_, BOOL),
    SHORT(VX_TYPE_, RECTANGLE),
    SHORT(VX_TYPE_, KEYPOINT),
    SHORT(VX_TYPE_, COORDINATES2D),
    SHORT(VX_TYPE_, COORDINATES3D),
    SHORT(VX_TYPE_, COORDINATES2DF),
    SHORT(VX_TYPE_, LINE_2D),
    SHORT(VX_TYPE_, HOG_PARAMS),
    SHORT(VX_TYPE_, HOUGH_LINES_PARAMS),
    SHORT(VX_, CHANNEL_0),
    SHORT(VX_, CHANNEL_1),
    SHORT(VX_, CHANNEL_2),
    SHORT(VX_, CHANNEL_3),
    SHORT(VX_, CHANNEL_R),
    SHORT(VX_, CHANNEL_G),
    SHORT(VX_, CHANNEL_B),
    SHORT(VX_, CHANNEL_A),
    SHORT(VX_, CHANNEL_Y),
    SHORT(VX_, CHANNEL_U),
    SHORT(VX_, CHANNEL_V),
    SHORT(VX_, NORM_L1),
    SHORT(VX_, NORM_L2),
    SHORT(VX_, ROUND_POLICY_TO_ZERO),
    SHORT(VX_, ROUND_POLICY_TO_NEAREST_EVEN),
    SHORT(VX_, NONLINEAR_FILTER_MEDIAN),
    SHORT(VX_, NONLINEAR_FILTER_MIN),
    SHORT(VX_, NONLINEAR_FILTER_MAX),
    SHORT(VX_, LBP),
    SHORT(VX_, MLBP),
    SHORT(VX_, ULBP),
    SHORT(VX_, COMPARE_HAMMING),
    SHORT(VX_, COMPARE_L1),
    SHORT(VX_, COMPARE_L2),
    SHORT(VX_, COMPARE_CCORR),
    SHORT(VX_, COMPARE_L2_NORM),
    SHORT(VX_, COMPARE_CCORR_NORM),
    SHORT(VX_CONVERT_POLICY_, WRAP),
    SHORT(VX_CONVERT_POLICY_, SATURATE),
    SHORT(VX_INTERPOLATION_, NEAREST_NEIGHBOR),
    SHORT(VX_INTERPOLATION_, BILINEAR),
    SHORT(VX_INTERPOLATION_, AREA),
    SHORT(VX_THRESHOLD_TYPE_, BINARY),
    SHORT(VX_THRESHOLD_TYPE_, RANGE),
    SHORT(VX_TERM_, CRITERIA_ITERATIONS),
    SHORT(VX_TERM_, CRITERIA_EPSILON),
    SHORT(VX_TERM_, CRITERIA_BOTH),
    SHORT(VX_BORDER_, UNDEFINED),
    SHORT(VX_BORDER_, CONSTANT),
    SHORT(VX_BORDER_, REPLICATE),
    SHORT(RVX_, REDUCE_SUM),
    SHORT(RVX_, REDUCE_SUM_SQUARE),
    SHORT(RVX_, REDUCE_MEAN),
    SHORT(RVX_, REDUCE_PROD),
    SHORT(RVX_, REDUCE_MIN),
    SHORT(RVX_, REDUCE_MAX),
    SHORT(RVX_, REDUCE_ARG_MIN),
    SHORT(RVX_, REDUCE_ARG_MAX),
};

struct name name_of(vx_enum value)
{
    struct name name = {0};
    if (value == VX_DF_IMAGE_VIRT || format_find(value)) {
        for (int i = 0; i < 4; i++)
            name.text[i] = (char)(value >> 8 * i);
        return name;
    }
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        if (names[i].value == value) {
            snprintf(name.text, sizeof name.text, "%s", names[i].text);
            return name;
        }
    }
    snprintf(name.text, sizeof name.text, "%#x", (unsigned)value);
    return name;
}
