/* Tells whether lowering some nodes again would only repeat itself, at a fraction of its cost. */
#pragma once

#include "vx/node.h"

/*
 * A hash of all that lowering the nodes reads or writes. It is 0 where that reaches beyond their
 * arguments: through a view, a handle, a model or the program's own code.
 */
uint64_t fingerprint_of(const vx_node *nodes, int count);
