/* Splits the text of a script into statements, and those into words that know their place. */
#pragma once

#include "gdf/word.h"

enum {
    STATEMENT_MAX_BYTES = 1 << 22,
};

/* Start with `file`, and with `place` naming the file at line 0. The caller closes the file. */
struct reader {
    FILE *file;
    struct place place;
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

/* Reads one line as it is, less its ending and any byte order mark. The caller frees it in any
 * case. */
enum status reader_line(struct reader *reader, char **line);

void statement_free(struct statement *statement);
