/* The `view` statement. */
#pragma once

#include "transfer/transfer.h"

/* NULL if objects of this type cannot be viewed. */
const struct transfer_ops *view_find(vx_enum object_type);

/* Whether the transfer is a view that writes files. */
bool view_is_saved(const struct transfer *transfer);

/* The files of such a view. The caller frees the pattern; NULL if out of memory. */
char *view_pattern(const struct transfer *view);

/* The number of the one that it is about to write for a frame. */
int view_file_number(const struct transfer *view, int frame);
