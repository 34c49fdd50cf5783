/* Reads statements and hands each to its handler. */
#pragma once

#include "script/session.h"

/* A statement that is being carried out. */
struct call {
    struct session *session;
    struct word keyword;
    const struct word *args; /* the words after the keyword */
    int count;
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

/* Carries out the command that the first word names. */
enum status dispatch(struct session *session, const struct commands *commands,
                     const struct word *words, int count);

/* `from` is where a file that cannot be opened is reported. */
enum status run_file(struct session *session, const char *path, struct place from);
enum status run_shell(struct session *session);

/* Whether work goes on after something ended with `status`. */
bool carries_on(const struct session *session, enum status status);
