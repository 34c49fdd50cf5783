#include "io/formats/npy.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/names.h"

#define MAGIC "\x93NUMPY"

enum {
    MAGIC_SIZE = sizeof MAGIC - 1,
    MAX_HEADER = 10000, /* as in NumPy */
    ALIGNMENT = 64,
};

static const struct {
    vx_enum type;
    char kind;
    size_t size;
} types[] = {
    {VX_TYPE_UINT8, 'u', 1},   {VX_TYPE_UINT16, 'u', 2},  {VX_TYPE_UINT32, 'u', 4},
    {VX_TYPE_UINT64, 'u', 8},  {VX_TYPE_INT8, 'i', 1},    {VX_TYPE_INT16, 'i', 2},
    {VX_TYPE_INT32, 'i', 4},   {VX_TYPE_INT64, 'i', 8},   {VX_TYPE_FLOAT16, 'f', 2},
    {VX_TYPE_FLOAT32, 'f', 4}, {VX_TYPE_FLOAT64, 'f', 8}, {VX_TYPE_UINT8, 'b', 1},
};

struct npy_array npy_array_of(vx_enum type)
{
    if (type == VX_TYPE_BOOL)
        return (struct npy_array){.kind = 'b', .item_size = 1};
    for (size_t i = 0; i < ARRAY_COUNT(types); i++) {
        if (types[i].type == type)
            return (struct npy_array){.kind = types[i].kind, .item_size = types[i].size};
    }
    bool is_unsigned = type == VX_TYPE_SIZE || type == VX_TYPE_DF_IMAGE;
    return (struct npy_array){.kind = is_unsigned ? 'u' : 'i', .item_size = value_size(type)};
}

vx_enum npy_type(const struct npy_array *array)
{
    for (size_t i = 0; i < ARRAY_COUNT(types); i++) {
        if (types[i].kind == array->kind && types[i].size == array->item_size)
            return types[i].type;
    }
    return VX_TYPE_INVALID;
}

size_t npy_count(const struct npy_array *array)
{
    size_t count = 1, bytes;
    for (size_t i = 0; i < array->rank; i++) {
        if (__builtin_mul_overflow(count, array->dims[i], &count))
            return SIZE_MAX;
    }
    return __builtin_mul_overflow(count, array->item_size, &bytes) ? SIZE_MAX : count;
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
static bool parse_descr(const char *text, struct npy_array *array)
{
    if (strlen(text) < 5 || !strchr("'\"", text[0]) || !strchr("<>|=", text[1]) ||
        !strchr("fiubc", text[2]) || !isdigit((unsigned char)text[3]))
        return false;
    char *end;
    array->is_big_endian = text[1] == '>';
    array->kind = text[2];
    array->item_size = strtoul(text + 3, &end, 10);
    return *end == text[0];
}

/* (3, 4), or from Python 2, (3L, 4L) */
static bool parse_shape(const char *text, struct npy_array *array)
{
    if (*text != '(')
        return false;
    text = skip_blanks(text + 1);
    while (isdigit((unsigned char)*text) && array->rank < NPY_MAX_AXES) {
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

static const char *parse_header(const char *header, struct npy_array *array)
{
    const char *order = value_of(header, "fortran_order");
    array->is_fortran = starts_with(order, "True");
    if ((!array->is_fortran && !starts_with(order, "False")) ||
        !parse_shape(value_of(header, "shape"), array))
        return "has a damaged header";
    return parse_descr(value_of(header, "descr"), array) ? NULL : "does not hold plain numbers";
}

static const char *read_array(FILE *stream, struct npy_array *array)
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

static void print_shape(struct text *text, const struct npy_array *array)
{
    text_printf(text, "(");
    for (size_t i = array->rank; i-- > 0;)
        text_printf(text, "%zu%s", array->dims[i], i > 0 ? ", " : array->rank == 1 ? "," : "");
    text_printf(text, ")");
}

void npy_print(struct text *text, const struct npy_array *array)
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

void npy_print_index(struct text *text, const struct npy_array *array, size_t index)
{
    size_t stride = npy_count(array);
    text_printf(text, "[");
    for (size_t i = array->rank; i-- > 0; index %= stride) {
        stride /= array->dims[i];
        text_printf(text, "%zu%s", index / stride, i > 0 ? ", " : "");
    }
    text_printf(text, "]");
}

enum status npy_read_header(FILE *stream, const struct data_file *file, struct npy_array *array)
{
    *array = (struct npy_array){0};
    const char *fault = read_array(stream, array);
    if (ferror(stream))
        return data_file_unreadable(file);
    return fault ? fail_with(file->place, data_file_unfit(file), "'%s' %s", file->name, fault)
                 : STATUS_OK;
}

enum status npy_write_header(FILE *stream, const struct npy_array *array, struct place place)
{
    struct text header = {0};
    text_printf(&header, "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': ",
                array->item_size == 1 ? '|' : '<', array->kind, array->item_size);
    print_shape(&header, array);
    text_printf(&header, ", }");

    /* Whatever the shape, the elements start where NumPy's own would. */
    int length = 2 * ALIGNMENT - (MAGIC_SIZE + 4);
    (void)fprintf(stream, "%s%c%c%c%c%-*s\n", MAGIC, 1, 0, length, 0, length - 1,
                  text_string(&header));
    enum status status = header.failed ? fail_memory(place) : STATUS_OK;
    text_free(&header);
    return status;
}

/* In Fortran order our last dimension varies fastest. */
static size_t fortran_index(const struct npy_array *array, size_t index)
{
    size_t result = 0;
    for (size_t i = 0; i < array->rank; index /= array->dims[i++])
        result = result * array->dims[i] + index % array->dims[i];
    return result;
}

void npy_get(const struct npy_array *array, const uint8_t *stored, size_t index,
             struct value *value)
{
    size_t size = array->item_size;
    const uint8_t *element =
        stored + size * (array->is_fortran ? fortran_index(array, index) : index);
    uint8_t *bytes = (uint8_t *)&value->as;
    value->type = npy_type(array);
    for (size_t i = 0; i < size; i++)
        bytes[i] = element[array->is_big_endian ? size - 1 - i : i];
}

enum status npy_convert(const struct data_file *file, struct value *value, vx_enum type)
{
    if (value->type == type)
        return STATUS_OK;
    long double number = value_number(value);
    bool fits = value_from_number(number, type, value);
    bool may_round = !file->is_golden || file->is_tolerant;
    if (fits && (may_round || isnan(number) || value_number(value) == number))
        return STATUS_OK;
    return fail_with(file->place, data_file_unfit(file), "'%s' holds %.17Lg, which is no %s%s",
                     file->name, number, name_of(type).text,
                     fits ? "; save the golden in that type, or give a tolerance" : "");
}
