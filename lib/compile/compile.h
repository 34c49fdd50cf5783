/* IR in, plan out. Nothing here touches a device. */
#pragma once

#include "base/diag.h"
#include "compile/plan.h"

/* The caller owns the plan, which keeps no pointer into `ir`. */
vx_status plan_build(const struct ir *ir, const struct target *target, struct diag *diag,
                     struct plan **out);

/* Whether the plan can run with the words and bindings of `ir`. */
bool plan_serves(const struct plan *plan, const struct ir *ir, const struct target *target);

/* Accepts NULL or a half-built plan, and sets the pointer to NULL. */
void plan_free(struct plan **pointer);

/* Lists launches and buffers under the names in `ir`. Launches are numbered from `first_launch`. */
void plan_explain(const struct plan *plan, const struct ir *ir, int first_launch, struct text *out);

/* Prints each launch's OpenCL C, complete enough to be compiled on its own. */
void plan_print_source(const struct plan *plan, int first_launch, struct text *out);
