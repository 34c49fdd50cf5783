/*
 * Items as a NumPy array: (count[, fields]), or for a grid (rows, columns[, fields]). A
 * convolution's scale follows as a second array, which numpy.load leaves unread.
 */
#include "io/formats/npy.h"
#include "io/item_file.h"

/* Doubles hold both the integers and the floats of a keypoint. */
static vx_enum common_type(const struct item_layout *layout)
{
    for (int i = 1; i < ITEM_MAX_FIELDS && layout->fields[i].type; i++) {
        if (layout->fields[i].type != layout->fields[0].type)
            return VX_TYPE_FLOAT64;
    }
    return layout->fields[0].type;
}

static struct npy_array array_of(const struct item_layout *layout, size_t count)
{
    struct npy_array array = npy_array_of(common_type(layout));
    size_t fields = items_field_count(layout);
    if (fields > 1)
        array.dims[array.rank++] = fields;
    if (layout->columns)
        array.dims[array.rank++] = layout->columns;
    array.dims[array.rank++] = layout->columns ? count / layout->columns : count;
    return array;
}

/* Axes of 1 do not count, so OpenCV's (N, 1, 2) is a list of points. */
static bool same_shape(const struct npy_array *a, const struct npy_array *b)
{
    for (size_t i = 0, j = 0;; i++, j++) {
        while (i < a->rank && a->dims[i] == 1)
            i++;
        while (j < b->rank && b->dims[j] == 1)
            j++;
        if (i == a->rank || j == b->rank)
            return i == a->rank && j == b->rank;
        if (a->dims[i] != b->dims[j])
            return false;
    }
}

static enum status count_items(struct items *items, const struct data_file *file,
                               const struct npy_array *found)
{
    const struct item_layout *layout = &items->layout;
    size_t count = npy_count(found) / items_field_count(layout);
    items->count = layout->is_variable && count <= layout->capacity ? count : layout->capacity;
    struct npy_array expected = array_of(layout, items->count);
    bool is_empty = layout->is_variable && npy_count(found) == 0;
    if (npy_type(found) != VX_TYPE_INVALID && (is_empty || same_shape(found, &expected)))
        return STATUS_OK;

    struct text text = {0};
    expected = array_of(layout, layout->capacity);
    npy_print(&text, found);
    text_printf(&text, ", expected %s", layout->is_variable ? "at most " : "");
    npy_print(&text, &expected);
    enum status status = fail_with(file->place, data_file_unfit(file), "'%s' holds %s", file->name,
                                   text_string(&text));
    text_free(&text);
    return status;
}

static enum status load_array(struct items *items, const struct data_file *file, FILE *stream)
{
    struct npy_array array;
    enum status status = npy_read_header(stream, file, &array);
    if (status == STATUS_OK)
        status = count_items(items, file, &array);
    if (status != STATUS_OK)
        return status;

    size_t count = npy_count(&array);
    uint8_t *stored = calloc(count + 1, array.item_size);
    if (!stored)
        return fail_memory(file->place);
    if (fread(stored, array.item_size, count, stream) != count)
        status = ferror(stream) ? data_file_unreadable(file)
                                : fail_with(file->place, data_file_unfit(file),
                                            "'%s' ends inside its elements", file->name);
    struct item_cursor at = {0};
    for (size_t i = 0; status == STATUS_OK && i < count; i++, items_advance(items, &at)) {
        struct value value;
        npy_get(&array, stored, i, &value);
        status = npy_convert(file, &value, items->layout.fields[at.field].type);
        if (status == STATUS_OK)
            items_set(items, at, &value);
    }
    free(stored);
    return status;
}

static struct items scale_as_items(vx_uint32 *scale)
{
    return (struct items){
        .layout = {.fields = {{.type = VX_TYPE_UINT32}}, .item_size = sizeof *scale, .capacity = 1},
        .count = 1,
        .bytes = (uint8_t *)scale,
    };
}

enum status items_load_npy(struct items *items, const struct item_file *file, FILE *stream)
{
    const struct data_file *data = &file->data;
    bool has_more = false;
    enum status status = load_array(items, data, stream);
    if (status == STATUS_OK)
        status = data_file_peek(data, stream, &has_more);
    if (status == STATUS_OK && has_more && items->layout.has_scale) {
        struct items scale = scale_as_items(&items->scale);
        items->has_scale = true;
        status = load_array(&scale, data, stream);
        if (status == STATUS_OK)
            status = data_file_peek(data, stream, &has_more);
    }
    if (status != STATUS_OK || !has_more)
        return status;
    return fail_with(data->place, data_file_unfit(data),
                     "'%s' goes on after the elements that its header counts", data->name);
}

static enum status save_array(const struct items *items, FILE *stream, struct place place)
{
    struct npy_array array = array_of(&items->layout, items->count);
    vx_enum type = common_type(&items->layout);
    enum status status = npy_write_header(stream, &array, place);
    for (struct item_cursor at = {0}; at.item < items->count; items_advance(items, &at)) {
        struct value value = items_get(items, at);
        if (value.type != type)
            (void)value_from_number(value_number(&value), type, &value);
        (void)fwrite(&value.as, array.item_size, 1, stream);
    }
    return status;
}

enum status items_save_npy(const struct items *items, FILE *stream, struct place place)
{
    vx_uint32 number = items->scale;
    struct items scale = scale_as_items(&number);
    enum status status = save_array(items, stream, place);
    return status == STATUS_OK && items->has_scale ? save_array(&scale, stream, place) : status;
}
