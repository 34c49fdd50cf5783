/* Descriptions of everything but images, pyramids and tensors. */
#include <string.h>

#include "base/arith.h"
#include "gdf/constants.h"
#include "gdf/parameters.h"
#include "gdf/value.h"
#include "script/colours.h"
#include "script/declaration.h"

static vx_reference any_array(struct declaration *declaration, bool is_virtual)
{
    bool type_is_open = is_virtual && word_is(declaration->fields[0], "0");
    vx_enum type = type_is_open ? VX_TYPE_INVALID : field_type(declaration, 0);
    vx_size capacity =
        field_integer(declaration, 1, "the capacity", !is_virtual, RVX_MAX_DATA_BYTES);
    if (declaration->status != STATUS_OK)
        return NULL;

    struct session *session = declaration->session;
    const struct shape *shape = declaration->shape;
    if (declaration->object->is_virtual)
        return (vx_reference)vxCreateVirtualArray(session->graph->handle, type, capacity);
    return (vx_reference)vxCreateArray(session->context, shape ? shape->item_type : type,
                                       shape ? shape->capacity : capacity);
}

vx_reference create_array(struct declaration *declaration)
{
    return any_array(declaration, false);
}

vx_reference create_virtual_array(struct declaration *declaration)
{
    return any_array(declaration, true);
}

static bool holds_one_value(const struct session *session, vx_enum type)
{
    VEC_EACH(declared, session->types) {
        if (declared->type == type)
            return false;
    }
    return value_size(type) > 0;
}

static vx_reference parameter_scalar(struct declaration *declaration, vx_enum type)
{
    struct parameters parameters;
    declaration->status = parse_parameters(declaration->fields[1], type, &parameters);
    if (declaration->status != STATUS_OK)
        return NULL;
    return (vx_reference)vxCreateScalarWithSize(declaration->session->context, type,
                                                parameters.bytes, parameters_size(type));
}

vx_reference create_scalar(struct declaration *declaration)
{
    const struct word *fields = declaration->fields;
    vx_enum type = field_type(declaration, 0);
    if (declaration->status != STATUS_OK)
        return NULL;
    if (parameters_size(type) > 0)
        return parameter_scalar(declaration, type);

    struct value value;
    declaration->status =
        holds_one_value(declaration->session, type)
            ? parse_value(fields[1], type, &value)
            : fail_input(fields[0].place, "a scalar cannot hold a %s; use an array",
                         fields[0].text);
    if (declaration->status != STATUS_OK)
        return NULL;
    return (vx_reference)vxCreateScalarWithSize(declaration->session->context, type, &value.as,
                                                value_size(type));
}

/* The older form names the type of a sample, where the newer names two formats. */
static vx_df_image field_sample_format(struct declaration *declaration)
{
    struct word word = declaration->fields[1];
    vx_enum type = VX_TYPE_INVALID;
    if (!text_to_enum(word.text, &type) || (type != VX_TYPE_UINT8 && type != VX_TYPE_INT16))
        declaration_holds(
            declaration,
            fail_input(word.place,
                       "expected UINT8, INT16 or two formats such as U008,U008, found '%s'",
                       word.text));
    return type == VX_TYPE_INT16 ? VX_DF_IMAGE_S16 : VX_DF_IMAGE_U8;
}

vx_reference create_threshold(struct declaration *declaration)
{
    bool has_formats = declaration->count == 3;
    vx_enum type = field_enum(declaration, 0, VX_ENUM_THRESHOLD_TYPE, "threshold type");
    vx_df_image input =
        has_formats ? field_format(declaration, 1) : field_sample_format(declaration);
    vx_df_image output = has_formats ? field_format(declaration, 2) : VX_DF_IMAGE_U8;
    if (declaration->status != STATUS_OK)
        return NULL;
    return (vx_reference)vxCreateThresholdForImage(declaration->session->context, type, input,
                                                   output);
}

vx_reference create_matrix(struct declaration *declaration)
{
    vx_enum type = field_type(declaration, 0);
    vx_size columns = field_integer(declaration, 1, "the number of columns", 1, RVX_MAX_SIDE);
    vx_size rows = field_integer(declaration, 2, "the number of rows", 1, RVX_MAX_SIDE);
    if (declaration->status != STATUS_OK)
        return NULL;
    return (vx_reference)vxCreateMatrix(declaration->session->context, type, columns, rows);
}

vx_reference create_convolution(struct declaration *declaration)
{
    vx_size side = 0;
    vxQueryContext(declaration->session->context, VX_CONTEXT_CONVOLUTION_MAX_DIMENSION, &side,
                   sizeof side);
    int64_t largest = (int64_t)side;
    vx_size columns = field_integer(declaration, 0, "the number of columns", 1, largest);
    vx_size rows = field_integer(declaration, 1, "the number of rows", 1, largest);
    if (declaration->status != STATUS_OK)
        return NULL;
    return (vx_reference)vxCreateConvolution(declaration->session->context, columns, rows);
}

vx_reference create_lut(struct declaration *declaration)
{
    vx_enum type = field_type(declaration, 0);
    vx_size count = field_integer(declaration, 1, "the number of entries", 1, RVX_MAX_LUT_ENTRIES);
    if (declaration->status != STATUS_OK)
        return NULL;
    return (vx_reference)vxCreateLUT(declaration->session->context, type, count);
}

vx_reference create_distribution(struct declaration *declaration)
{
    vx_size bins =
        field_integer(declaration, 0, "the number of bins", 1, RVX_MAX_DISTRIBUTION_BINS);
    vx_int32 offset = (vx_int32)field_integer(declaration, 1, "the offset", INT32_MIN, INT32_MAX);
    vx_uint32 range = field_integer(declaration, 2, "the range", 1, INT32_MAX);
    if (declaration->status != STATUS_OK)
        return NULL;
    return (vx_reference)vxCreateDistribution(declaration->session->context, bins, offset, range);
}

vx_reference create_remap(struct declaration *declaration)
{
    vx_uint32 source_width = field_integer(declaration, 0, "the source width", 1, RVX_MAX_SIDE);
    vx_uint32 source_height = field_integer(declaration, 1, "the source height", 1, RVX_MAX_SIDE);
    vx_uint32 width = field_integer(declaration, 2, "the destination width", 1, RVX_MAX_SIDE);
    vx_uint32 height = field_integer(declaration, 3, "the destination height", 1, RVX_MAX_SIDE);
    if (declaration->status != STATUS_OK)
        return NULL;
    return (vx_reference)vxCreateRemap(declaration->session->context, source_width, source_height,
                                       width, height);
}

vx_reference create_user_data(struct declaration *declaration)
{
    vx_size size = field_integer(declaration, 1, "the number of bytes", 1, RVX_MAX_DATA_BYTES);
    if (declaration->status != STATUS_OK)
        return NULL;
    return (vx_reference)vxCreateUserDataObject(declaration->session->context,
                                                declaration->fields[0].text, size, NULL);
}

vx_reference create_delay(struct declaration *declaration)
{
    struct argument exemplar = field_object(declaration, 0);
    vx_size slots =
        field_integer(declaration, 1, "the number of slots", 1, RVX_MAX_CONTAINER_ITEMS);
    if (declaration->status != STATUS_OK)
        return NULL;
    declaration->object->origin.declared = origin_of(exemplar.object)->declared;
    return (vx_reference)vxCreateDelay(declaration->session->context, exemplar.ref, slots);
}
