/* How a user kernel's validator describes an output. */
#pragma once

#include <VX/vx_compatibility.h>

#include "vx/node.h"

/* How an output's valid region follows from the inputs'. With neither, it is the whole image. */
struct valid_rule {
    vx_kernel_image_valid_rectangle_f callback;
    bool has_delta;
    vx_delta_rectangle_t delta;
};

struct _vx_meta_format {
    struct _vx_reference reference;
    struct meta meta; /* zero where the validator says nothing; RGBX is not folded */
    struct meta item; /* of an object array, if it was set from one; otherwise zero */
    struct valid_rule valid;
};

/* Held once by the caller. NULL if out of memory. */
vx_meta_format meta_format_create(vx_context context, vx_enum type);

/* Fills what is open in an output's `meta`, and rejects the parameter if the rest disagrees. */
vx_status meta_format_apply(vx_meta_format format, vx_node node, int param, struct meta *meta);
