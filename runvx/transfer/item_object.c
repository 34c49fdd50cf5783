#include "transfer/item_object.h"

#include <VX/vx_ext_runvx.h>
#include <assert.h>
#include <string.h>

static const struct {
    vx_enum type;
    struct item_layout layout;
} array_items[] = {
    {VX_TYPE_KEYPOINT,
     {.fields = {{"x", VX_TYPE_INT32, .width = 4},
                 {"y", VX_TYPE_INT32, .width = 4},
                 {"strength", VX_TYPE_FLOAT32, .width = 20, .digits = DIGITS_EXPONENT},
                 {"scale", VX_TYPE_FLOAT32, .width = 20, .digits = DIGITS_EXPONENT},
                 {"orientation", VX_TYPE_FLOAT32, .width = 20, .digits = DIGITS_EXPONENT},
                 {"status", VX_TYPE_INT32, .width = 1},
                 {"error", VX_TYPE_FLOAT32, .width = 20, .digits = DIGITS_EXPONENT}}}},
    {VX_TYPE_COORDINATES2D,
     {.fields = {{"x", VX_TYPE_INT32, .width = 4}, {"y", VX_TYPE_INT32, .width = 4}}}},
    {VX_TYPE_COORDINATES3D,
     {.fields = {{"x", VX_TYPE_INT32, .width = 4},
                 {"y", VX_TYPE_INT32, .width = 4},
                 {"z", VX_TYPE_INT32, .width = 4}}}},
    {VX_TYPE_RECTANGLE,
     {.fields = {{"start_x", VX_TYPE_INT32, .width = 4},
                 {"start_y", VX_TYPE_INT32, .width = 4},
                 {"end_x", VX_TYPE_INT32, .width = 4},
                 {"end_y", VX_TYPE_INT32, .width = 4}}}},
    {VX_TYPE_COORDINATES2DF,
     {.fields = {{"x", VX_TYPE_FLOAT32, .digits = DIGITS_TWELVE},
                 {"y", VX_TYPE_FLOAT32, .digits = DIGITS_TWELVE}}}},
    {VX_TYPE_LINE_2D,
     {.fields = {{"start_x", .type = VX_TYPE_FLOAT32},
                 {"start_y", .type = VX_TYPE_FLOAT32},
                 {"end_x", .type = VX_TYPE_FLOAT32},
                 {"end_y", .type = VX_TYPE_FLOAT32}},
      .text = TEXT_HEX}},
    {RVX_TYPE_BLOB,
     {.fields = {{"area", VX_TYPE_UINT32, .width = 7, .most = RVX_MAX_PIXELS},
                 {"left", VX_TYPE_UINT32, .width = 4, .most = RVX_MAX_SIDE},
                 {"top", VX_TYPE_UINT32, .width = 4, .most = RVX_MAX_SIDE},
                 {"width", VX_TYPE_UINT32, .width = 4, .most = RVX_MAX_SIDE},
                 {"height", VX_TYPE_UINT32, .width = 4, .most = RVX_MAX_SIDE},
                 {"x", .type = VX_TYPE_FLOAT32},
                 {"y", .type = VX_TYPE_FLOAT32}}}},
    {RVX_TYPE_BOX,
     {.fields = {{"left", .type = VX_TYPE_FLOAT32},
                 {"top", .type = VX_TYPE_FLOAT32},
                 {"right", .type = VX_TYPE_FLOAT32},
                 {"bottom", .type = VX_TYPE_FLOAT32},
                 {"score", .type = VX_TYPE_FLOAT32},
                 {"label", VX_TYPE_UINT32, .width = 4},
                 {"index", VX_TYPE_UINT32, .width = 6}}}},
    {VX_TYPE_INT32, {.fields = {{.type = VX_TYPE_INT32}}}},
    {VX_TYPE_UINT32, {.fields = {{.type = VX_TYPE_UINT32}}}},
    {VX_TYPE_BOOL, {.fields = {{.type = VX_TYPE_INT32}}}},
    {VX_TYPE_FLOAT32, {.fields = {{.type = VX_TYPE_FLOAT32, .digits = DIGITS_TWELVE}}}},
    {VX_TYPE_FLOAT64, {.fields = {{.type = VX_TYPE_FLOAT64}}}},
};

static struct item_layout layout_of_item(vx_enum type)
{
    for (size_t i = 0; i < ARRAY_COUNT(array_items); i++) {
        if (array_items[i].type == type)
            return array_items[i].layout;
    }
    bool is_number = type < VX_TYPE_USER_STRUCT_START && value_size(type) > 0;
    return (struct item_layout){.fields = {{.type = is_number ? type : VX_TYPE_UINT8}},
                                .is_struct = !is_number,
                                .text = TEXT_HEX};
}

