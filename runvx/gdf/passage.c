#include "gdf/passage.h"

#include <string.h>
#include <strings.h>

#include "base/arith.h"

static const char white_space[] = BLANKS "\n";

/* A passage that is being read. */
struct scan {
    struct reader *reader;
    struct passage *passage;
    int depth, bracket; /* how many are open, and where the outermost is */
    bool has_equals;    /* outside brackets */
    bool has_backslash; /* at the end of the latest line */

    /* The first waits until all is read, so that the rest is not taken for statements. */
    const char *fault;
    int fault_offset;
};

bool starts_with_keyword(const char *text, const char *keyword)
{
    return name_length(text) == strlen(keyword) && strncasecmp(text, keyword, strlen(keyword)) == 0;
}

static const char *after_blanks(const char *text)
{
    return text + strspn(text, BLANKS);
}

bool starts_passage(const char *line)
{
    static const char *const keywords[] = {"let", "def", "return", "expect", "param"};
    for (size_t i = 0; i < ARRAY_COUNT(keywords); i++) {
        if (starts_with_keyword(after_blanks(line), keywords[i]))
            return true;
    }
    return false;
}

const char *string_end(const char *quote)
{
    const char *at = quote + 1;
    while (*at && *at != '"' && *at != '\n')
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\') ? 2 : 1;
    return at;
}

static void note_fault(struct scan *scan, int offset, const char *message)
{
    if (scan->fault)
        return;
    scan->fault = message;
    scan->fault_offset = offset;
}

/* Follows the brackets of the latest line. Returns where its code ends. */
static char *scan_code(struct scan *scan, char *at)
{
    for (; *at != '\n' && *at != '#'; at++) {
        int offset = (int)(at - scan->passage->code.chars);
        if (*at == '"') {
            at += string_end(at) - at;
            if (*at == '"')
                continue;
            note_fault(scan, offset, UNCLOSED_QUOTE);
            scan->depth = 0;
            break;
        }
        if (starts_with(at, NO_BREAK_SPACE))
            note_fault(scan, offset, STRAY_NO_BREAK_SPACE);
        else if (*at == '=')
            scan->has_equals |= scan->depth == 0;
        else if ((*at == '(' || *at == '[') && scan->depth++ == 0)
            scan->bracket = offset;
        else if ((*at == ')' || *at == ']') && scan->depth > 0)
            scan->depth--;
    }
    return at;
}

static enum status add_line(struct scan *scan, const char *line)
{
    struct passage *passage = scan->passage;
    int start = passage->code.length;
    text_printf(&passage->code, "%s\n", line);
    text_printf(&passage->lines, "%s%c", line, '\0');
    if (passage->code.failed || passage->lines.failed || !VEC_PUSH(passage->starts, start))
        return fail_memory(scan->reader->place);

    char *code = passage->code.chars + start, *end = scan_code(scan, code);
    const char *comment = line + (end - code);
    while (end > code && strchr(BLANKS, end[-1]))
        end--;
    bool ends_in_backslash = !*comment && end > code && end[-1] == '\\';
    scan->has_backslash = ends_in_backslash || comment_continues(comment);
    end -= ends_in_backslash;
    memset(end, ' ', code + strlen(line) - end);
    return STATUS_OK;
}

/* Takes the next line if it `belongs`, and otherwise leaves it to the next statement. */
static enum status take_line(struct scan *scan, bool (*belongs)(const char *line), bool *is_taken)
{
    struct reader *reader = scan->reader;
    *is_taken = false;
    if (reader->at_end)
        return STATUS_OK;

    char *line;
    int room = STATEMENT_MAX_BYTES - scan->passage->code.length;
    enum status status = reader_line_within(reader, &room, &line);
    *is_taken = status == STATUS_OK && (!belongs || belongs(after_blanks(line)));
    if (*is_taken)
        status = add_line(scan, line);
    if (status == STATUS_OK && !*is_taken)
        reader_unread(reader, line);
    else
        free(line);
    return status;
}

