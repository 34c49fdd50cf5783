/* The valid regions of a user node's outputs. */
#pragma once

#include "vx/meta_format.h"

/* Sets them from the inputs' present ones, by one rule for each parameter. Logs its faults. */
vx_status host_set_valid_regions(vx_node node, int replica, const struct valid_rule *rules);
