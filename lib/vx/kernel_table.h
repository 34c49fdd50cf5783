/* The kernels that a context knows: the built-in ones, and those that the program added. */
#pragma once

#include <VX/vx.h>

/* Answers the context attributes about kernels and modules; VX_ERROR_NOT_SUPPORTED for others. */
vx_status kernel_table_query(vx_context context, vx_enum attribute, void *ptr, vx_size size);

/* Drops the table's holds and unloads modules, once the context's graphs are gone. */
void kernel_table_free(vx_context context);
