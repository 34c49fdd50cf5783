/* Splits the text of a script into statements, and those into words that know their place. */
#pragma once

#include "gdf/limits.h"
#include "gdf/word.h"

/* Start with `file`, and with `place` naming the file at line 0. The caller closes the file. */
struct reader {
    FILE *file;
    struct place place;
    int64_t bytes;     /* read since the caller last zeroed this */
    bool after_return; /* the last line ended in CR, so an LF may follow */
    bool at_end;       /* also set when the rest of the file cannot be read */
};

/* Words keep their quotes. A zeroed statement is empty. */
struct statement {
    struct words words;
    VEC(char *) lines; /* which the words' places point into */
};

/*
 * Reads one line and its continuations; a blank one has no words. The caller frees the statement,
 * also after a failure.
 */
enum status reader_next(struct reader *reader, struct statement *statement);

/* Reads one line, less its ending and any byte order mark. Free it also after a failure. */
enum status reader_line(struct reader *reader, char **line);

/* Gives back the room for more words, before the statement is kept for long. */
void statement_trim(struct statement *statement);

void statement_free(struct statement *statement);
