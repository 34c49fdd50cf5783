/* Items as spreadsheets save them: a row for each, or for each row of a matrix. */
#include <csv.h>
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "io/item_file.h"
#include "io/known.h"

#define MINUS_SIGN "\u2212"
#define PLAIN_NAME "value" /* heads the column of items that are plain numbers */

struct table {
    struct items *items;
    const struct item_file *file;
    enum status status;
    char delimiter;
    char decimal_mark; /* 0 until a number has one */
    size_t line;

    VEC(char *) cells; /* of the row that is being read */
    bool is_blank;     /* its latest cell is empty, and has no quotes */
    int headings;      /* how many rows have come before the numbers */
    int header_width;
    bool is_named;                /* the last of them names every field... */
    int columns[ITEM_MAX_FIELDS]; /* ...and these are their columns */
    bool has_index;               /* the first column has no heading, as in a table from pandas */

    size_t rows;
    int width; /* of the first row of numbers */
    struct item_cursor cursor;
};

#define fail_row(table, format, ...)                                            \
    fail_with((table)->file->data.place, data_file_unfit(&(table)->file->data), \
              "'%s' line %zu " format, (table)->file->data.name, (table)->line, __VA_ARGS__)

static const char *name_of_field(const struct item_layout *layout, int field)
{
    return layout->fields[field].name ? layout->fields[field].name : PLAIN_NAME;
}

/* Those that can be named: none in a grid of plain numbers, nor in a struct of bytes. */
static int count_named(const struct item_layout *layout)
{
    size_t fields = items_field_count(layout);
    bool is_plain = fields == 1 && !layout->columns;
    return is_plain || layout->fields[0].name ? (int)fields : 0;
}

static int field_named(const struct item_layout *layout, const char *heading)
{
    heading += strspn(heading, "# "); /* as numpy.savetxt starts a header */
    if (strcasecmp(heading, "tracking_status") == 0)
        heading = "status";
    for (int i = 0; i < count_named(layout); i++) {
        if (strcasecmp(heading, name_of_field(layout, i)) == 0)
            return i;
    }
    return -1;
}

/* With x,y,w,h or row,column, the columns are not the fields in order. */
static bool belies_order(const char *heading)
{
    static const char *const names[] = {"w", "width", "row"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        if (strcasecmp(heading + strspn(heading, "# "), names[i]) == 0)
            return true;
    }
    return false;
}

/* Headings are matched by name. If none is known, the columns are the fields in order. */
static enum status read_header(struct table *table, char *const *cells, int count)
{
    const struct item_layout *layout = &table->items->layout;
    int named = 0;
    table->has_index = !*cells[0];
    memset(table->columns, -1, sizeof table->columns);
    for (int i = 0; i < count; i++) {
        int field = field_named(layout, cells[i]);
        named += count_named(layout) > 1 && belies_order(cells[i]);
        if (field < 0)
            continue;
        if (table->columns[field] >= 0)
            return fail_row(table, "has two columns called '%s'", cells[i]);
        table->columns[field] = i;
        named++;
    }
    table->headings++;
    table->header_width = count;
    table->is_named = named > 0;
    for (int i = 0; table->is_named && i < count_named(layout); i++) {
        if (table->columns[i] < 0)
            return fail_row(table, "has no column called '%s'", name_of_field(layout, i));
    }
    return STATUS_OK;
}

/* What a spreadsheet, R or a database puts where it has no number: #DIV/0!, N/A and the like. */
static bool is_missing_number(const char *cell)
{
    return (cell[0] == '#' && isupper((unsigned char)cell[1]) && isupper((unsigned char)cell[2])) ||
           !strcasecmp(cell + (*cell == '#'), "N/A") || !strcmp(cell, "NA") ||
           !strcasecmp(cell, "NULL") || !strcasecmp(cell, "true") || !strcasecmp(cell, "false");
}

static bool is_heading(const struct table *table, const char *cell)
{
    struct value value;
    return (*cell || table->cells.count > 1) && !is_missing_number(cell) &&
           !starts_with(cell, MINUS_SIGN) && !isdigit((unsigned char)cell[strspn(cell, "+-.,")]) &&
           !text_to_value(cell, VX_TYPE_FLOAT64, &value) &&
           !text_to_value(cell, table->items->layout.fields[0].type, &value);
}

