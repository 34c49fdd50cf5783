/* Both need the graph to be claimed, and log their faults. */
#pragma once

#include <VX/vx.h>

/* All of verification that needs no device. It leaves the graph unverified, but in segments. */
vx_status graph_check(vx_graph graph);

/* Does whatever edits have made necessary before the graph can run. */
vx_status graph_prepare(vx_graph graph);
