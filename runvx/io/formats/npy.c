#include "io/formats/npy.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "\x93NUMPY"

enum {
    MAGIC_SIZE = sizeof MAGIC - 1,
    MAX_HEADER = 10000, /* as in NumPy */
    MAX_AXES = 64,
    ALIGNMENT = 64,
};

/* What a header says. */
struct array {
    struct npy_order order;
    char kind;
    size_t item_size;
    size_t rank, dims[MAX_AXES]; /* in our order */
};

char npy_kind(vx_enum type)
{
    if (type == VX_TYPE_FLOAT16 || type == VX_TYPE_FLOAT32)
        return 'f';
    return type == VX_TYPE_UINT8 || type == VX_TYPE_UINT16 || type == VX_TYPE_UINT32 ? 'u' : 'i';
}

static struct array array_of(const struct tensor_layout *layout)
{
    struct array array = {.kind = npy_kind(layout->type),
                          .item_size = value_size(layout->type),
                          .rank = layout->rank};
    memcpy(array.dims, layout->dims, sizeof layout->dims);
    return array;
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* The header is a Python dictionary. Gives the text after a key's colon, or "". */
static const char *value_of(const char *header, const char *key)
{
    const char *found = strstr(header, key), *colon = found ? strchr(found, ':') : NULL;
    return colon ? skip_blanks(colon + 1) : "";
}

/* '<f4' */
static bool parse_descr(const char *text, struct array *array)
{
    if (strlen(text) < 5 || !strchr("'\"", text[0]) || !strchr("<>|=", text[1]) ||
        !strchr("fiubc", text[2]) || !isdigit((unsigned char)text[3]))
        return false;
    char *end;
    array->order.is_big_endian = text[1] == '>';
    array->kind = text[2];
    array->item_size = strtoul(text + 3, &end, 10);
    return *end == text[0];
}

/* (3, 4), or from Python 2, (3L, 4L) */
static bool parse_shape(const char *text, struct array *array)
{
    if (*text != '(')
        return false;
    text = skip_blanks(text + 1);
    while (isdigit((unsigned char)*text) && array->rank < MAX_AXES) {
        char *end;
        memmove(array->dims + 1, array->dims, array->rank++ * sizeof *array->dims);
        array->dims[0] = strtoull(text, &end, 10);
        text = skip_blanks(end + (*end == 'L'));
        if (*text != ',')
            break;
        text = skip_blanks(text + 1);
    }
    return *text == ')';
}

/* These two return what is wrong, or NULL. */

static const char *parse_header(const char *header, struct array *array)
{
    const char *order = value_of(header, "fortran_order");
    array->order.is_fortran = strncmp(order, "True", 4) == 0;
    if ((!array->order.is_fortran && strncmp(order, "False", 5) != 0) ||
        !parse_shape(value_of(header, "shape"), array))
        return "has a damaged header";
    return parse_descr(value_of(header, "descr"), array) ? NULL : "does not hold plain numbers";
}

static const char *read_array(FILE *stream, struct array *array)
{
    uint8_t start[MAGIC_SIZE + 2];
    if (fread(start, sizeof start, 1, stream) != 1 || memcmp(start, MAGIC, MAGIC_SIZE) != 0)
        return "is not a .npy file";
    int version = start[MAGIC_SIZE];
    if (version < 1 || version > 3)
        return "has a .npy version other than 1, 2 or 3";

    uint32_t length = 0;
    char header[MAX_HEADER + 1] = "";
    if (fread(&length, version == 1 ? 2 : 4, 1, stream) != 1 || length > MAX_HEADER ||
        fread(header, 1, length, stream) != length)
        return "has a damaged header";
    return parse_header(header, array);
}

static void print_shape(struct text *text, const struct array *array)
{
    text_printf(text, "(");
    for (size_t i = array->rank; i-- > 0;)
        text_printf(text, "%zu%s", array->dims[i], i > 0 ? ", " : array->rank == 1 ? "," : "");
    text_printf(text, ")");
}

/* "float32 of shape (3, 4)" */
static void print_array(struct text *text, const struct array *array)
{
    const char *kind = array->kind == 'f'   ? "float"
                       : array->kind == 'i' ? "int"
                       : array->kind == 'u' ? "uint"
                                            : "complex";
    if (array->kind == 'b')
        text_printf(text, "bool of shape ");
    else
        text_printf(text, "%s%zu of shape ", kind, 8 * array->item_size);
    print_shape(text, array);
}

static size_t extent(const struct array *array, size_t dimension)
{
    return dimension < array->rank ? array->dims[dimension] : 1;
}

static bool fits(const struct array *found, const struct array *expected)
{
    for (size_t i = 0; i < MAX_AXES; i++) {
        if (extent(found, i) != extent(expected, i))
            return false;
    }
    return (found->kind == 'b' ? 'u' : found->kind) == expected->kind &&
           found->item_size == expected->item_size;
}

enum status npy_read_header(FILE *stream, const struct tensor_file *file,
                            const struct tensor_layout *layout, struct npy_order *order)
{
    struct array found = {0}, expected = array_of(layout);
    const char *fault = read_array(stream, &found);
    if (ferror(stream))
        return fail_file(file->place, tensor_file_unfit(file), "read", file->name);
    if (fault)
        return fail_with(file->place, tensor_file_unfit(file), "'%s' %s", file->name, fault);
    *order = found.order;
    if (fits(&found, &expected))
        return STATUS_OK;

    struct text text = {0};
    print_array(&text, &found);
    text_printf(&text, ", expected ");
    print_array(&text, &expected);
    text_printf(&text, " for ");
    print_tensor_layout(&text, layout);
    enum status status = fail_with(file->place, tensor_file_unfit(file), "'%s' holds %s",
                                   file->name, text_string(&text));
    text_free(&text);
    return status;
}

/* In Fortran order our last dimension varies fastest. */
static size_t fortran_index(const struct tensor_layout *layout, size_t index)
{
    size_t result = 0;
    for (size_t i = 0; i < layout->rank; index /= layout->dims[i++])
        result = result * layout->dims[i] + index % layout->dims[i];
    return result;
}

enum status npy_reorder(struct tensor *tensor, struct npy_order order, struct place place)
{
    if (!order.is_big_endian && !order.is_fortran)
        return STATUS_OK;
    const struct tensor_layout *layout = &tensor->layout;
    size_t size = value_size(layout->type), count = tensor_elements(layout);
    uint8_t *ordered = malloc(count * size);
    if (!ordered)
        return fail_memory(place);

    for (size_t i = 0; i < count; i++) {
        size_t source = order.is_fortran ? fortran_index(layout, i) : i;
        for (size_t byte = 0; byte < size; byte++)
            ordered[i * size + byte] =
                tensor->bytes[source * size + (order.is_big_endian ? size - 1 - byte : byte)];
    }
    memcpy(tensor->bytes, ordered, count * size);
    free(ordered);
    return STATUS_OK;
}

enum status npy_write_header(FILE *stream, const struct tensor_layout *layout, struct place place)
{
    struct array array = array_of(layout);
    struct text header = {0};
    text_printf(&header, "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': ",
                array.item_size == 1 ? '|' : '<', array.kind, array.item_size);
    print_shape(&header, &array);
    text_printf(&header, ", }");

    /* Whatever the shape, the elements start where NumPy's own would. */
    int length = 2 * ALIGNMENT - (MAGIC_SIZE + 4);
    (void)fprintf(stream, "%s%c%c%c%c%-*s\n", MAGIC, 1, 0, length, 0, length - 1,
                  text_string(&header));
    enum status status = header.failed ? fail_memory(place) : STATUS_OK;
    text_free(&header);
    return status;
}
