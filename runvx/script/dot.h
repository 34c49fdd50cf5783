/* Draws a verified graph for Graphviz, with a box around the nodes of each launch. */
#pragma once

#include "script/session.h"

void print_dot(struct console *console, const struct graph *graph);