static struct item_layout layout_of_numbers(vx_enum type, int width, size_t count)
{
    return (struct item_layout){.fields = {{.type = type, .width = width}},
                                .item_size = value_size(type),
                                .capacity = count};
}

/* The queries below cannot fail: each object is real, and of the type that they ask about. */

static vx_enum item_type_of(vx_array array)
{
    vx_enum type = VX_TYPE_INVALID;
    vxQueryArray(array, VX_ARRAY_ITEMTYPE, &type, sizeof type);
    return type;
}

static struct item_layout describe_array(vx_reference object)
{
    vx_array array = (vx_array)object;
    struct item_layout layout = layout_of_item(item_type_of(array));
    layout.is_variable = true;
    vxQueryArray(array, VX_ARRAY_ITEMSIZE, &layout.item_size, sizeof layout.item_size);
    vxQueryArray(array, VX_ARRAY_CAPACITY, &layout.capacity, sizeof layout.capacity);
    return layout;
}

static vx_status copy_array(vx_reference object, struct items *items, vx_enum usage)
{
    vx_array array = (vx_array)object;
    size_t stride = items->layout.item_size;
    vx_status status = usage == VX_READ_ONLY ? vxQueryArray(array, VX_ARRAY_NUMITEMS, &items->count,
                                                            sizeof items->count)
                                             : vxTruncateArray(array, 0);
    if (status != VX_SUCCESS || items->count == 0)
        return status;
    if (usage == VX_WRITE_ONLY)
        return vxAddArrayItems(array, items->count, items->bytes, stride);
    return vxCopyArrayRange(array, 0, items->count, stride, items->bytes, usage,
                            VX_MEMORY_TYPE_HOST);
}

static struct item_layout describe_matrix(vx_reference object)
{
    vx_enum type = VX_TYPE_INVALID;
    vx_size columns = 0, rows = 0;
    vxQueryMatrix((vx_matrix)object, VX_MATRIX_TYPE, &type, sizeof type);
    vxQueryMatrix((vx_matrix)object, VX_MATRIX_COLUMNS, &columns, sizeof columns);
    vxQueryMatrix((vx_matrix)object, VX_MATRIX_ROWS, &rows, sizeof rows);
    struct item_layout layout = layout_of_numbers(type, 0, columns * rows);
    layout.columns = columns;
    layout.text = TEXT_ONE_LINE;
    return layout;
}

static vx_status copy_matrix(vx_reference object, struct items *items, vx_enum usage)
{
    return vxCopyMatrix((vx_matrix)object, items->bytes, usage, VX_MEMORY_TYPE_HOST);
}

static struct item_layout describe_convolution(vx_reference object)
{
    vx_size columns = 0, rows = 0;
    vxQueryConvolution((vx_convolution)object, VX_CONVOLUTION_COLUMNS, &columns, sizeof columns);
    vxQueryConvolution((vx_convolution)object, VX_CONVOLUTION_ROWS, &rows, sizeof rows);
    struct item_layout layout = layout_of_numbers(VX_TYPE_INT16, 6, columns * rows);
    layout.columns = columns;
    layout.has_scale = true;
    layout.text = TEXT_SPACED_ROWS;
    return layout;
}

static vx_status copy_convolution(vx_reference object, struct items *items, vx_enum usage)
{
    vx_convolution convolution = (vx_convolution)object;
    vx_uint32 *scale = &items->scale;
    vx_status status =
        vxCopyConvolutionCoefficients(convolution, items->bytes, usage, VX_MEMORY_TYPE_HOST);
    items->has_scale |= usage == VX_READ_ONLY;
    if (status != VX_SUCCESS || !items->has_scale)
        return status;
    if (usage == VX_READ_ONLY)
        return vxQueryConvolution(convolution, VX_CONVOLUTION_SCALE, scale, sizeof *scale);
    return vxSetConvolutionAttribute(convolution, VX_CONVOLUTION_SCALE, scale, sizeof *scale);
}

static struct item_layout describe_lut(vx_reference object)
{
    vx_enum type = VX_TYPE_INVALID;
    vx_size count = 0;
    vxQueryLUT((vx_lut)object, VX_LUT_TYPE, &type, sizeof type);
    vxQueryLUT((vx_lut)object, VX_LUT_COUNT, &count, sizeof count);
    return layout_of_numbers(type, 0, count);
}

static vx_status copy_lut(vx_reference object, struct items *items, vx_enum usage)
{
    return vxCopyLUT((vx_lut)object, items->bytes, usage, VX_MEMORY_TYPE_HOST);
}

static struct item_layout describe_distribution(vx_reference object)
{
    vx_size bins = 0;
    vxQueryDistribution((vx_distribution)object, VX_DISTRIBUTION_BINS, &bins, sizeof bins);
    return layout_of_numbers(VX_TYPE_UINT32, 8, bins);
}

