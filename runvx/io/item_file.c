#include "io/item_file.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

#include "io/known.h"
#include "io/output.h"

enum {
    /* Far more than any text needs, so that an endless pipe is an error. */
    TEXT_SPARE_BYTES = 1 << 20,
    TEXT_BYTES_PER_BYTE = 256,
};

enum status item_file_bad_value(const struct item_file *file, size_t line, const char *word,
                                vx_enum type)
{
    struct text expected = {0};
    value_print_expected(&expected, type);
    enum status status = fail_input(file->data.place, "'%s' line %zu has '%.80s', expected %s",
                                    file->data.name, line, word, text_string(&expected));
    text_free(&expected);
    return status;
}

enum status item_file_append(const struct item_file *file, size_t line, struct items *items,
                             struct item_cursor *cursor, const struct value *value)
{
    if (cursor->item == items->layout.capacity)
        return fail_with(file->data.place, data_file_unfit(&file->data),
                         "'%s' line %zu goes on after the %zu item(s) that the object holds",
                         file->data.name, line, cursor->item);
    items_set(items, *cursor, value);
    items_advance(items, cursor);
    return STATUS_OK;
}

enum status item_file_end(const struct item_file *file, size_t line, struct items *items,
                          struct item_cursor end)
{
    const struct data_file *data = &file->data;
    items->count = end.item;
    if (end.offset > 0)
        return fail_with(data->place, data_file_unfit(data), "'%s' line %zu ends inside item %zu",
                         data->name, line, end.item);
    if (!items->layout.is_variable && end.item < items->layout.capacity)
        return fail_with(data->place, data_file_unfit(data),
                         "'%s' line %zu ends after %zu of %zu item(s)", data->name, line, end.item,
                         items->layout.capacity);
    return STATUS_OK;
}

/* A convolution's size tells whether a scale comes first. */
static enum status load_binary(struct items *items, const struct item_file *file, FILE *stream)
{
    const struct data_file *data = &file->data;
    const struct item_layout *layout = &items->layout;
    uint8_t tail[sizeof items->scale];
    size_t room = layout->capacity * layout->item_size;
    size_t size = fread(items->bytes, 1, room, stream);
    size += fread(tail, 1, layout->has_scale ? sizeof tail : 0, stream);
    bool has_more = getc(stream) != EOF;
    if (ferror(stream))
        return data_file_unreadable(data);

    if (!has_more && size == room + sizeof tail) {
        memcpy(&items->scale, items->bytes, sizeof tail);
        memmove(items->bytes, items->bytes + sizeof tail, room - sizeof tail);
        memcpy(items->bytes + room - sizeof tail, tail, sizeof tail);
        items->has_scale = true;
        size = room;
    }
    if (has_more || (!layout->is_variable && size != room))
        return fail_with(
            data->place, data_file_unfit(data),
            "'%s' has %s%zu byte(s), expected %s%s%zu item(s) of %zu byte(s)", data->name,
            has_more ? "more than " : "", size, file->needs_scale ? "a scale and " : "",
            layout->is_variable ? "at most " : "", layout->capacity, layout->item_size);
    items->count = size / layout->item_size;
    if (size % layout->item_size == 0)
        return STATUS_OK;
    return fail_with(data->place, data_file_unfit(data),
                     "'%s' ends inside item %zu: it has %zu byte(s), and an item takes %zu",
                     data->name, items->count, size, layout->item_size);
}

static bool is_text(int c)
{
    return isspace(c) || !iscntrl(c);
}

/* Copies the file with each line's end as one \n. */
static enum status copy_text(const struct data_file *file, FILE *stream, FILE *copy, size_t limit)
{
    size_t line = 1, size = 0;
    for (int c, last = 0; (c = getc_unlocked(stream)) != EOF; last = c) {
        if (!is_text(c))
            return fail_input(file->place,
                              "'%s' line %zu is not ASCII or UTF-8 numbers; if the file is binary, "
                              "add the option binary",
                              file->name, line);
        if (++size > limit)
            return fail_with(file->place, data_file_unfit(file),
                             "'%s' is far too long for the items that the object holds",
                             file->name);
        if (c == '\n' && last == '\r')
            continue;
        line += c == '\n' || c == '\r';
        (void)putc_unlocked(c == '\r' ? '\n' : c, copy);
    }
    return ferror(stream) ? data_file_unreadable(file) : STATUS_OK;
}

