/* The parts of checking that user kernels share with built-in operations. */
#pragma once

#include "op/op.h"

/* Reports "LABEL 'NAME' " and the rest of the sentence. `name` may be NULL. */
void op_report(struct diag *diag, vx_status status, const char *label, const char *name,
               const char *format, va_list args) PRINTF_LIKE(5, 0);

/* Rejects an argument of the wrong type, or of a format that the parameter does not take. */
vx_status op_check_kind(const struct op_param *param, const struct meta *meta, const char *name,
                        struct diag *diag);

/* The length of an op_param's `formats` or `choices`. Only trailing zeros are left out. */
int op_list_length(const vx_enum list[OP_MAX_CHOICES]);

/* "A, B or C" */
void op_print_list(struct text *text, const vx_enum list[OP_MAX_CHOICES], bool by_name);
