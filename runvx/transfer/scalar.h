/*
 * Scalars are read and written as text, with a value for each frame. Their state starts with a
 * value_file.
 */
#pragma once

#include "transfer/value_file.h"

/* Its type. Refuses a kernel's struct of parameters, which has no text. */
enum status scalar_text_type(vx_scalar scalar, struct place place, vx_enum *type);

/* What every `open` ends with, and the `close`. A file of ranges has two values for each frame. */
enum status scalar_prepare(struct transfer *transfer, bool has_ranges);
void scalar_close(struct transfer *transfer);

enum status scalar_copy(struct transfer *transfer, struct value *value, vx_enum usage);

/* The type and the value of any scalar, with no transfer. Reports nothing. */
vx_status scalar_fetch(vx_scalar scalar, struct value *value);