static vx_status copy_distribution(vx_reference object, struct items *items, vx_enum usage)
{
    return vxCopyDistribution((vx_distribution)object, items->bytes, usage, VX_MEMORY_TYPE_HOST);
}

static struct item_layout describe_remap(vx_reference object)
{
    vx_uint32 width = 0, height = 0;
    vxQueryRemap((vx_remap)object, VX_REMAP_DESTINATION_WIDTH, &width, sizeof width);
    vxQueryRemap((vx_remap)object, VX_REMAP_DESTINATION_HEIGHT, &height, sizeof height);
    struct item_layout layout = layout_of_item(VX_TYPE_COORDINATES2DF);
    layout.item_size = sizeof(vx_coordinates2df_t);
    layout.capacity = (size_t)width * height;
    layout.columns = width;
    return layout;
}

static vx_status copy_remap(vx_reference object, struct items *items, vx_enum usage)
{
    const struct item_layout *layout = &items->layout;
    vx_rectangle_t whole = {0, 0, layout->columns, layout->capacity / layout->columns};
    return vxCopyRemapPatch((vx_remap)object, &whole, layout->columns * layout->item_size,
                            items->bytes, VX_TYPE_COORDINATES2DF, usage, VX_MEMORY_TYPE_HOST);
}

static struct item_layout describe_user_data(vx_reference object)
{
    vx_size size = 0;
    vxQueryUserDataObject((vx_user_data_object)object, VX_USER_DATA_OBJECT_SIZE, &size,
                          sizeof size);
    struct item_layout layout = layout_of_numbers(VX_TYPE_UINT8, 0, size);
    layout.is_variable = true;
    return layout;
}

/* Its items are its valid bytes. Filling it clears the rest, which a kernel may read even so. */
static vx_status copy_user_data(vx_reference object, struct items *items, vx_enum usage)
{
    vx_user_data_object data = (vx_user_data_object)object;
    vx_size *valid = &items->count;
    if (usage == VX_WRITE_ONLY)
        memset(items->bytes + *valid, 0, items->layout.capacity - *valid);
    vx_status status = vxCopyUserDataObject(data, 0, 0, items->bytes, usage, VX_MEMORY_TYPE_HOST);
    if (status != VX_SUCCESS)
        return status;
    if (usage == VX_READ_ONLY)
        return vxQueryUserDataObject(data, VX_USER_DATA_OBJECT_VALID_SIZE, valid, sizeof *valid);
    return vxSetUserDataObjectAttribute(data, VX_USER_DATA_OBJECT_VALID_SIZE, valid, sizeof *valid);
}

static const struct item_class classes[] = {
    {VX_TYPE_ARRAY, describe_array, copy_array, 0},
    {VX_TYPE_MATRIX, describe_matrix, copy_matrix, 1},
    {VX_TYPE_CONVOLUTION, describe_convolution, copy_convolution, 0},
    {VX_TYPE_LUT, describe_lut, copy_lut, 0},
    {VX_TYPE_DISTRIBUTION, describe_distribution, copy_distribution, 0},
    {VX_TYPE_REMAP, describe_remap, copy_remap, 2},
    {VX_TYPE_USER_DATA_OBJECT, describe_user_data, copy_user_data, 0},
};

enum status item_object_open(struct item_object *object, vx_reference ref, struct place place)
{
    vx_enum type = type_of(ref);
    *object = (struct item_object){.ref = ref, .place = place};
    for (size_t i = 0; i < ARRAY_COUNT(classes); i++) {
        if (classes[i].type == type)
            object->class = &classes[i];
    }
    assert(object->class);
    if (type == VX_TYPE_ARRAY)
        object->item_type = item_type_of((vx_array)ref);
    struct item_layout layout = object->class->describe(ref);
    return items_allocate(&object->items, &layout, place);
}

void item_object_close(struct item_object *object)
{
    items_free(&object->items);
}

enum status item_object_fetch(struct item_object *object)
{
    return check_vx(object->place, object->class->copy(object->ref, &object->items, VX_READ_ONLY),
                    "read the object");
}

/* Expressions count on these limits to keep their products within 64 bits. */
static enum status check_limits(const struct item_object *object)
{
    const struct items *items = &object->items;
    for (int i = 0; i < ITEM_MAX_FIELDS; i++) {
        const struct item_field *field = &items->layout.fields[i];
        for (size_t item = 0; field->most && item < items->count; item++) {
            double number = items_number(items, item, i);
            if (number > field->most)
                return fail_input(object->place,
                                  "the %s of item %zu is %.0f, and no image gives more than %u",
                                  field->name, item, number, field->most);
        }
    }
    return STATUS_OK;
}

enum status item_object_store(struct item_object *object)
{
    enum status status = check_limits(object);
    if (status != STATUS_OK)
        return status;
    return check_vx(object->place, object->class->copy(object->ref, &object->items, VX_WRITE_ONLY),
                    "fill the object");
}
