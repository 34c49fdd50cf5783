/* A GPU's strips, with a work-item for each column: see prelude/columns.cl. */
#pragma once

#include "compile/passes.h"

/* Whether a stage belongs in columns, rather than in tiles or a CPU's strips. */
bool suits_columns(const struct compiler *compiler, int stage);

/* These take a group whose reach has been measured. */
bool columns_fit(const struct compiler *compiler, const struct group *group);
void cut_into_columns(const struct compiler *compiler, struct group *group);
