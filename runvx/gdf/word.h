/* Words of a script, and the strict parsers for the numbers and {a;b} lists in them. */
#pragma once

#include <stdint.h>

#include "base/fault.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF" /* of UTF-8, which any text that is read may start with */

/* Whoever split the word off owns its text. */
struct word {
    const char *text;
    struct place place;
};

/* A list that owns the text of its words. A zeroed list is empty. */
struct words {
    struct word *at;
    int count, capacity;
};

/* Appends a copy of `length` bytes of `from`, starting at `offset`. */
enum status words_add(struct words *words, struct word from, size_t offset, size_t length);
void words_free(struct words *words);

/* The rest of a word, from `offset` on. */
struct word word_from(struct word word, size_t offset);

/* How much of `text` is a name: a letter or an underscore, and then digits too. */
size_t name_length(const char *text);

/* Keywords match in any case. */
bool word_is(struct word word, const char *keyword);
bool word_starts_with(struct word word, const char *keyword);
/* Whether the word is `keyword{...`; an empty keyword asks for a bare list. */
bool word_is_list(struct word word, const char *keyword);

/*
 * These convert the whole text or return false. Integers are decimal or 0x, with a sign; a C
 * integer may also be octal (010 is 8), as scalars and ascii data files have it.
 */
bool text_to_integer(const char *text, int64_t *value);
bool text_to_c_integer(const char *text, int64_t *value);
bool text_to_real(const char *text, double *value);

/* These report what is wrong. `what` names the value in the message: "the width". */
enum status parse_integer(struct word word, const char *what, int64_t min, int64_t max,
                          int64_t *value);
/* Finite values only. */
enum status parse_real(struct word word, const char *what, double *value);

/*
 * Lists are `{a;b}` or `keyword{a;b}`, with `least` to `most` items; a comma may stand for a
 * semicolon. The caller frees `items`, also after a failure. `values` has room for `most`, and the
 * rest of it is left alone.
 */
enum status parse_list(struct word word, int least, int most, struct words *items);
enum status parse_integer_list(struct word word, int least, int most, int64_t min, int64_t max,
                               int64_t *values);
enum status parse_real_list(struct word word, int least, int most, double *values);
