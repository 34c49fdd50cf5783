/* The `view` statement. */
#pragma once

#include "transfer/transfer.h"

/* NULL if objects of this type cannot be viewed. */
const struct transfer_ops *view_find(vx_enum object_type);

/* Whether the transfer is a view that writes files. */
bool view_is_saved(const struct transfer *transfer);

/* The file that such a view is about to write for a frame. The caller frees it; it may be NULL. */
char *view_file(const struct transfer *view, int frame);