/* No expression has two names in a row, but nearly every statement starts with them. */
static bool may_be_in_brackets(const char *line)
{
    const char *second = after_blanks(line + name_length(line));
    return second == line || (name_length(second) == 0 && *second != '$');
}

static enum status take_continuations(struct scan *scan)
{
    enum status status = STATUS_OK;
    for (bool goes_on = true; goes_on && (scan->has_backslash || scan->depth > 0);) {
        status = take_line(scan, scan->has_backslash ? NULL : may_be_in_brackets, &goes_on);
        goes_on &= status == STATUS_OK;
    }
    if (scan->depth > 0)
        note_fault(scan, scan->bracket, "the bracket is never closed");
    scan->depth = 0;
    return status;
}

static bool may_be_in_def(const char *line)
{
    return !*line || *line == '#' || starts_with_keyword(line, "let") ||
           starts_with_keyword(line, "return");
}

static enum status take_body(struct scan *scan, int keyword)
{
    const struct passage *passage = scan->passage;
    for (;;) {
        int start = passage->code.length;
        bool is_taken;
        enum status status = take_line(scan, may_be_in_def, &is_taken);
        if (status == STATUS_OK && is_taken)
            status = take_continuations(scan);
        if (!is_taken)
            note_fault(scan, keyword,
                       "this def has no return; the forms are 'def NAME(A, B) = EXPRESSION', and "
                       "'def NAME(A, B)' with let lines and then 'return EXPRESSION'");
        if (status != STATUS_OK || !is_taken ||
            starts_with_keyword(after_blanks(passage->code.chars + start), "return"))
            return status;
    }
}

enum status passage_read(struct reader *reader, const char *line, struct statement *statement)
{
    struct passage *passage = statement->passage = calloc(1, sizeof *passage);
    if (!passage)
        return fail_memory(reader->place);
    const char *keyword = after_blanks(line);
    int start = (int)(keyword - line), length = (int)name_length(keyword);
    *passage = (struct passage){.place = reader->place, .keyword_end = start + length};

    struct scan scan = {.reader = reader, .passage = passage};
    enum status status = add_line(&scan, line);
    if (status == STATUS_OK)
        status = take_continuations(&scan);
    if (status == STATUS_OK && starts_with_keyword(keyword, "def") && !scan.has_equals)
        status = take_body(&scan, start);
    if (status != STATUS_OK)
        return status;

    struct word word = {keyword, passage_place(passage, start)};
    status = words_add(&statement->words, word, 0, length);
    if (status == STATUS_OK && scan.fault)
        return fail_input(passage_place(passage, scan.fault_offset), "%s", scan.fault);
    return status;
}

void passage_free(struct passage *passage)
{
    if (!passage)
        return;
    text_free(&passage->code);
    text_free(&passage->lines);
    VEC_FREE(passage->starts);
    free(passage);
}

/* The end of the text is just after its last word, where an editor would put what is missing. */
struct place passage_place(const struct passage *passage, size_t offset)
{
    int at = (int)min_of((int64_t)offset, passage->code.length);
    if (at == passage->code.length) {
        while (at > 0 && strchr(white_space, passage->code.chars[at - 1]))
            at--;
    }
    int low = 0, high = passage->starts.count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        *(passage->starts.at[middle] <= at ? &low : &high) = middle;
    }
    struct place place = passage->place;
    place.line += low;
    place.column = at - passage->starts.at[low] + 1;
    place.source = passage->lines.chars + passage->starts.at[low];
    return place;
}

void print_squeezed(struct text *text, const char *code)
{
    for (const char *at = code + strspn(code, white_space); *at;) {
        const char *end = at;
        while (*end && !strchr(white_space, *end)) {
            end = *end == '"' ? string_end(end) : end;
            end += *end != '\0';
        }
        const char *next = end + strspn(end, white_space);
        text_printf(text, "%.*s%s", (int)(end - at), at, *next ? " " : "");
        at = next;
    }
}
