/*
 * Objects start as zeros, so a script that forgets to fill one still runs, and passes against the
 * golden that it recorded. In a script that compares, that is an error.
 */
#pragma once

#include "script/session.h"

/* Notes that something gives the region its contents. */
enum status note_filled(const struct region *region, struct place place);

/* Before a launch: every input of its nodes, and every compared object, must get contents. */
enum status check_filled(struct session *session, struct graph *const *graphs, int count);
