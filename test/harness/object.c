#include "harness/object.h"

#include "harness/image.h"
#include "harness/tensor.h"
#include "support/openvx.h"

enum {
    HOST = VX_MEMORY_TYPE_HOST
};

vx_pixel_value_t pixel_value(vx_enum format, int64_t number)
{
    vx_pixel_value_t value = {.reserved = {0}};
    if (format == U1)
        value.U1 = number != 0;
    else if (format == U8)
        value.U8 = (uint8_t)number;
    else if (format == U16 || format == S16)
        value.U16 = (uint16_t)number;
    else
        value.U32 = (uint32_t)number;
    return value;
}

static vx_matrix create_matrix(vx_context context, struct value *value)
{
    if (!value->kind)
        return vxCreateMatrix(context, value->format, value->width, value->height);
    vx_coordinates2d_t origin = matrix_origin(value);
    vx_matrix matrix = vxCreateMatrixFromPatternAndOrigin(context, value->kind, value->width,
                                                          value->height, origin.x, origin.y);
    object_read((vx_reference)matrix, value);
    return matrix;
}

static vx_convolution create_convolution(vx_context context, const struct value *value)
{
    vx_convolution convolution = vxCreateConvolution(context, value->width, value->height);
    vx_uint32 scale = value->scale ? (vx_uint32)value->scale : 1;
    assert_ok(vxSetConvolutionAttribute(convolution, VX_CONVOLUTION_SCALE, &scale, sizeof scale));
    return convolution;
}

static vx_tensor create_tensor(vx_context context, const struct value *value)
{
    struct tensor_layout layout = tensor_layout(value);
    return vxCreateTensor(context, layout.rank, layout.dims, value->format,
                          (vx_int8)value->fixed_point);
}

static void *create(vx_context context, struct value *value)
{
    switch (value->type) {
    case VX_TYPE_IMAGE:
        return vxCreateImage(context, value->width, value->height, value->format);
    case VX_TYPE_PYRAMID:
        return vxCreatePyramid(context, value->count, (float)value->scale, value->width,
                               value->height, value->format);
    case VX_TYPE_TENSOR:
        return create_tensor(context, value);
    case VX_TYPE_SCALAR:
        return vxCreateScalar(context, value->format, value->data);
    case VX_TYPE_THRESHOLD:
        return vxCreateThresholdForImage(context, value->kind, value->format, value->output_format);
    case VX_TYPE_LUT:
        return vxCreateLUT(context, value->format, value->width);
    case VX_TYPE_MATRIX:
        return create_matrix(context, value);
    case VX_TYPE_CONVOLUTION:
        return create_convolution(context, value);
    case VX_TYPE_DISTRIBUTION:
        return vxCreateDistribution(context, value->width, value->offset, value->range);
    case VX_TYPE_REMAP:
        return vxCreateRemap(context, value->source_width, value->source_height, value->width,
                             value->height);
    case VX_TYPE_ARRAY:
        return vxCreateArray(context, value->format, value->width);
    default:
        FAIL("the harness does not know the object type %#x", value->type);
    }
}

vx_reference object_create(struct value *value)
{
    vx_reference object = create(test_context(), value);
    if (vxGetStatus(object) != VX_SUCCESS)
        FAIL("cannot create %s\n%s", value_describe(value), log_text());
    return object;
}

void object_describe_levels(struct value *pyramid)
{
    vx_pyramid object = (vx_pyramid)object_create(pyramid);
    for (int i = 0; i < pyramid->count; i++) {
        struct value *level = &pyramid->levels[i];
        vx_image image = vxGetPyramidLevel(object, i);
        *level = (struct value){.type = VX_TYPE_IMAGE, .format = pyramid->format};
        assert_ok(vxQueryImage(image, VX_IMAGE_WIDTH, &level->width, sizeof level->width));
        assert_ok(vxQueryImage(image, VX_IMAGE_HEIGHT, &level->height, sizeof level->height));
        assert_ok(vxReleaseImage(&image));
    }
    assert_ok(vxReleasePyramid(&object));
}

static void copy_image(vx_image image, struct value *value, vx_enum usage)
{
    vx_rectangle_t whole = whole_image(value);
    for (int plane = 0; plane < plane_count(value); plane++) {
        vx_imagepatch_addressing_t addressing = plane_addressing(value, plane);
        assert_ok(vxCopyImagePatch(image, &whole, plane, &addressing, value->planes[plane].bytes,
                                   usage, HOST));
    }
}

