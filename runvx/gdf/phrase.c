#include "gdf/phrase.h"

#include <string.h>
#include <strings.h>

#include "base/arith.h"

static const char white_space[] = BLANKS "\n";

/* A phrase that is being read. */
struct scan {
    struct reader *reader;
    struct phrase *phrase;
    int depth, bracket; /* how many are open, and where the outermost is */
    bool has_equals;    /* outside brackets */
    bool has_backslash; /* at the end of the latest line */

    /* The first fault is reported at the end, lest the remaining lines be taken for statements. */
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

bool starts_phrase(const char *line)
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
        int offset = (int)(at - scan->phrase->code.chars);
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
    struct phrase *phrase = scan->phrase;
    int start = phrase->code.length;
    text_printf(&phrase->code, "%s\n", line);
    text_printf(&phrase->lines, "%s%c", line, '\0');
    if (phrase->code.failed || phrase->lines.failed || !VEC_PUSH(phrase->starts, start))
        return fail_memory(scan->reader->place);

    char *code = phrase->code.chars + start, *end = scan_code(scan, code);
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
    int room = STATEMENT_MAX_BYTES - scan->phrase->code.length;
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
    const struct phrase *phrase = scan->phrase;
    for (;;) {
        int start = phrase->code.length;
        bool is_taken;
        enum status status = take_line(scan, may_be_in_def, &is_taken);
        if (status == STATUS_OK && is_taken)
            status = take_continuations(scan);
        if (!is_taken)
            note_fault(scan, keyword,
                       "this def has no return; the forms are 'def NAME(A, B) = EXPRESSION', and "
                       "'def NAME(A, B)' with let lines and then 'return EXPRESSION'");
        if (status != STATUS_OK || !is_taken ||
            starts_with_keyword(after_blanks(phrase->code.chars + start), "return"))
            return status;
    }
}

enum status phrase_read(struct reader *reader, const char *line, struct statement *statement)
{
    struct phrase *phrase = statement->phrase = calloc(1, sizeof *phrase);
    if (!phrase)
        return fail_memory(reader->place);
    const char *keyword = after_blanks(line);
    int start = (int)(keyword - line), length = (int)name_length(keyword);
    *phrase = (struct phrase){.place = reader->place, .keyword_end = start + length};

    struct scan scan = {.reader = reader, .phrase = phrase};
    enum status status = add_line(&scan, line);
    if (status == STATUS_OK)
        status = take_continuations(&scan);
    if (status == STATUS_OK && starts_with_keyword(keyword, "def") && !scan.has_equals)
        status = take_body(&scan, start);
    if (status != STATUS_OK)
        return status;

    struct word word = {keyword, phrase_place(phrase, start)};
    status = words_add(&statement->words, word, 0, length);
    if (status == STATUS_OK && scan.fault)
        return fail_input(phrase_place(phrase, scan.fault_offset), "%s", scan.fault);
    return status;
}

void phrase_free(struct phrase *phrase)
{
    if (!phrase)
        return;
    text_free(&phrase->code);
    text_free(&phrase->lines);
    VEC_FREE(phrase->starts);
    free(phrase);
}

/* The end of the text is just after its last word, where an editor would put what is missing. */
struct place phrase_place(const struct phrase *phrase, size_t offset)
{
    int at = (int)min_of((int64_t)offset, phrase->code.length);
    if (at == phrase->code.length) {
        while (at > 0 && strchr(white_space, phrase->code.chars[at - 1]))
            at--;
    }
    int low = 0, high = phrase->starts.count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        *(phrase->starts.at[middle] <= at ? &low : &high) = middle;
    }
    struct place place = phrase->place;
    place.line += low;
    place.column = at - phrase->starts.at[low] + 1;
    place.source = phrase->lines.chars + phrase->starts.at[low];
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
