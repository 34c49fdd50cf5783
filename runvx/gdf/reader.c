#include "gdf/reader.h"

#include <string.h>

#include "gdf/phrase.h"

/* The next byte, with each of LF, CRLF and CR as one '\n'. */
static int next_byte(struct reader *reader)
{
    int byte = getc(reader->file);
    if (byte == '\n' && reader->after_return) {
        reader->bytes++;
        byte = getc(reader->file);
    }
    reader->bytes += byte != EOF;
    reader->after_return = byte == '\r';
    return byte == '\r' ? '\n' : byte;
}

enum status reader_line_within(struct reader *reader, int *room, char **line)
{
    reader->place.line++;
    if (reader->ahead) {
        *line = reader->ahead;
        *room -= (int)strlen(*line);
        reader->ahead = NULL;
        reader->at_end = feof(reader->file);
        return STATUS_OK;
    }

    struct place place = reader->place;
    VEC(char) bytes = {0};
    enum status status = STATUS_OK;
    int byte = 0;
    while (status == STATUS_OK && (byte = next_byte(reader)) != EOF && byte != '\n') {
        if (byte == 0)
            status = fail_input(place, "the line has a zero byte; save the file as UTF-8 text");
        else if (--*room < 0)
            break;
        else if (!VEC_PUSH(bytes, (char)byte))
            status = fail_memory(place);
    }
    if (status == STATUS_OK && *room < 0 && byte != EOF)
        status = fail_input(place, "the statement is longer than %d bytes", STATEMENT_MAX_BYTES);
    if (status == STATUS_OK && ferror(reader->file)) {
        place = (struct place){.faults = place.faults};
        status = fail_file(place, STATUS_BAD_INPUT, "read", reader->place.file);
    }
    if (status == STATUS_OK && !VEC_PUSH(bytes, '\0'))
        status = fail_memory(place);
    reader->at_end = byte == EOF || status != STATUS_OK;
    *line = bytes.at;

    /* Scripts that were joined with cat have a mark on later lines too. */
    int mark = strlen(BYTE_ORDER_MARK);
    if (status == STATUS_OK && starts_with(*line, BYTE_ORDER_MARK))
        memmove(*line, *line + mark, bytes.count - mark);
    return status;
}

enum status reader_line(struct reader *reader, char **line)
{
    int room = STATEMENT_MAX_BYTES;
    return reader_line_within(reader, &room, line);
}

void reader_unread(struct reader *reader, char *line)
{
    reader->ahead = line;
    reader->place.line--;
    reader->at_end = false;
}

static bool is_blank(char byte)
{
    return byte && strchr(BLANKS, byte);
}

bool comment_continues(const char *comment)
{
    size_t length = strlen(comment);
    return length >= 3 && comment[length - 1] == '\\' && is_blank(comment[length - 2]);
}

/* Where the word that starts at `start` ends. */
static enum status find_word_end(struct word line, size_t start, size_t *end)
{
    for (*end = start; line.text[*end] && !is_blank(line.text[*end]); ++*end) {
        if (starts_with(line.text + *end, NO_BREAK_SPACE))
            return fail_input(word_from(line, *end).place, STRAY_NO_BREAK_SPACE);
        if (line.text[*end] != '"')
            continue;
        const char *close = strchr(line.text + *end + 1, '"');
        if (!close)
            return fail_input(word_from(line, *end).place, UNCLOSED_QUOTE);
        *end = close - line.text;
    }
    return STATUS_OK;
}

static enum status split_line(struct word line, struct words *words, bool *continues)
{
    *continues = false;
    size_t at = strspn(line.text, BLANKS);
    while (line.text[at]) {
        if (line.text[at] == '#') {
            *continues = comment_continues(line.text + at);
            break;
        }
        size_t end;
        enum status status = find_word_end(line, at, &end);
        if (status != STATUS_OK)
            return status;

        size_t next = end + strspn(line.text + end, BLANKS);
        *continues = line.text[at] == '\\' && end == at + 1 && !line.text[next];
        if (!*continues && words->count == STATEMENT_MAX_WORDS)
            return fail_input(word_from(line, at).place, "the statement has more than %d words",
                              STATEMENT_MAX_WORDS);
        if (!*continues && (status = words_add(words, line, at, end - at)) != STATUS_OK)
            return status;
        at = next;
    }
    return STATUS_OK;
}

enum status reader_next(struct reader *reader, struct statement *statement)
{
    int room = STATEMENT_MAX_BYTES;
    enum status status = STATUS_OK;
    for (bool continues = true; continues && !reader->at_end && status == STATUS_OK;) {
        char *text;
        status = reader_line_within(reader, &room, &text);
        bool is_phrase = status == STATUS_OK && reader->has_phrases &&
                         statement->words.count == 0 && starts_phrase(text);
        if (is_phrase)
            status = phrase_read(reader, text, statement);
        else if (status == STATUS_OK && !VEC_PUSH(statement->lines, text))
            status = fail_memory(reader->place);
        if (status != STATUS_OK || is_phrase) {
            free(text);
            return status;
        }

        struct word line = {text, reader->place};
        line.place.column = 1;
        line.place.source = text;
        int known = statement->words.count;
        status = split_line(line, &statement->words, &continues);
        if (statement->words.count == known)
            free(statement->lines.at[--statement->lines.count]);
    }
    return status;
}

void statement_trim(struct statement *statement)
{
    struct words *words = &statement->words;
    struct word *trimmed =
        words->count ? reallocarray(words->at, words->count, sizeof *trimmed) : NULL;
    if (trimmed)
        *words = (struct words){trimmed, words->count, words->count};
}

void statement_free(struct statement *statement)
{
    words_free(&statement->words);
    VEC_EACH(line, statement->lines)
        free(*line);
    VEC_FREE(statement->lines);
    phrase_free(statement->phrase);
    statement->phrase = NULL;
}
