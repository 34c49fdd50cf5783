/* The parts of checking that user kernels share with built-in operations. */
#pragma once

#include "op/op.h"

/* Reports "LABEL 'NAME' " and the rest of the sentence. `name` may be NULL. */
void op_report(struct diag *diag, vx_status status, const char *label, const char *name,
               const char *format, va_list args) PRINTF_LIKE(5, 0);

/* Rejects an argument of the wrong type, or of a format that the parameter does not take. */
vx_status op_check_kind(const struct op_param *param, const struct meta *meta, const char *name,
                        struct diag *diag);

/* The status for an object of this type whose format or element type is wrong. */
vx_status format_fault(vx_enum type);

/* The length of an op_param's `formats` or `choices`. Only trailing zeros are left out. */
int op_list_length(const vx_enum list[OP_MAX_CHOICES]);

static inline bool format_is_open(vx_enum format)
{
    return format == 0 || format == VX_DF_IMAGE_VIRT;
}

/* What an object still lacks ("size", "format", ...), or NULL if it can be given storage. */
const char *meta_lacks(const struct meta *meta);

static inline vx_rectangle_t meta_whole_image(const struct meta *meta)
{
    return (vx_rectangle_t){0, 0, meta->width, meta->height};
}

/* The part of `bounds` that lies between the given edges. It may be empty, but never inverted. */
vx_rectangle_t rectangle_clip(vx_rectangle_t bounds, int64_t left, int64_t top, int64_t right,
                              int64_t bottom);
