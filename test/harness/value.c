#include "harness/value.h"

#include <math.h>
#include <string.h>

#include "harness/image.h"
#include "harness/object.h"
#include "harness/tensor.h"

static const struct type {
    vx_enum type;
    size_t size;
    int64_t lowest, highest;
} types[] = {
    {VX_TYPE_UINT8, 1, 0, UINT8_MAX},
    {VX_TYPE_INT16, 2, INT16_MIN, INT16_MAX},
    {VX_TYPE_BOOL, sizeof(vx_bool), 0, 1},
    {VX_TYPE_INT8, 1, INT8_MIN, INT8_MAX},
    {VX_TYPE_UINT16, 2, 0, UINT16_MAX},
    {VX_TYPE_INT32, 4, INT32_MIN, INT32_MAX},
    {VX_TYPE_UINT32, 4, 0, UINT32_MAX},
    {VX_TYPE_ENUM, sizeof(vx_enum), INT32_MIN, INT32_MAX},
    {VX_TYPE_DF_IMAGE, sizeof(vx_df_image), 0, UINT32_MAX},
    {VX_TYPE_SIZE, sizeof(vx_size), 0, INT64_C(1) << 53},
    {VX_TYPE_FLOAT32, sizeof(vx_float32), -1, 1},
    {VX_TYPE_FLOAT16, 2, -1, 1},
    {VX_TYPE_INT64, 8, -(INT64_C(1) << 53), INT64_C(1) << 53}, /* what a double holds */
    {VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS, sizeof(vx_tensor_matrix_multiply_params_t), 0, 0},
    {VX_TYPE_NN_CONVOLUTION_PARAMS, sizeof(vx_nn_convolution_params_t), 0, 0},
    {VX_TYPE_NN_DECONVOLUTION_PARAMS, sizeof(vx_nn_deconvolution_params_t), 0, 0},
    {VX_TYPE_NN_ROI_POOL_PARAMS, sizeof(vx_nn_roi_pool_params_t), 0, 0},
    {VX_TYPE_KEYPOINT, sizeof(vx_keypoint_t), 0, 0},
    {RVX_TYPE_BLOB, sizeof(rvx_blob_t), 0, 0},
    {RVX_TYPE_BOX, sizeof(rvx_box_t), 0, 0},
    {VX_TYPE_LINE_2D, sizeof(vx_line2d_t), 0, 0},
    {VX_TYPE_HOG_PARAMS, sizeof(vx_hog_t), 0, 0},
    {VX_TYPE_HOUGH_LINES_PARAMS, sizeof(vx_hough_lines_p_t), 0, 0},
    {VX_TYPE_RECTANGLE, sizeof(vx_rectangle_t), 0, 0},
    {VX_TYPE_COORDINATES2D, sizeof(vx_coordinates2d_t), 0, 0},
    {VX_TYPE_COORDINATES2DF, sizeof(vx_coordinates2df_t), 0, 0},
};

static const struct type *type_find(vx_enum type)
{
    for (size_t i = 0; i < ARRAY_COUNT(types); i++)
        if (types[i].type == type)
            return &types[i];
    const struct layout *layout = layout_find(type);
    if (!layout)
        FAIL("the harness does not know the type %#x", type);
    return type_find(layout->sample_type);
}

size_t type_size(vx_enum type)
{
    return type_find(type)->size;
}

bool is_float(vx_enum type)
{
    return type == VX_TYPE_FLOAT32 || type == VX_TYPE_FLOAT16;
}

int64_t lowest(vx_enum format)
{
    return type_find(format)->lowest;
}

int64_t highest(vx_enum format)
{
    return type_find(format)->highest;
}

int64_t saturate(vx_enum format, int64_t number)
{
    const struct type *type = type_find(format);
    return number < type->lowest ? type->lowest : number > type->highest ? type->highest : number;
}

vx_enum element_type(const struct value *value)
{
    return value->type == VX_TYPE_THRESHOLD ? VX_TYPE_INT32 : value->format;
}

int element_count(const struct value *value)
{
    if (value->type == VX_TYPE_THRESHOLD)
        return 4;
    if (value->type == VX_TYPE_TENSOR) {
        int count = 1;
        for (int d = 0; d < MAX_DIMS; d++)
            count *= extent(value, d);
        return count;
    }
    return value->type == VX_TYPE_SCALAR ? 1 : value->width * (value->height ? value->height : 1);
}

static void *element_place(const struct value *value, int index)
{
    if (index < 0 || index >= element_count(value))
        FAIL("the reference strays to element %d of %s", index, value_describe(value));
    return (char *)value->data + index * type_size(element_type(value));
}

static double from_half(uint16_t bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}

static uint16_t to_half(double number)
{
    if (isnan(number))
        return 0x7e00;
    int sign = signbit(number) ? 0x8000 : 0;
    if (fabs(number) >= 65520)
        return sign | 0x7c00;
    int exponent = fabs(number) < 0x1p-14 ? -14 : ilogb(number);
    return sign | (((exponent + 14) << 10) + (int)rint(ldexp(fabs(number), 10 - exponent)));
}

double element(const struct value *value, int index)
{
    const void *place = element_place(value, index);
    const struct type *type = type_find(element_type(value));
    if (type->type == VX_TYPE_FLOAT32)
        return *(const float *)place;
    if (type->type == VX_TYPE_FLOAT16)
        return from_half(*(const uint16_t *)place);
    int64_t number = 0;
    memcpy(&number, place, type->size); /* little-endian */
    bool is_negative = type->lowest < 0 && number > type->highest;
    return (double)(is_negative ? number + 2 * type->lowest : number);
}

void set_element(struct value *value, int index, double number)
{
    void *place = element_place(value, index);
    if (element_type(value) == VX_TYPE_FLOAT32)
        *(float *)place = isnan(number) ? NAN : (float)number;
    else if (element_type(value) == VX_TYPE_FLOAT16)
        *(uint16_t *)place = to_half(number);
    else
        memcpy(place, &(int64_t){(int64_t)number}, type_size(element_type(value)));
}

void value_allocate(struct value *value)
{
    if (value->type == VX_TYPE_IMAGE) {
        image_allocate(value);
    } else if (value->type == VX_TYPE_PYRAMID) {
        value->levels = scratch_alloc(value->count * sizeof *value->levels);
        object_describe_levels(value);
        for (int i = 0; i < value->count; i++)
            image_allocate(&value->levels[i]);
    } else {
        value->data = scratch_alloc(element_count(value) * type_size(element_type(value)));
    }
    if (value->type == VX_TYPE_LUT)
        value->offset = value->format == VX_TYPE_INT16 ? value->width / 2 : 0;
}

vx_coordinates2d_t matrix_origin(const struct value *matrix)
{
    vx_coordinates2d_t centre = {matrix->width / 2, matrix->height / 2};
    return matrix->origin ? *matrix->origin : centre;
}
