#include "vx/meta_format.h"

#include <stdio.h>
#include <string.h>

#include "base/names.h"
#include "vx/rgbx.h"
#include "vx/tensor.h"
#include "vx/user_data.h"

enum field_kind {
    FIELD_NAME,      /* a vx_enum or vx_df_image */
    FIELD_UINT,      /* vx_uint32 */
    FIELD_INT,       /* vx_int32 */
    FIELD_FLOAT,     /* vx_float32 */
    FIELD_SIZE,      /* vx_size */
    FIELD_WIDE_UINT, /* a vx_uint32, which the API passes as a vx_size */
};

#define AT(member) offsetof(struct meta, member)

static const struct field {
    vx_enum attribute;
    const char *label;
    size_t offset;
    enum field_kind kind;
} fields[] = {
    {VX_IMAGE_FORMAT, "format", AT(format), FIELD_NAME},
    {VX_IMAGE_WIDTH, "width", AT(width), FIELD_UINT},
    {VX_IMAGE_HEIGHT, "height", AT(height), FIELD_UINT},
    {VX_ARRAY_ITEMTYPE, "item type", AT(format), FIELD_NAME},
    {VX_ARRAY_CAPACITY, "capacity", AT(count), FIELD_SIZE},
    {VX_PYRAMID_FORMAT, "format", AT(format), FIELD_NAME},
    {VX_PYRAMID_WIDTH, "width", AT(width), FIELD_UINT},
    {VX_PYRAMID_HEIGHT, "height", AT(height), FIELD_UINT},
    {VX_PYRAMID_LEVELS, "level count", AT(count), FIELD_SIZE},
    {VX_PYRAMID_SCALE, "scale", AT(pyramid.scale), FIELD_FLOAT},
    {VX_SCALAR_TYPE, "type", AT(format), FIELD_NAME},
    {VX_MATRIX_TYPE, "type", AT(format), FIELD_NAME},
    {VX_MATRIX_COLUMNS, "column count", AT(width), FIELD_WIDE_UINT},
    {VX_MATRIX_ROWS, "row count", AT(height), FIELD_WIDE_UINT},
    {VX_CONVOLUTION_COLUMNS, "column count", AT(width), FIELD_WIDE_UINT},
    {VX_CONVOLUTION_ROWS, "row count", AT(height), FIELD_WIDE_UINT},
    {VX_DISTRIBUTION_BINS, "bin count", AT(count), FIELD_SIZE},
    {VX_DISTRIBUTION_OFFSET, "offset", AT(distribution.offset), FIELD_INT},
    {VX_DISTRIBUTION_RANGE, "range", AT(distribution.range), FIELD_UINT},
    {VX_REMAP_SOURCE_WIDTH, "source width", AT(remap.source_width), FIELD_UINT},
    {VX_REMAP_SOURCE_HEIGHT, "source height", AT(remap.source_height), FIELD_UINT},
    {VX_REMAP_DESTINATION_WIDTH, "width", AT(width), FIELD_UINT},
    {VX_REMAP_DESTINATION_HEIGHT, "height", AT(height), FIELD_UINT},
    {VX_LUT_TYPE, "type", AT(format), FIELD_NAME},
    {VX_LUT_COUNT, "entry count", AT(count), FIELD_SIZE},
    {VX_THRESHOLD_TYPE, "type", AT(threshold.kind), FIELD_NAME},
    {VX_THRESHOLD_INPUT_FORMAT, "input format", AT(format), FIELD_NAME},
    {VX_THRESHOLD_OUTPUT_FORMAT, "output format", AT(threshold.output_format), FIELD_NAME},
    {VX_OBJECT_ARRAY_ITEMTYPE, "item type", AT(format), FIELD_NAME},
    {VX_OBJECT_ARRAY_NUMITEMS, "item count", AT(count), FIELD_SIZE},
    {VX_TENSOR_DATA_TYPE, "element type", AT(format), FIELD_NAME},
    {VX_TENSOR_NUMBER_OF_DIMS, "dimension count", AT(tensor.shape.rank), FIELD_SIZE},
    {VX_USER_DATA_OBJECT_SIZE, "size", AT(count), FIELD_SIZE},
};

/* A field's value, as struct meta stores it. */
union value {
    vx_enum name;
    vx_uint32 uint;
    vx_int32 sint;
    vx_float32 real;
    vx_size size;
};

static size_t stored_size(const struct field *field)
{
    return field->kind == FIELD_SIZE ? sizeof(vx_size) : sizeof(vx_uint32);
}

static union value load(const struct meta *meta, const struct field *field)
{
    union value value = {.size = 0};
    memcpy(&value, (const char *)meta + field->offset, stored_size(field));
    return value;
}

