/* Runs one script. A run keeps nothing afterwards, so a process can make any number of them. */
#pragma once

#include "base/settings.h"
#include "report/finding.h"

enum run_form {
    FORM_FILE,
    FORM_NODE,  /* one node over the objects */
    FORM_SHELL, /* statements from `in` */
};

/* Only MODE_RUN moves frames. */
enum run_mode {
    MODE_RUN,
    MODE_CHECK, /* carries on after errors, and needs no device */
    MODE_INFER, /* finds the sizes of virtual objects, and says nothing */
    MODE_EXPLAIN,
    MODE_EXPLAIN_SOURCE,
    MODE_EXPLAIN_DOT,
};

struct run_request {
    enum run_form form;
    enum run_mode mode;
    const char *target;         /* the script, or the kernel */
    const char *const *objects; /* the descriptions of $1, $2, ... */
    int object_count;
    const char *object_folder;     /* where their files start from; NULL: as on the command line */
    struct gallery *gallery;       /* takes pictures of mismatches; may be NULL */
    const struct reports *reports; /* that will be written afterwards; may be NULL */
    struct settings settings;      /* all but `folder` */
    FILE *in, *out, *err;          /* `out` and `err` may be NULL */
};

struct run_result {
    enum status status;
    int comparisons;            /* that ran */
    int skipped_comparisons;    /* that were off for a frame or more */
    int first_frame, end_frame; /* of the last launch */
    int goldens_changed;        /* files that --update created, changed or removed */
    bool took_default_tolerance;
    bool blocks_reports; /* one of them would replace a file of this run */
    struct findings findings;
    struct faults faults;
};

/* The caller frees the result. */
struct run_result run_script(const struct run_request *request);
void run_result_free(struct run_result *result);