/* Where commas do not part the cells, they may be decimal marks, and then points group digits. */
static enum status settle_decimal_mark(struct table *table, char *cell, vx_enum type)
{
    char *mark = table->delimiter == ',' ? NULL : strpbrk(cell, ".,");
    if (!mark)
        return STATUS_OK;
    bool may_group = !value_is_real(type) && strlen(mark + 1) == 3;
    if (may_group || (table->decimal_mark && *mark != table->decimal_mark))
        return fail_input(table->file->data.place,
                          "'%s' line %zu has '%s', in which '%c' may group thousands; save the "
                          "numbers without that",
                          table->file->data.name, table->line, cell, *mark);
    table->decimal_mark = *mark;
    *mark = '.';
    return STATUS_OK;
}

static enum status read_cell(struct table *table, int column, vx_enum type, struct value *value)
{
    char none[] = "", *cell = column < table->cells.count ? table->cells.at[column] : none;
    enum status status = settle_decimal_mark(table, cell, type);
    if (status != STATUS_OK || decimal_to_value(cell, type, value))
        return status;
    return item_file_bad_value(table->file, table->line, cell, type);
}

static enum status append_cell(struct table *table, int column)
{
    struct value value;
    vx_enum type = table->items->layout.fields[table->cursor.field].type;
    enum status status = read_cell(table, column, type, &value);
    if (status != STATUS_OK)
        return status;
    return item_file_append(table->file, table->line, table->items, &table->cursor, &value);
}

/* Further columns, such as a label, mean nothing to an input. A golden must not have them. */
static enum status read_named_row(struct table *table)
{
    int fields = count_named(&table->items->layout);
    int most = table->file->data.is_golden ? table->has_index + fields : table->header_width;
    if (table->cells.count > most)
        return fail_row(table, "has %d column(s), expected %d", table->cells.count, most);
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < fields; i++)
        status = append_cell(table, table->columns[i]);
    return status;
}

/* Plain numbers may also come as one row or one column; an array's, only so. */
static size_t expected_width(const struct table *table, size_t width)
{
    const struct item_layout *layout = &table->items->layout;
    size_t fields = items_field_count(layout);
    if (fields > 1)
        return fields;
    if (layout->is_variable && (table->rows > 0 || table->headings > 0))
        return 1;
    if (table->rows > 0)
        return table->width;
    return !layout->columns || width == 1 || width == layout->capacity ? width : layout->columns;
}

static enum status read_plain_row(struct table *table)
{
    int first = table->has_index, width = table->cells.count - first;
    if (table->headings > 1 && width == 1)
        return fail_row(table, "comes after %d lines that are not numbers, expected one header",
                        table->headings);
    size_t expected = expected_width(table, width);
    if ((size_t)width != expected)
        return fail_row(table, "has %d column(s), expected %zu", width, expected);
    if (table->rows > 0 && width != table->width)
        return fail_row(table, "follows one of %d columns, expected one row or one column",
                        table->width);
    table->width = width;
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < width; i++)
        status = append_cell(table, first + i);
    return status;
}

static enum status read_scale(struct table *table)
{
    struct value value = {0};
    enum status status = read_cell(table, 1, VX_TYPE_UINT32, &value);
    table->items->scale = value.as.u32;
    table->items->has_scale = true;
    return status;
}

/* Columns that have no names, as pandas heads them. */
static bool are_numbered(char *const *cells, int count)
{
    for (int i = 1; i < count; i++) {
        int64_t number;
        if (!text_to_integer(cells[i], &number) || number != i - 1)
            return false;
    }
    return count > 1 && !*cells[0];
}

static enum status read_row(struct table *table)
{
    char **cells = table->cells.at;
    int count = table->cells.count;
    if (table->items->layout.has_scale && !table->items->has_scale && count == 2 &&
        strcasecmp(cells[0], "scale") == 0)
        return read_scale(table);

    bool is_header = table->rows == 0 && !table->is_named;
    for (int i = 0; is_header && i < count; i++)
        is_header = is_heading(table, cells[i]);
    if (is_header || (table->rows == 0 && are_numbered(cells, count)))
        return read_header(table, cells, count);
    enum status status = table->is_named ? read_named_row(table) : read_plain_row(table);
    table->rows++;
    return status;
}

