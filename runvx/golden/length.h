/* How long an old golden is, where its comparison cannot tell because it does not fit. */
#pragma once

#include "transfer/transfer.h"

/*
 * Whether the file `old` may hold more than the `frames` of the file `recorded`, which is to
 * replace it. It may be of another size or type than the compare's object, or damaged.
 */
bool golden_may_be_longer(const struct transfer *compare, const char *old, const char *recorded,
                          int frames);
