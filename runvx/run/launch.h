/* The frame loop. */
#pragma once

#include "script/session.h"

/*
 * Verifies the graphs and runs each frame through them in turn. The launch that `is_last` also
 * finishes the transfers, so that it reports no pass while a golden has frames left over.
 */
enum status launch(struct session *session, struct place place, struct graph *const *graphs,
                   int count, bool is_last);