static void take_cell(void *bytes, size_t size, void *context)
{
    struct table *table = context;
    const char *start = bytes ? bytes : "";
    table->is_blank = !bytes;
    for (; size > 0 && isblank((unsigned char)*start); size--)
        start++;
    while (size > 0 && isblank((unsigned char)start[size - 1]))
        size--;
    char *cell = strndup(start, size);
    if (cell && VEC_PUSH(table->cells, cell))
        return;
    free(cell);
    if (table->status == STATUS_OK)
        table->status = fail_memory(table->file->data.place);
}

static void drop_cells(struct table *table, bool only_empty)
{
    while (table->cells.count > 0 && !(only_empty && *table->cells.at[table->cells.count - 1]))
        free(table->cells.at[--table->cells.count]);
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    struct table *table = context;
    if (table->cells.count > 1 || table->is_blank) /* a lone "" is a number that is missing */
        drop_cells(table, true);
    if (table->status == STATUS_OK && table->cells.count > 0)
        table->status = read_row(table);
    drop_cells(table, false);
}

/* By the last line, since a title may have any of them. */
static char delimiter_of(const char *text)
{
    size_t end = strlen(text);
    while (end > 0 && isspace((unsigned char)text[end - 1]))
        end--;
    const char *feed = memrchr(text, '\n', end), *line = feed ? feed + 1 : text;
    size_t length = text + end - line;
    if (memchr(line, ';', length))
        return ';';
    line += strspn(line, " \t");
    const char *tab = line < text + end ? memchr(line, '\t', text + end - line) : NULL;
    return tab && tab[-1] != ',' ? '\t' : ',';
}

/* Line by line, so that a message can name one. */
static void parse_lines(struct table *table, struct csv_parser *parser, const char *text)
{
    bool is_sound = true;
    for (size_t length; *text && is_sound && table->status == STATUS_OK; text += length) {
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        table->line++;
        is_sound = csv_parse(parser, text, length, take_cell, end_row, table) == length;
    }
    if (table->status != STATUS_OK ||
        (is_sound && csv_fini(parser, take_cell, end_row, table) == 0))
        return;
    const struct data_file *data = &table->file->data;
    table->status = csv_error(parser) == CSV_EPARSE
                        ? fail_input(data->place, "'%s' line %zu has a quote that is out of place",
                                     data->name, table->line)
                        : fail_memory(data->place);
}

enum status items_load_csv(struct items *items, const struct item_file *file, const char *text)
{
    struct table table = {.items = items, .file = file, .delimiter = delimiter_of(text)};
    if (strncasecmp(text, "sep=", 4) == 0 && text[4] && text[5] == '\n') { /* Excel's */
        table.delimiter = text[4];
        table.line++;
        text += strlen("sep=;\n");
    }

    struct csv_parser parser;
    (void)csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser, table.delimiter);
    parse_lines(&table, &parser, text);
    csv_free(&parser);
    drop_cells(&table, false);
    VEC_FREE(table.cells);

    if (table.status == STATUS_OK && table.rows == 0 && table.headings > 0 && !table.is_named)
        return fail_input(file->data.place, "'%s' has no numbers", file->data.name);
    return table.status == STATUS_OK
               ? item_file_end(file, table.line + !table.line, items, table.cursor)
               : table.status;
}

enum status items_save_csv(const struct items *items, const struct item_file *file, FILE *stream)
{
    char delimiter = known_has_ending(file->data.name, ".tsv ") ? '\t' : ',';
    const struct item_layout *layout = &items->layout;
    if (items->has_scale)
        (void)fprintf(stream, "scale%c%u\n", delimiter, items->scale);
    for (int i = 0, count = count_named(layout); i < count; i++)
        (void)fprintf(stream, "%s%c", name_of_field(layout, i), i + 1 < count ? delimiter : '\n');

    size_t fields = items_field_count(layout), cells = 0;
    size_t width = fields == 1 && layout->columns ? layout->columns : fields;
    bool failed = false;
    for (struct item_cursor at = {0}; at.item < items->count; items_advance(items, &at)) {
        struct value value = items_get(items, at);
        struct text text = {0};
        value_print(&text, &value);
        (void)fprintf(stream, "%s%c", text_string(&text), ++cells % width ? delimiter : '\n');
        failed |= text.failed;
        text_free(&text);
    }
    return failed ? fail_memory(file->data.place) : STATUS_OK;
}
