/* The kernels that a context knows: the built-in ones, and those that the program added. */
#pragma once

#include <VX/vx.h>

#include "base/vec.h"

struct module;

struct kernel_table {
    VEC(vx_kernel) kernels;          /* held */
    VEC(struct module *) modules;    /* owned by module.c */
    const struct module *publishing; /* the module that is adding its kernels now, or NULL */
    int user_ids, library_ids;       /* how many have been allocated */
};

/* Locks the context and gives its table. NULL, with nothing locked, if out of memory. */
struct kernel_table *kernel_table_lock(vx_context context);
void kernel_table_unlock(vx_context context);

/* The kernel with this name, or with this id if `name` is NULL; or NULL. It may not be final. */
vx_kernel kernel_table_find(const struct kernel_table *table, const char *name, vx_enum id);

/* Takes a kernel out, if it is there, and drops the table's hold. */
void kernel_table_remove(struct kernel_table *table, vx_kernel kernel);

/* Answers the context attributes about kernels and modules; VX_ERROR_NOT_SUPPORTED for others. */
vx_status kernel_table_query(vx_context context, vx_enum attribute, void *ptr, vx_size size);

/* Drops the table's holds and unloads modules, once the context's graphs are gone. */
void kernel_table_free(vx_context context);
