/* The scope in which the library carries out expressions, and what it asks about the script. */
#pragma once

#include "script/site.h"

/* One call of the library. */
struct errand {
    const struct site *site;
    enum status status; /* the first failure in what the library asked for */
    bool is_muted;      /* its faults follow from one that has been reported */
    struct expectation *expectation;
};

struct lets {
    struct session *session;
    rvx_scope scope;
    struct table names; /* see script/lets.c */
    struct table reads;
    VEC(const char *) listed;
    vx_scalar frame_number; /* NULL until an expression needs it */
    struct errand errand;
};

/* Sets `session->lets`, unless that has been done. */
enum status lets_open(struct session *session, struct place place);

/* Before the context goes. */
void lets_close(struct session *session);

/* Gives expressions the number of the frame that is about to run. */
enum status set_frame_number(struct session *session, int frame);
