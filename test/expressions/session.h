/* A graph that is written in statements, over objects that the test declares. */
#pragma once

#include "harness/value.h"
#include "support/openvx.h"

enum {
    MAX_DECLARED = 96
};

struct session {
    vx_graph graph;
    rvx_scope scope;
    struct declared {
        const char *name;
        vx_reference object;
    } declared[MAX_DECLARED];
    int declared_count;
};

/* It lasts until the test ends. */
struct session *session_new(void);

/* Gives a described value zero-filled storage. */
struct value *new_value(struct value description);

/* Makes an object like this value, which statements know by this name. */
void session_declare(struct session *session, const char *name, struct value *value);

/* The object that was declared with this name, or that a `let` has made. */
vx_reference session_object(struct session *session, const char *name);

void session_add(struct session *session, const char *statement);
