/* Splits the text of a script into statements, and those into words that know their place. */
#pragma once

#include "gdf/limits.h"
#include "gdf/word.h"

#define BLANKS         " \t\f\v"
#define NO_BREAK_SPACE "\xC2\xA0" /* comes with text that is pasted from a page */

#define UNCLOSED_QUOTE       "the quote is never closed"
#define STRAY_NO_BREAK_SPACE "this is a no-break space; type a plain one, or put it in quotes"

/*
 * Start with `file`, and with `place` naming the file at line 0. The caller closes the file, and
 * frees `ahead`.
 */
struct reader {
    FILE *file;
    struct place place;
    bool has_phrases;  /* see gdf/phrase.h; without this, every line is words */
    char *ahead;       /* a line that the search for a phrase's end has left over, or NULL */
    int64_t bytes;     /* read since the caller last zeroed this */
    bool after_return; /* the last line ended in CR, so an LF may follow */
    bool at_end;       /* also set when the rest of the file cannot be read */
};

/* Words keep their quotes. A zeroed statement is empty. */
struct statement {
    struct words words;
    VEC(char *) lines;     /* which the words' places point into */
    struct phrase *phrase; /* NULL unless it is one */
};

/*
 * Reads one line and its continuations; a blank one has no words. The caller frees the statement,
 * also after a failure.
 */
enum status reader_next(struct reader *reader, struct statement *statement);

/* Reads one line, less its ending and any byte order mark. Free it also after a failure. */
enum status reader_line(struct reader *reader, char **line);

/* The same, where `room` counts down the bytes that the statement may still have. */
enum status reader_line_within(struct reader *reader, int *room, char **line);

/* Takes back the latest line, to give it again. */
void reader_unread(struct reader *reader, char *line);

/* Whether a comment ends in a blank and a backslash, which continue its line. */
bool comment_continues(const char *comment);

/* Gives back the room for more words, before the statement is kept for long. */
void statement_trim(struct statement *statement);

void statement_free(struct statement *statement);
