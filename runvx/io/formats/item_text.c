/* Items as numbers between white space, laid out as AMD's runvx has them. */
#include <string.h>

#include "io/item_file.h"

#define BLANKS " \t\v\f\n"

/* A place in the text, and the word before it. */
struct scanner {
    const char *rest;
    size_t line;
    size_t column; /* how many words its line has before it */
    size_t indent; /* how many blanks */
    char word[VALUE_STRING_SIZE];
    size_t length; /* which may be more than `word` holds */
};

static struct scanner scanner_for(const char *text)
{
    return (struct scanner){.rest = text, .line = 1};
}

/* False, with the line unchanged, at the end of the text. */
static bool next_word(struct scanner *scanner)
{
    const char *word = scanner->rest + strspn(scanner->rest, BLANKS), *gap = scanner->rest;
    if (!*word)
        return false;
    scanner->column += scanner->length > 0;
    for (const char *end; (end = memchr(gap, '\n', word - gap)); gap = end + 1) {
        scanner->line++;
        scanner->column = 0;
    }
    scanner->indent = word - gap;
    scanner->length = strcspn(word, BLANKS);
    scanner->rest = word + scanner->length;
    size_t kept =
        scanner->length < sizeof scanner->word ? scanner->length : sizeof scanner->word - 1;
    memcpy(scanner->word, word, kept);
    scanner->word[kept] = '\0';
    return true;
}

static bool is_byte(const struct scanner *scanner)
{
    return scanner->length <= 2 &&
           strspn(scanner->word, "0123456789abcdefABCDEF") == scanner->length;
}

/* What the words of a text have in common. */
struct survey {
    size_t words, lines, widest; /* a line with the most words has this many */
    bool all_bytes, all_pairs;   /* of one or two hexadecimal digits; of two */
    bool has_letter, has_padding, has_indent;
};

static struct survey survey_of(const char *text)
{
    struct survey survey = {.all_bytes = true, .all_pairs = true};
    for (struct scanner at = scanner_for(text); next_word(&at); survey.words++) {
        survey.lines += at.column == 0;
        survey.widest = at.column < survey.widest ? survey.widest : at.column + 1;
        survey.all_bytes &= is_byte(&at);
        survey.all_pairs &= is_byte(&at) && at.length == 2;
        survey.has_letter |= strspn(at.word, "0123456789") < at.length;
        survey.has_padding |= at.word[0] == '0';
        survey.has_indent |= at.column == 0 && at.indent == 1;
    }
    return survey;
}

enum radix {
    RADIX_DECIMAL,
    RADIX_HEXADECIMAL,
    RADIX_UNCLEAR,
};

/* Bytes are written two digits each, an item on each line, after a blank. People write numbers. */
static enum radix radix_of(const struct item_layout *layout, const char *text)
{
    if (layout->text != TEXT_HEX)
        return RADIX_DECIMAL;
    if (layout->is_struct)
        return RADIX_HEXADECIMAL;
    struct survey survey = survey_of(text);
    if (survey.all_bytes && survey.has_letter)
        return RADIX_HEXADECIMAL;
    if (!survey.all_pairs)
        return RADIX_DECIMAL;

    size_t size = layout->item_size;
    bool is_laid_out = survey.widest == size && survey.words == survey.lines * size;
    if (is_laid_out && survey.has_indent)
        return RADIX_HEXADECIMAL;
    if (survey.has_padding)
        return size > 1 && survey.widest > 1 ? RADIX_HEXADECIMAL : RADIX_UNCLEAR;
    return is_laid_out && size > 1 ? RADIX_UNCLEAR : RADIX_DECIMAL;
}

static enum status parse_word(const struct item_file *file, const struct scanner *at, bool is_hex,
                              vx_enum type, struct value *value)
{
    if (!is_hex) {
        bool is_valid = at->length < sizeof at->word && text_to_value(at->word, type, value);
        return is_valid ? STATUS_OK : item_file_bad_value(file, at->line, at->word, type);
    }
    value->type = VX_TYPE_UINT8;
    value->as.u8 = (vx_uint8)strtoul(at->word, NULL, 16);
    if (is_byte(at))
        return STATUS_OK;
    return fail_input(file->data.place,
                      "'%s' line %zu has '%s', expected a byte in hexadecimal, 00 to FF",
                      file->data.name, at->line, at->word);
}

/* Unasked for, a scale is one number too many, on a line of its own above the rows. */
static bool starts_with_scale(const struct item_layout *layout, const struct item_file *file,
                              const char *text)
{
    if (!layout->has_scale || file->needs_scale)
        return layout->has_scale;
    struct survey survey = survey_of(text);
    struct scanner at = scanner_for(text);
    return survey.words == layout->capacity + 1 && survey.widest > 1 && next_word(&at) &&
           next_word(&at) && at.column == 0;
}

static struct items as_bytes(const struct items *items)
{
    static const struct item_field bytes[ITEM_MAX_FIELDS] = {{.type = VX_TYPE_UINT8}};
    struct items view = *items;
    memcpy(view.layout.fields, bytes, sizeof bytes);
    return view;
}

enum status items_load_text(struct items *items, const struct item_file *file, const char *text)
{
    enum radix radix = radix_of(&items->layout, text);
    if (radix == RADIX_UNCLEAR)
        return fail_input(file->data.place,
                          "'%s' could hold decimal numbers or hexadecimal bytes; write a number on "
                          "each line, with no 0 in front, or start each item's bytes with a blank",
                          file->data.name);

    struct scanner at = scanner_for(text);
    struct value value = {0};
    enum status status = STATUS_OK;
    if (starts_with_scale(&items->layout, file, text) && next_word(&at)) {
        status = parse_word(file, &at, false, VX_TYPE_UINT32, &value);
        items->scale = value.as.u32;
        items->has_scale = true;
    }

    bool is_hex = radix == RADIX_HEXADECIMAL;
    struct items view = is_hex ? as_bytes(items) : *items;
    struct item_cursor cursor = {0};
    while (status == STATUS_OK && next_word(&at)) {
        status = parse_word(file, &at, is_hex, view.layout.fields[cursor.field].type, &value);
        if (status == STATUS_OK)
            status = item_file_append(file, at.line, &view, &cursor, &value);
    }
    return status == STATUS_OK ? item_file_end(file, at.line, items, cursor) : status;
}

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

enum status items_save_text(const struct items *items, FILE *stream, struct place place)
{
    struct items view = items->layout.text == TEXT_HEX ? as_bytes(items) : *items;
    if (items->has_scale)
        (void)fprintf(stream, "%u\n", items->scale);
    for (size_t item = 0; item < items->count; item++) {
        (void)fputs(text_before(&view.layout, item), stream);
        if (!write_item(stream, &view, item))
            return fail_memory(place);
        (void)fputs(text_after(&view.layout, item), stream);
    }
    return STATUS_OK;
}
