#include "names.h"

#include <VX/vx_compatibility.h>
#include <VX/vx_ext_runvx.h>
#include <string.h>
#include <strings.h>

#include "gdf/nearest.h"

#define SPELLED(prefix, name) prefix##name, #name, #prefix #name

/* Of the rows for one value, messages use the first. */
static const struct constant {
    vx_enum value;
    const char *brief, *full;
} constants[] = {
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
    {SPELLED(VX_CONVERT_POLICY_, WRAP)},
    {SPELLED(VX_CONVERT_POLICY_, SATURATE)},
    {SPELLED(VX_INTERPOLATION_, NEAREST_NEIGHBOR)},
    {SPELLED(VX_INTERPOLATION_, BILINEAR)},
    {SPELLED(VX_INTERPOLATION_, AREA)},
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
    {SPELLED(VX_, COLOR_SPACE_NONE)},
    {SPELLED(VX_, COLOR_SPACE_DEFAULT)},
    {SPELLED(VX_BORDER_, UNDEFINED)},
    {SPELLED(VX_BORDER_, CONSTANT)},
    {SPELLED(VX_BORDER_, REPLICATE)},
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
};

static const struct {
    vx_enum type;
    const char *name;
} object_types[] = {
    {VX_TYPE_ARRAY, "array"},     {VX_TYPE_CONVOLUTION, "convolution"},
    {VX_TYPE_DELAY, "delay"},     {VX_TYPE_DISTRIBUTION, "distribution"},
    {VX_TYPE_IMAGE, "image"},     {VX_TYPE_LUT, "lut"},
    {VX_TYPE_MATRIX, "matrix"},   {VX_TYPE_OBJECT_ARRAY, "object array"},
    {VX_TYPE_PYRAMID, "pyramid"}, {VX_TYPE_REFERENCE, "object"},
    {VX_TYPE_REMAP, "remap"},     {VX_TYPE_SCALAR, "scalar"},
    {VX_TYPE_TENSOR, "tensor"},   {VX_TYPE_THRESHOLD, "threshold"},
};

/* A format's name is its code. */
static const char *const formats[] = {
    "U001", "U008", "U016", "S016", "U032", "S032", "RGB2", "RGBA", "UYVY", "YUYV",
    "NV12", "NV21", "IYUV", "YUV4", "F016", "F032", "F064", "F332", "VIRT",
};

/* Beside the families of vx_enum_e. */
enum {
    FAMILY_ANY = -1,
    FAMILY_TYPES = -2,
};

static bool is_in_family(vx_enum value, vx_enum family)
{
    if (family == FAMILY_TYPES)
        return value >= 0 && value <= VX_TYPE_KHRONOS_STRUCT_MAX;
    return family == FAMILY_ANY || (vx_enum)VX_ENUM_TYPE(value) == family;
}

static bool find_constant(const char *text, vx_enum *value)
{
    for (const struct constant *row = constants; row < constants + ARRAY_COUNT(constants); row++) {
        bool matches = !strcasecmp(text, row->brief) || !strcasecmp(text, row->full) ||
                       !strcasecmp(text, row->full + strlen("VX_"));
        if (matches) {
            *value = row->value;
            return true;
        }
    }
    return false;
}

static const struct constant *first_row_for(vx_enum value)
{
    for (const struct constant *row = constants; row < constants + ARRAY_COUNT(constants); row++) {
        if (row->value == value)
            return row;
    }
    return NULL;
}

static enum status unknown_constant(struct word word, vx_enum family, const char *what)
{
    if (strcasestr(word.text, "VX_NN_") || strcasestr(word.text, "VX_TYPE_NN_"))
        return fail_input(word.place,
                          "'%s' is for the layers that run a network, which are not supported",
                          word.text);

    struct nearest nearest = {.typo = word.text};
    struct text advice = {0};
    for (const struct constant *row = constants; row < constants + ARRAY_COUNT(constants); row++) {
        if (!is_in_family(row->value, family))
            continue;
        nearest_offer(&nearest, row->brief);
        nearest_offer(&nearest, row->full);
        if (first_row_for(row->value) == row)
            text_printf(&advice, "%s%s", advice.length ? ", " : "expected one of ", row->brief);
    }
    nearest_report(&nearest, word.place, what,
                   family == FAMILY_ANY ? "'runvx kernels NAME' lists what a kernel takes"
                                        : text_string(&advice));
    text_free(&advice);
    return STATUS_BAD_INPUT;
}

bool text_to_enum(const char *text, vx_enum *value)
{
    int64_t number;
    if (!text_to_c_integer(text, &number))
        return find_constant(text, value);
    *value = (vx_enum)number;
    return number >= INT32_MIN && number <= UINT32_MAX;
}

enum status parse_enum(struct word word, vx_enum *value)
{
    return text_to_enum(word.text, value) ? STATUS_OK : unknown_constant(word, FAMILY_ANY, "enum");
}

enum status parse_enum_in(struct word word, vx_enum family, const char *what, vx_enum *value)
{
    if (text_to_enum(word.text, value) && is_in_family(*value, family))
        return STATUS_OK;
    return unknown_constant(word, family, what);
}

enum status parse_type(struct word word, vx_enum *type)
{
    return parse_enum_in(word, FAMILY_TYPES, "type", type);
}

static vx_df_image code_of(const char *name)
{
    return VX_DF_IMAGE(name[0], name[1], name[2], name[3]);
}

bool text_to_format(const char *text, vx_df_image *format)
{
    for (size_t i = 0; i < ARRAY_COUNT(formats); i++) {
        if (strcasecmp(text, formats[i]) == 0) {
            *format = code_of(formats[i]);
            return true;
        }
    }
    return false;
}

enum status parse_format(struct word word, vx_df_image *format)
{
    if (text_to_format(word.text, format))
        return STATUS_OK;

    /* The codes are too much alike for the nearest to be a good guess. */
    struct text all = {0};
    for (size_t i = 0; i < ARRAY_COUNT(formats); i++)
        text_printf(&all, "%s%s", text_list_separator((int)i, ARRAY_COUNT(formats)), formats[i]);
    enum status status = fail_input(word.place, "unknown image format '%s'; expected %s", word.text,
                                    text_string(&all));
    text_free(&all);
    return status;
}

static const char *known_name(vx_enum value)
{
    for (size_t i = 0; i < ARRAY_COUNT(formats); i++) {
        if (code_of(formats[i]) == (vx_df_image)value)
            return formats[i];
    }
    for (size_t i = 0; i < ARRAY_COUNT(object_types); i++) {
        if (object_types[i].type == value)
            return object_types[i].name;
    }
    const struct constant *row = first_row_for(value);
    return row ? row->brief : NULL;
}

struct constant_name constant_name(vx_enum value)
{
    struct constant_name name;
    const char *known = known_name(value);
    if (known)
        (void)snprintf(name.text, sizeof name.text, "%s", known);
    else
        (void)snprintf(name.text, sizeof name.text, "%#x", (unsigned)value);
    return name;
}
