/* The statements, and the way from a keyword to its handler. */
#pragma once

#include "script/session.h"

/* A statement that is being carried out. */
struct call {
    struct session *session;
    struct word keyword;
    const struct word *args; /* the words after the keyword */
    int count;
    const struct phrase *phrase; /* of a statement that is text, and so has no `args` */
};

/* A row in a table of statements, or of the forms of `graph` or `set`. */
struct command {
    const char *keyword;
    enum status (*run)(const struct call *call);
    int least, most; /* arguments */
    const char *usage, *help;
};

enum {
    ANY_NUMBER = INT32_MAX,
};

struct commands {
    const char *what, *prefix; /* "setting", "set " */
    const struct command *rows;
    size_t count;
};

enum status run_statement(struct session *session, const struct statement *statement);
