/*
 * The statements that are text and not words: let, def, return, expect and param. A phrase is one
 * of them, with all the lines that it goes on over.
 */
#pragma once

#include "gdf/reader.h"

struct phrase {
    struct place place; /* of its first line */
    struct text code;   /* the lines, with blanks for comments and for backslashes that continue */
    struct text lines;  /* as they were written, each ending in a zero byte */
    VEC(int) starts;    /* of the lines, in both texts */
    int keyword_end;
};

/* Whether `text` starts with this keyword, in any case, and no longer name. */
bool starts_with_keyword(const char *text, const char *keyword);

bool starts_phrase(const char *line);

/*
 * Reads on from `line`, which the reader has just given. The statement gets the phrase and, as
 * its one word, the keyword. It has them also after a fault in the text.
 */
enum status phrase_read(struct reader *reader, const char *line, struct statement *statement);

/* Accepts NULL. */
void phrase_free(struct phrase *phrase);

/* The place of a byte of `code`. */
struct place phrase_place(const struct phrase *phrase, size_t offset);

/* Where the "string" that `quote` opens is closed, or else its line ends. */
const char *string_end(const char *quote);

/* Appends code on one line, with one blank for each run of white space outside strings. */
void print_squeezed(struct text *text, const char *code);
