/* The `param` statement, and the assignments of --set that replace its values. */
#pragma once

#include "gdf/phrase.h"
#include "script/session.h"

struct param {
    char *name;
    struct place place;
    enum {
        PARAM_UNDECLARED, /* so far there has only been a ${NAME}, at `place` */
        PARAM_FAILED,     /* which has been reported */
        PARAM_INTEGER,
        PARAM_FLOAT,
        PARAM_STRING,
    } kind;
    const char *text;    /* for ${NAME}: a number as it was written, a string with no quotes */
    const char *literal; /* for expressions */
    const char *folder;  /* where a file name that starts with it starts from; NULL: as usual */
    bool is_pattern;     /* its % numbers the frames */
};

/* Gives the param if its name is good, even if its value is not. */
enum status declare_param(struct session *session, const struct phrase *phrase,
                          const struct param **declared);

/*
 * The value of a ${NAME} that no param statement has declared so far: one that the run is given, in
 * an object, since those come before the script; or ${case}. Leaves `text` NULL if there is none.
 */
enum status find_given_value(struct session *session, struct word name, struct param *value);

/* That the word is NAME=VALUE. */
enum status check_assignment(struct word assignment);

/* That the assignment is to one of these names. `advice` is given if none is even close. */
enum status check_param_exists(struct word assignment, const struct words *names,
                               const char *advice);

/* Once the whole script is read: reports each assignment to a param that it lacks. */
enum status check_assignments(struct session *session);
