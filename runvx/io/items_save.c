#include "io/items.h"
#include "io/output.h"

static void print_field(struct text *text, const struct item_field *field,
                        const struct value *value)
{
    if (field->digits == DIGITS_SHORTEST)
        value_print(text, value);
    else if (field->digits == DIGITS_TWELVE)
        text_printf(text, "%.12Lg", value_number(value));
    else
        text_printf(text, "%.12Le", value_number(value));
}

/* False if memory ran out. */
static bool write_item(FILE *stream, const struct items *items, size_t item)
{
    bool failed = false;
    for (struct item_cursor at = {.item = item}; at.item == item; items_advance(items, &at)) {
        const struct item_field *field = &items->layout.fields[at.field];
        struct value value = items_get(items, at);
        struct text text = {0};
        if (items->layout.text == TEXT_HEX)
            text_printf(&text, "%s%02X", at.offset ? "" : " ", value.as.u8);
        else
            print_field(&text, field, &value);
        (void)fprintf(stream, "%s%*s", at.offset ? " " : "", field->width, text_string(&text));
        failed |= text.failed;
        text_free(&text);
    }
    return !failed;
}

static const char *text_before(const struct item_layout *layout, size_t item)
{
    if (layout->text != TEXT_SPACED_ROWS)
        return "";
    return item % layout->columns == 0 ? "\n " : " ";
}

static const char *text_after(const struct item_layout *layout, size_t item)
{
    if (layout->text == TEXT_ONE_LINE)
        return item + 1 == layout->capacity ? " \n" : " ";
    return layout->text != TEXT_SPACED_ROWS || (item + 1) % layout->columns == 0 ? "\n" : "";
}

static bool write_text(FILE *stream, const struct items *items)
{
    struct items view = items_as_text(items);
    if (view.layout.has_scale)
        (void)fprintf(stream, "%u\n", items->scale);
    for (size_t item = 0; item < items->count; item++) {
        (void)fputs(text_before(&view.layout, item), stream);
        if (!write_item(stream, &view, item))
            return false;
        (void)fputs(text_after(&view.layout, item), stream);
    }
    return true;
}

static void write_binary(FILE *stream, const struct items *items)
{
    if (items->layout.has_scale)
        (void)fwrite(&items->scale, sizeof items->scale, 1, stream);
    (void)fwrite(items->bytes, items->layout.item_size, items->count, stream);
}

enum status items_save(const struct items *items, const struct item_file *file)
{
    struct output *output;
    enum status status = output_open(&output, file->place, file->name);
    if (status != STATUS_OK)
        return status;

    if (file->encoding != ITEMS_TEXT) {
        write_binary(output_stream(output), items);
    } else if (!write_text(output_stream(output), items)) {
        output_discard(&output);
        return fail_memory(file->place);
    }
    return output_commit(&output);
}
