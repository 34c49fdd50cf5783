/* The attr:NAME:VALUE words of a `node` statement. */
#pragma once

#include "script/session.h"

/* Such a word takes no parameter's place. */
bool is_attribute(struct word word);

/* The node has its arguments. If their format is yet to be inferred, so is the border's value. */
enum status read_attribute(struct session *session, struct node *node, struct word word,
                           vx_border_t *border);

/* Gives those borders their values, once the graph has been checked. */
enum status complete_borders(struct session *session, struct graph *graph);
