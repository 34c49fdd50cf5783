/*
 * Users' OpenCL C as a struct cl_function. Equal requests give the same pointer, and others
 * another, for as long as the process lasts: so IRs can be compared by bytes, and a plan can
 * outlive the kernel and the module that it was made for.
 *
 * `result` is left unset, for op_map_to(). `label` is the file name under which the driver's log
 * cites the source.
 */
#pragma once

#include "base/diag.h"
#include "ir/ir.h"

/* A whole kernel, which has a program to itself. `options` may be NULL. */
vx_status user_source_kernel(const char *label, const char *source, const char *name,
                             const char *options, struct diag *diag,
                             const struct cl_function **out);

/* A function, which shares its program: what the source declares is hidden from other sources. */
vx_status user_source_function(const char *label, const char *source, const char *name,
                               struct diag *diag, const struct cl_function **out);
