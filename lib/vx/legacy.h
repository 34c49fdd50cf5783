/* Attributes that OpenVX 1.3 dropped. Each returns VX_ERROR_NOT_SUPPORTED for any other. */
#pragma once

#include "vx/object.h"

vx_status legacy_query_image(vx_image image, vx_enum attribute, void *ptr, vx_size size);
vx_status legacy_query_threshold(struct object *threshold, vx_enum attribute, void *ptr,
                                 vx_size size);
vx_status legacy_set_threshold(struct object *threshold, vx_enum attribute, const void *ptr,
                               vx_size size);
