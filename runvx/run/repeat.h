/* Whether a script can be replayed, with the same results and no harm. */
#pragma once

#include "run/loop.h"

/* Why the launch stands in the way of that, or NULL. */
const char *why_unrepeatable(const struct loop *loop);