static void store(struct meta *meta, const struct field *field, union value value)
{
    memcpy((char *)meta + field->offset, &value, stored_size(field));
}

static bool is_open(const struct field *field, union value value)
{
    return field->kind == FIELD_NAME ? format_is_open(value.name) : value.size == 0;
}

static bool are_alike(const struct field *field, union value a, union value b)
{
    if (field->kind == FIELD_NAME)
        return format_canonical(a.name) == format_canonical(b.name);
    return a.size == b.size;
}

static struct name spell(const struct field *field, union value value)
{
    struct name name = {0};
    if (field->kind == FIELD_NAME)
        name = name_of(value.name);
    else if (field->kind == FIELD_FLOAT)
        snprintf(name.text, sizeof name.text, "%g", value.real);
    else if (field->kind == FIELD_INT)
        snprintf(name.text, sizeof name.text, "%d", value.sint);
    else
        snprintf(name.text, sizeof name.text, "%zu",
                 field->kind == FIELD_SIZE ? value.size : value.uint);
    return name;
}

static vx_status apply_field(const struct field *field, const struct meta *wanted, vx_node node,
                             int param, struct meta *meta)
{
    union value want = load(wanted, field), have = load(meta, field);
    if (is_open(field, want) || are_alike(field, want, have))
        return VX_SUCCESS;
    if (is_open(field, have) && field->attribute != VX_DISTRIBUTION_OFFSET) {
        store(meta, field, want);
        return VX_SUCCESS;
    }
    if (field->attribute == VX_ARRAY_CAPACITY && have.size > want.size)
        return VX_SUCCESS;
    vx_status status =
        field->kind == FIELD_NAME ? format_fault(meta->type) : VX_ERROR_INVALID_DIMENSION;
    return node_reject(node, param, status, "has %s %s, expected %s", field->label,
                       spell(field, have).text, spell(field, want).text);
}

/* Comes before the fields, since a tensor with no element type has no fixed point either. */
static vx_status apply_tensor(const struct meta *wanted, vx_node node, int param, struct meta *meta)
{
    struct tensor_shape *shape = &meta->tensor.shape;
    if (wanted->tensor.shape.rank > TENSOR_MAX_DIMS)
        return node_reject(node, param, VX_ERROR_INVALID_DIMENSION,
                           "cannot have %zu dimensions, only up to %d", wanted->tensor.shape.rank,
                           TENSOR_MAX_DIMS);
    if (!tensor_shape_complete(shape, &wanted->tensor.shape))
        return node_reject(node, param, VX_ERROR_INVALID_DIMENSION, "is %s, expected %s",
                           tensor_shape_text(shape).text,
                           tensor_shape_text(&wanted->tensor.shape).text);

    if (format_is_open(meta->format))
        meta->tensor.fixed_point = wanted->tensor.fixed_point;
    if (meta->format == wanted->format && meta->tensor.fixed_point != wanted->tensor.fixed_point)
        return node_reject(node, param, VX_ERROR_INVALID_TYPE,
                           "has fixed point position %d, expected %d", meta->tensor.fixed_point,
                           wanted->tensor.fixed_point);
    return VX_SUCCESS;
}

vx_status meta_format_apply(vx_meta_format format, vx_node node, int param, struct meta *meta)
{
    if (format->meta.type != meta->type)
        return node_reject(node, param, VX_ERROR_INVALID_TYPE, "is of type %s, expected %s",
                           name_of(meta->type).text, name_of(format->meta.type).text);
    if (!meta_give_type_name(meta, &format->meta))
        return node_reject(node, param, VX_ERROR_INVALID_TYPE, "has type name '%s', expected '%s'",
                           meta->user_data.name, format->meta.user_data.name);
    vx_status status = VX_SUCCESS;
    if (meta->type == VX_TYPE_TENSOR)
        status = apply_tensor(&format->meta, node, param, meta);
    for (size_t i = 0; i < ARRAY_COUNT(fields) && status == VX_SUCCESS; i++) {
        if ((vx_enum)VX_TYPE(fields[i].attribute) == meta->type)
            status = apply_field(&fields[i], &format->meta, node, param, meta);
    }
    return status;
}

vx_meta_format meta_format_create(vx_context context, vx_enum type)
{
    vx_meta_format format = reference_create(context, VX_TYPE_META_FORMAT, sizeof *format, NULL);
    if (format)
        format->meta.type = type;
    return format;
}

static bool takes(vx_meta_format format, vx_enum attribute)
{
    return format->meta.type == (vx_enum)VX_TYPE(attribute) ||
           format->meta.type == VX_TYPE_REFERENCE;
}

