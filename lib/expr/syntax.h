/* The text of statements, as a tree that knows no names and no types. */
#pragma once

#include "base/diag.h"
#include "expr/term.h"

enum {
    MAX_STATEMENT_BYTES = 256 << 10,
    MAX_NESTING = 200,
    MAX_FAULT_PLACES = 4,
};

enum syntax_kind {
    SYNTAX_NUMBER,
    SYNTAX_STRING,
    SYNTAX_NAME,
    SYNTAX_OPERATOR,  /* `text`, before one part or between two */
    SYNTAX_CHOICE,    /* a ? b : c */
    SYNTAX_CALL,      /* text(parts) */
    SYNTAX_MEMBER,    /* first.text */
    SYNTAX_METHOD,    /* first.text(rest) */
    SYNTAX_SUBSCRIPT, /* first[rest] */
    SYNTAX_BOUNDS,    /* text = first..second */

    SYNTAX_LET,    /* names, then their value */
    SYNTAX_DEF,    /* of `text`: the names of its parameters, its lets, then its result */
    SYNTAX_EXPECT, /* one part */
    SYNTAX_LIST,
};

struct syntax {
    enum syntax_kind kind;
    const struct passage *passage;
    int start, end; /* its bytes */
    int caret;      /* the one that an error points at */
    char *text;
    bool is_float;
    int64_t value; /* as a constant term has it */

    struct syntax *first, *last, *next; /* its parts, and its own place among its parent's */
    int count;
    struct syntax *older; /* in the passage's list of all */
};

/* A text and its tree. */
struct passage {
    char *text;
    const void *origin; /* what the host knows it by */
    int order;          /* a function may call only those with a lower one */
    bool is_own;        /* the library's: it may use names that begin with an underscore */
    struct syntax *root, *newest;
};

struct text_place {
    const struct passage *passage;
    int offset;
};

/* An error, and then the calls that led to it. A zeroed fault is none. */
struct expr_fault {
    struct diag diag;
    struct text_place places[MAX_FAULT_PLACES];
    int place_count;
};

enum passage_form {
    PASSAGE_STATEMENT,
    PASSAGE_STATEMENTS, /* a SYNTAX_LIST */
    PASSAGE_EXPRESSION,
    PASSAGE_FUNCTION, /* "a, b: lets and a result", as a SYNTAX_DEF */
};

/* Copies the text. The caller frees the passage, also after a fault, which points into it. */
bool passage_parse(struct passage *passage, const char *text, enum passage_form form,
                   struct expr_fault *fault);
void passage_free(struct passage *passage);

#define SYNTAX_EACH(part, parent) \
    for (const struct syntax *(part) = (parent)->first; (part); (part) = (part)->next)

/* Its own text, on one line, and cut short if it is long. */
struct excerpt {
    char text[VX_MAX_REFERENCE_NAME];
};
struct excerpt syntax_excerpt(const struct syntax *syntax);

/* Keeps the first fault only, and returns false. */
bool fault_at(struct expr_fault *fault, struct text_place place, vx_status status,
              const char *format, va_list args) PRINTF_LIKE(4, 0);
