/* Finds kernels by the names that scripts give them. */
#pragma once

#include <VX/vx.h>

#include "gdf/word.h"

struct kernel_list {
    vx_kernel_info_t *at; /* the caller frees it */
    vx_uint32 count;
};

/* Every kernel of the context, by name. */
enum status list_kernels(vx_context context, struct place place, struct kernel_list *list);

/* The kernel lasts as long as the context. */
enum status find_kernel(vx_context context, struct word name, vx_kernel *kernel);

/* The same, or by the last part of its name, as an expression calls it. */
enum status find_function(vx_context context, struct word name, vx_kernel *kernel);

/* The name less "org.khronos.openvx.", which a script may leave out. */
const char *short_kernel_name(const char *name);
