/* What is to be run, and how. */
#pragma once

#include "base/settings.h"
#include "gdf/word.h"
#include "golden/update.h"

enum run_form {
    FORM_FILE,
    FORM_NODE,  /* one node over the objects */
    FORM_SHELL, /* statements from `in` */
};

/* Only MODE_RUN moves frames. */
enum run_mode {
    MODE_RUN,
    MODE_CHECK,  /* carries on after errors, and needs no device */
    MODE_INFER,  /* finds the sizes of virtual objects, and says nothing */
    MODE_SURVEY, /* enters the script's files in the ledger; opens only scripts and models */
    MODE_EXPLAIN,
    MODE_EXPLAIN_SOURCE,
    MODE_EXPLAIN_DOT,
};

/* The value that one axis of a case's matrix has in a test. */
struct choice {
    struct word assignment; /* NAME=VALUE */
    enum choice_kind {
        CHOICE_TEXT,
        CHOICE_FILE,     /* which starts from the request's `object_folder` */
        CHOICE_SEQUENCE, /* the same, and its % numbers the frames */
    } kind;
};

struct choices {
    struct choice *at;
    int count, capacity;
};

struct session;

/* A further run of a script, which writes no output and shows no view. */
enum replay {
    REPLAY_NONE,
    REPLAY_REHEARSE, /* see update_rehearse */
    REPLAY_PROPOSE,  /* see update_propose */
    REPLAY_TIME,     /* compares nothing; see run/stopwatch.h */
};

struct run_request {
    enum run_form form;
    enum run_mode mode;
    const char *target;         /* the script, or the kernel */
    const char *const *objects; /* the descriptions of $1, $2, ... */
    int object_count;
    const char *object_folder; /* where their files start from; NULL: as on the command line */
    struct gallery *gallery;   /* takes pictures of mismatches; may be NULL */
    struct ledger *ledger;     /* takes the run's files; may be NULL */
    struct faults *missing;    /* of a survey: takes its missing inputs; may be NULL */
    bool is_recorded;          /* its result becomes a record of report/record.h */

    enum replay replay;
    struct listener listener;  /* hears of the goldens that a replay records */
    const char *replay_folder; /* where those wait, with a slash; NULL: beside the old ones */
    int yardstick_size;        /* that a baseline was timed with, or 0 */

    /* NAME=VALUE for params, from the command line and from a case. They are borrowed. */
    struct words assignments, case_assignments;
    bool is_in_suite;          /* so `assignments` may be meant for other scripts */
    struct words *param_names; /* if not NULL, takes those that the script declares */
    struct choices choices;    /* by name; borrowed */
    const char *case_name;     /* for ${case}; NULL: it is made of the script's name */

    /* If not NULL, sees the session when a survey ends, and whether that went well. */
    void (*inspect)(void *context, const struct session *session, enum status status);
    void *inspect_context;

    struct settings settings; /* all but `folder` */
    FILE *in, *out, *err;     /* `out` and `err` may be NULL */
};
