/* All that keeps a model from running: each thing once, with the nodes that need it. */
#pragma once

#include "base/diag.h"

enum {
    MAX_GAPS = 64
};

/* A zeroed list is empty. */
struct gaps {
    struct gap {
        struct text what, nodes;
        int node_count;
    } list[MAX_GAPS];
    int count, unlisted;
};

/* `node` may be NULL. */
void gaps_add(struct gaps *gaps, const char *node, const char *format, ...) PRINTF_LIKE(3, 4);

/* Reports them, if there are any, and empties the list. Returns the diag's status. */
vx_status gaps_report(struct gaps *gaps, const char *path, struct diag *diag);

/* Replaces the control characters of a name from a file, which is about to be shown. */
void make_printable(char *text);
