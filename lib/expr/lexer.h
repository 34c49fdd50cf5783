/* Splits a passage into tokens. */
#pragma once

#include "expr/syntax.h"

enum token_kind {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_STRING, /* with its quotes */
    TOKEN_NAME,
    TOKEN_SYMBOL,
};

struct token {
    enum token_kind kind;
    int start, end;
    bool is_float;
    int64_t value;
};

struct lexer {
    const struct passage *passage;
    struct expr_fault *fault;
    struct token token;
    int last_end; /* of the token before */
};

/* Moves to the next token. After a fault, that is the end. */
void lexer_advance(struct lexer *lexer);

/* Whether the token is this symbol, or this word in any case. */
bool lexer_sees(const struct lexer *lexer, const char *text);

/* Returns NULL. */
void *lexer_fail(struct lexer *lexer, int offset, const char *format, ...) PRINTF_LIKE(3, 4);

/* Past white space, comments, and backslashes that end a line. */
const char *skip_space(const char *at);
