/*
 * The `launches` of a report: what each computes, on which lines, and in what time. Those that
 * compute the same, as a loop's do, are one entry. While it grows, the list is a JSON object.
 */
#pragma once

#include <jansson.h>

#include "script/session.h"

struct launch_time {
    int launch;              /* as the library counts them, or -1 */
    const struct node *host; /* then the node that runs on the host */
    double time;             /* in nanoseconds */
};

/* False if out of memory. */
bool launch_list_add(json_t *list, const struct graph *graph, const struct launch_time *times,
                     int count);

/* Turns it into the array, with each entry's share. NULL if out of memory. */
json_t *launch_list_take(json_t *list);

/* The lines that are in no launch but may slow one: each param with its value, def and data. */
json_t *list_definitions(const struct session *session);
