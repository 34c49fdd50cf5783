/*
 * Scalars are read and written as text, with a value for each frame. Their state is a value_file.
 */
#pragma once

#include "transfer/value_file.h"

/* An `open` that takes the option `range`, and the `close` for any. */
enum status scalar_open_with_range(struct transfer *transfer);
void scalar_close(struct transfer *transfer);

enum status scalar_copy(struct transfer *transfer, struct value *value, vx_enum usage);