/* Files that were joined have one each. */
static void drop_byte_order_marks(char *text)
{
    char *to = strstr(text, BYTE_ORDER_MARK);
    if (!to)
        return;
    for (const char *from = to; *from;) {
        if (starts_with(from, BYTE_ORDER_MARK))
            from += strlen(BYTE_ORDER_MARK);
        else
            *to++ = *from++;
    }
    *to = '\0';
}

static enum status load_lines(struct items *items, const struct item_file *file, FILE *stream)
{
    char *text = NULL;
    size_t size, room = items->layout.capacity * items->layout.item_size;
    FILE *copy = open_memstream(&text, &size);
    if (!copy)
        return fail_memory(file->data.place);
    enum status status =
        copy_text(&file->data, stream, copy, TEXT_SPARE_BYTES + TEXT_BYTES_PER_BYTE * room);
    bool is_whole = !ferror(copy);
    if ((fclose(copy) != 0 || !is_whole) && status == STATUS_OK)
        status = fail_memory(file->data.place);

    if (status == STATUS_OK) {
        drop_byte_order_marks(text);
        status = file->encoding == ITEMS_CSV ? items_load_csv(items, file, text)
                                             : items_load_text(items, file, text);
    }
    free(text);
    return status;
}

/* Text that happens to be as long as the packed items has no control characters. */
static bool looks_binary(const struct item_layout *layout, FILE *stream)
{
    struct stat info;
    if (fstat(fileno(stream), &info) != 0 ||
        (size_t)info.st_size != layout->capacity * layout->item_size)
        return false;
    int c;
    do
        c = getc(stream);
    while (c != EOF && is_text(c));
    return fseek(stream, 0, SEEK_SET) == 0 && c != EOF;
}

static enum status load(struct items *items, const struct item_file *file, FILE *stream)
{
    const struct data_file *data = &file->data;
    const struct known_format *known = file->is_chosen ? NULL : known_ahead(stream);
    if (file->encoding == ITEMS_NPY || (known && known->kind == KNOWN_NUMPY))
        return items_load_npy(items, file, stream);
    if (known)
        return known_refuse_ahead(data->place, data->name, stream, "a list of items");
    bool is_binary = file->encoding == ITEMS_EITHER ? looks_binary(&items->layout, stream)
                                                    : file->encoding == ITEMS_BINARY;
    return is_binary ? load_binary(items, file, stream) : load_lines(items, file, stream);
}

static enum status check_scale(const struct items *items, const struct item_file *file)
{
    const struct data_file *data = &file->data;
    if (!items->has_scale && file->needs_scale)
        return fail_with(data->place, data_file_unfit(data), "'%s' has no scale", data->name);
    if (items->has_scale && !is_convolution_scale(items->scale))
        return fail_with(data->place, data_file_unfit(data),
                         "'%s' starts with the scale %u, expected a power of two", data->name,
                         items->scale);
    return STATUS_OK;
}

enum status items_load(struct items *items, const struct item_file *file)
{
    FILE *stream;
    items->has_scale = false;
    enum status status = data_file_open(&file->data, &stream);
    if (status == STATUS_OK)
        status = load(items, file, stream);
    data_file_close(&stream);
    return status == STATUS_OK ? check_scale(items, file) : status;
}

static enum status save(const struct items *items, const struct item_file *file, FILE *stream)
{
    switch (file->encoding) {
    case ITEMS_BINARY:
        (void)fwrite(&items->scale, sizeof items->scale, items->has_scale, stream);
        (void)fwrite(items->bytes, items->layout.item_size, items->count, stream);
        return STATUS_OK;
    case ITEMS_CSV:
        return items_save_csv(items, file, stream);
    case ITEMS_NPY:
        return items_save_npy(items, stream, file->data.place);
    default:
        return items_save_text(items, stream, file->data.place);
    }
}

enum status items_save(const struct items *items, const struct item_file *file)
{
    struct output *output;
    enum status status = output_open(&output, file->data.place, data_file_output(file->data.name));
    if (status == STATUS_OK)
        status = save(items, file, output_stream(output));
    if (status == STATUS_OK)
        status = output_commit(&output);
    output_discard(&output);
    return status;
}
