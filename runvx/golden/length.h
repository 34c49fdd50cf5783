/* What --update would lose with an old golden, which may be damaged or no longer fit its object. */
#pragma once

#include "golden/update.h"

/* Why `recorded` must not replace `old`, which is one of the golden's files; or NULL. */
const char *golden_loss(const struct golden *golden, const char *old, const char *recorded);
