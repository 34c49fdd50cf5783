/* The compiler, as far as it goes with no device. */
#pragma once

#include <VX/vx.h>

/* Does nothing more for a graph that does not pass its checks. `variety` chooses the schedule. */
void plan_without_device(vx_graph graph, size_t variety);
