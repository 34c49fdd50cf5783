#include <ctype.h>
#include <string.h>
#include <sys/stat.h>

#include "io/items.h"
#include "io/output.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

struct loader {
    struct items *items;
    const struct item_file *file;
    FILE *stream;
    enum status if_unfit;

    size_t line; /* being read */
    size_t token_line;
    char token[VALUE_STRING_SIZE];
    bool is_garbled; /* the token is too long, or is not text */
};

static enum status fail_reading(const struct loader *loader)
{
    return fail_file(loader->file->place, STATUS_BAD_INPUT, "read", loader->file->name);
}

static enum status load_binary(struct loader *loader)
{
    struct items *items = loader->items;
    const struct item_layout *layout = &items->layout;
    size_t header = layout->has_scale ? sizeof items->scale : 0;
    size_t room = layout->capacity * layout->item_size;
    size_t size = fread(&items->scale, 1, header, loader->stream);
    size += fread(items->bytes, 1, room, loader->stream);
    bool has_more = getc(loader->stream) != EOF;
    if (ferror(loader->stream))
        return fail_reading(loader);

    const struct item_file *file = loader->file;
    if (has_more || (!layout->is_variable && size != header + room))
        return fail_with(file->place, loader->if_unfit,
                         "'%s' has %s%zu byte(s), expected %s%s%zu item(s) of %zu byte(s)",
                         file->name, has_more ? "more than " : "", size,
                         header ? "a scale and " : "", layout->is_variable ? "at most " : "",
                         layout->capacity, layout->item_size);
    items->count = (size - header) / layout->item_size;
    if ((size - header) % layout->item_size == 0)
        return STATUS_OK;
    return fail_with(file->place, loader->if_unfit,
                     "'%s' ends inside item %zu: it has %zu byte(s), and an item takes %zu",
                     file->name, items->count, size, layout->item_size);
}

/* False at the end of the file. */
static bool next_word(struct loader *loader)
{
    int c;
    while (isspace(c = getc(loader->stream)))
        loader->line += c == '\n';
    if (c == EOF)
        return false;

    size_t length = 0;
    for (; c != EOF && !isspace(c); c = getc(loader->stream)) {
        loader->is_garbled = iscntrl(c) || length == sizeof loader->token - 1;
        if (loader->is_garbled)
            break;
        loader->token[length++] = (char)c;
    }
    loader->token[length] = '\0';
    loader->token_line = loader->line;
    loader->line += c == '\n';
    return true;
}

static bool next_token(struct loader *loader)
{
    while (next_word(loader)) {
        size_t mark = strlen(BYTE_ORDER_MARK);
        if (strncmp(loader->token, BYTE_ORDER_MARK, mark) == 0)
            memmove(loader->token, loader->token + mark, strlen(loader->token + mark) + 1);
        if (*loader->token || loader->is_garbled)
            return true;
    }
    return false;
}

static bool text_to_byte(const char *text, struct value *value)
{
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    *value = (struct value){.type = VX_TYPE_UINT8, .as.u8 = (vx_uint8)strtoul(text, NULL, 16)};
    return digits <= 2 && !text[digits];
}

static enum status parse_token(const struct loader *loader, vx_enum type, struct value *value)
{
    const struct item_file *file = loader->file;
    if (loader->is_garbled)
        return fail_input(file->place,
                          "'%s' line %zu is not ASCII or UTF-8 numbers; if the file is binary, "
                          "add the option binary",
                          file->name, loader->token_line);

    bool is_hex = loader->items->layout.text == TEXT_HEX;
    if (is_hex ? text_to_byte(loader->token, value) : text_to_value(loader->token, type, value))
        return STATUS_OK;
    struct text expected = {0};
    value_print_expected(&expected, type);
    enum status status = fail_input(
        file->place, "'%s' line %zu has '%s', expected %s", file->name, loader->token_line,
        loader->token, is_hex ? "a byte in hexadecimal, 00 to FF" : text_string(&expected));
    text_free(&expected);
    return status;
}

static enum status check_text_end(const struct loader *loader, struct item_cursor end)
{
    const struct item_file *file = loader->file;
    const struct item_layout *layout = &loader->items->layout;
    if (ferror(loader->stream))
        return fail_reading(loader);
    if (end.offset > 0)
        return fail_with(file->place, loader->if_unfit, "'%s' line %zu ends inside item %zu",
                         file->name, loader->token_line, end.item);
    if (!layout->is_variable && end.item < layout->capacity)
        return fail_with(file->place, loader->if_unfit,
                         "'%s' line %zu ends after %zu of %zu item(s)", file->name,
                         loader->token_line, end.item, layout->capacity);
    return STATUS_OK;
}

static enum status load_text(struct loader *loader)
{
    struct items *items = loader->items, view = items_as_text(items);
    struct value value;
    if (view.layout.has_scale && next_token(loader)) {
        enum status status = parse_token(loader, VX_TYPE_UINT32, &value);
        if (status != STATUS_OK)
            return status;
        items->scale = value.as.u32;
    }

    struct item_cursor cursor = {0};
    for (; next_token(loader); items_advance(&view, &cursor)) {
        if (cursor.item == view.layout.capacity)
            return fail_with(loader->file->place, loader->if_unfit,
                             "'%s' line %zu goes on after the %zu item(s) that the object holds",
                             loader->file->name, loader->token_line, cursor.item);
        enum status status = parse_token(loader, view.layout.fields[cursor.field].type, &value);
        if (status != STATUS_OK)
            return status;
        items_set(&view, cursor, &value);
    }
    items->count = cursor.item;
    return check_text_end(loader, cursor);
}

/* Text that happens to be as long as the packed items has no control characters. */
static bool looks_binary(const struct loader *loader)
{
    const struct item_layout *layout = &loader->items->layout;
    struct stat info;
    if (fstat(fileno(loader->stream), &info) != 0 ||
        (size_t)info.st_size != layout->capacity * layout->item_size)
        return false;
    int c;
    do
        c = getc(loader->stream);
    while (c != EOF && (isspace(c) || !iscntrl(c)));
    return fseek(loader->stream, 0, SEEK_SET) == 0 && c != EOF;
}

enum status items_load(struct items *items, const struct item_file *file)
{
    bool is_pipe = strcmp(file->name, "-") == 0;
    struct loader loader = {
        .items = items,
        .file = file,
        .stream = is_pipe ? stdin : fopen(output_latest(file->name), "rbe"),
        .if_unfit = file->is_golden ? STATUS_MISMATCH : STATUS_BAD_INPUT,
        .line = 1,
        .token_line = 1,
    };
    if (!loader.stream)
        return fail_file(file->place, loader.if_unfit, file->is_golden ? "open the golden" : "open",
                         file->name);

    bool is_binary =
        file->encoding == ITEMS_EITHER ? looks_binary(&loader) : file->encoding == ITEMS_BINARY;
    enum status status = is_binary ? load_binary(&loader) : load_text(&loader);
    if (!is_pipe)
        (void)fclose(loader.stream);
    return status;
}
