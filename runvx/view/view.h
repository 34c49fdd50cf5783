/* Views are transfers (see transfer/types.c). This is what else a run needs to know of them. */
#pragma once

#include "transfer/transfer.h"

/* Whether the transfer is a view that writes files. */
bool view_is_saved(const struct transfer *transfer);

/* The file that such a view is about to write for a frame. The caller frees it; it may be NULL. */
char *view_file(const struct transfer *view, int frame);