static void copy_pyramid(vx_pyramid pyramid, struct value *value, vx_enum usage)
{
    for (int i = 0; i < value->count; i++) {
        vx_image level = vxGetPyramidLevel(pyramid, i);
        copy_image(level, &value->levels[i], usage);
        assert_ok(vxReleaseImage(&level));
    }
}

static void copy_tensor(vx_tensor tensor, struct value *value, vx_enum usage)
{
    struct tensor_layout layout = tensor_layout(value);
    assert_ok(vxCopyTensorPatch(tensor, layout.rank, (vx_size[MAX_DIMS]){0}, layout.dims,
                                layout.strides, value->data, usage, HOST));
}

/* The objects that are read and written by the same call. */
static void copy(void *object, struct value *value, vx_enum usage)
{
    vx_rectangle_t whole = whole_image(value);
    if (value->type == VX_TYPE_IMAGE)
        copy_image(object, value, usage);
    else if (value->type == VX_TYPE_PYRAMID)
        copy_pyramid(object, value, usage);
    else if (value->type == VX_TYPE_TENSOR)
        copy_tensor(object, value, usage);
    else if (value->type == VX_TYPE_SCALAR)
        assert_ok(vxCopyScalar(object, value->data, usage, HOST));
    else if (value->type == VX_TYPE_LUT)
        assert_ok(vxCopyLUT(object, value->data, usage, HOST));
    else if (value->type == VX_TYPE_MATRIX)
        assert_ok(vxCopyMatrix(object, value->data, usage, HOST));
    else if (value->type == VX_TYPE_CONVOLUTION)
        assert_ok(vxCopyConvolutionCoefficients(object, value->data, usage, HOST));
    else if (value->type == VX_TYPE_DISTRIBUTION)
        assert_ok(vxCopyDistribution(object, value->data, usage, HOST));
    else if (value->type == VX_TYPE_REMAP)
        assert_ok(vxCopyRemapPatch(object, &whole, value->width * type_size(value->format),
                                   value->data, value->format, usage, HOST));
    else
        FAIL("the harness cannot copy %s", value_describe(value));
}

static void write_threshold(vx_threshold threshold, const struct value *value)
{
    vx_pixel_value_t pixels[4];
    for (int i = 0; i < 4; i++)
        pixels[i] = pixel_value(i < THRESHOLD_TRUE ? value->format : value->output_format,
                                (int64_t)element(value, i));
    vx_pixel_value_t *lower = &pixels[THRESHOLD_LOWER], *upper = &pixels[THRESHOLD_UPPER];
    if (value->kind == VX_THRESHOLD_TYPE_BINARY)
        assert_ok(vxCopyThresholdValue(threshold, lower, VX_WRITE_ONLY, HOST));
    else
        assert_ok(vxCopyThresholdRange(threshold, lower, upper, VX_WRITE_ONLY, HOST));
    assert_ok(vxCopyThresholdOutput(threshold, &pixels[THRESHOLD_TRUE], &pixels[THRESHOLD_FALSE],
                                    VX_WRITE_ONLY, HOST));
}

static void write_array(vx_array array, const struct value *value)
{
    assert_ok(vxTruncateArray(array, 0));
    if (value->count)
        assert_ok(vxAddArrayItems(array, value->count, value->data, type_size(value->format)));
}

static void read_array(vx_array array, struct value *value)
{
    vx_size count;
    assert_ok(vxQueryArray(array, VX_ARRAY_NUMITEMS, &count, sizeof count));
    assert_in_range(count, 0, value->width);
    value->count = (int)count;
    if (count)
        assert_ok(vxCopyArrayRange(array, 0, count, type_size(value->format), value->data,
                                   VX_READ_ONLY, HOST));
}

void object_write(vx_reference object, struct value *value)
{
    if (value->type == VX_TYPE_THRESHOLD)
        write_threshold((vx_threshold)object, value);
    else if (value->type == VX_TYPE_ARRAY)
        write_array((vx_array)object, value);
    else if (value->type != VX_TYPE_MATRIX || !value->kind)
        copy(object, value, VX_WRITE_ONLY);
}

void object_read(vx_reference object, struct value *value)
{
    if (value->type == VX_TYPE_ARRAY)
        read_array((vx_array)object, value);
    else
        copy(object, value, VX_READ_ONLY);
}
