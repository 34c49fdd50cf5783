/* Values as OpenVX objects in the test's context, through the public API alone. */
#pragma once

#include "harness/value.h"

/* The caller releases it. A matrix made from a pattern gives its elements to `value`. */
vx_reference object_create(struct value *value);

void object_write(vx_reference object, struct value *value);
void object_read(vx_reference object, struct value *value);

/* Describes a pyramid's levels. The specification leaves their rounding to the library. */
void object_describe_levels(struct value *pyramid);

vx_pixel_value_t pixel_value(vx_enum format, int64_t number);