static vx_status find_field(vx_meta_format format, vx_enum attribute, const struct field **out)
{
    for (size_t i = 0; i < ARRAY_COUNT(fields); i++) {
        if (fields[i].attribute != attribute)
            continue;
        *out = &fields[i];
        return takes(format, attribute) ? VX_SUCCESS : VX_ERROR_INVALID_TYPE;
    }
    return VX_ERROR_NOT_SUPPORTED;
}

static vx_status set_field(vx_meta_format format, vx_enum attribute, const void *ptr, vx_size size)
{
    const struct field *field;
    vx_status status = find_field(format, attribute, &field);
    if (status != VX_SUCCESS)
        return status;

    union value value = {.size = 0};
    bool is_wide = field->kind == FIELD_WIDE_UINT;
    status = attribute_set(&value, is_wide ? sizeof(vx_size) : stored_size(field), ptr, size);
    if (status == VX_SUCCESS && is_wide && value.size > UINT32_MAX)
        status = VX_ERROR_INVALID_VALUE;
    if (status == VX_SUCCESS)
        store(&format->meta, field, is_wide ? (union value){.uint = value.size} : value);
    return status;
}

static vx_status set_tensor(struct meta *meta, vx_enum attribute, const void *ptr, vx_size size)
{
    if (attribute == VX_TENSOR_FIXED_POINT_POSITION)
        return attribute_set(&meta->tensor.fixed_point, sizeof(vx_int8), ptr, size);
    if (size == 0 || size > sizeof meta->tensor.shape.dims || size % sizeof(vx_size))
        return VX_ERROR_INVALID_PARAMETERS;
    return attribute_set(meta->tensor.shape.dims, size, ptr, size);
}

vx_status vxSetMetaFormatAttribute(vx_meta_format meta, vx_enum attribute, const void *ptr,
                                   vx_size size)
{
    if (!reference_is(meta, VX_TYPE_META_FORMAT))
        return VX_ERROR_INVALID_REFERENCE;
    if (attribute == VX_TENSOR_DIMS || attribute == VX_TENSOR_FIXED_POINT_POSITION)
        return takes(meta, attribute) ? set_tensor(&meta->meta, attribute, ptr, size)
                                      : VX_ERROR_INVALID_TYPE;
    if (attribute == VX_USER_DATA_OBJECT_NAME)
        return takes(meta, attribute) ? user_data_set_name(&meta->meta, ptr, size)
                                      : VX_ERROR_INVALID_TYPE;
    struct valid_rule *rule = &meta->valid;
    if (attribute == VX_VALID_RECT_CALLBACK)
        return attribute_set(&rule->callback, sizeof rule->callback, ptr, size);
    if (attribute != VX_META_FORMAT_ATTRIBUTE_DELTA_RECTANGLE)
        return set_field(meta, attribute, ptr, size);

    vx_status status = attribute_set(&rule->delta, sizeof rule->delta, ptr, size);
    rule->has_delta |= status == VX_SUCCESS;
    return status;
}

vx_status vxSetMetaFormatFromReference(vx_meta_format meta, vx_reference exemplar)
{
    const struct object *object = object_from(exemplar);
    if (!reference_is(meta, VX_TYPE_META_FORMAT) || !object)
        return VX_ERROR_INVALID_REFERENCE;
    bool has_items = object->meta.type == VX_TYPE_OBJECT_ARRAY;
    meta->meta = rgbx_unfold(object->meta);
    meta->item = has_items ? rgbx_unfold(object->items[0]->meta) : (struct meta){0};
    return VX_SUCCESS;
}

vx_status vxQueryMetaFormatAttribute(vx_meta_format meta, vx_enum attribute, void *ptr,
                                     vx_size size)
{
    if (!reference_is(meta, VX_TYPE_META_FORMAT))
        return VX_ERROR_INVALID_REFERENCE;
    if (VX_TYPE(attribute) == VX_TYPE_TENSOR && takes(meta, attribute))
        return tensor_query_meta(&meta->meta, attribute, ptr, size);
    if (VX_TYPE(attribute) == VX_TYPE_TENSOR)
        return VX_ERROR_INVALID_TYPE;
    if (attribute == VX_USER_DATA_OBJECT_NAME)
        return takes(meta, attribute) ? user_data_get_name(&meta->meta, ptr, size)
                                      : VX_ERROR_INVALID_TYPE;
    const struct field *field;
    vx_status status = find_field(meta, attribute, &field);
    if (status != VX_SUCCESS)
        return status;

    union value value = load(&meta->meta, field);
    if (field->kind == FIELD_WIDE_UINT)
        return ATTRIBUTE_GET(ptr, size, vx_size, value.uint);
    return attribute_get(ptr, size, &value, stored_size(field));
}
