/* Libraries of user kernels: shared objects, or functions that the program registered. */
#pragma once

#include "vx/kernel_table.h"

int modules_loaded(const struct kernel_table *table);

/* Unloads and forgets them all. */
void modules_free(vx_context context, struct kernel_table *table);
