/* How large the library says that an object is. */
#pragma once

#include "transfer/tensor_access.h"

/* What was inferred for a virtual image, pyramid, array or tensor. */
struct shape {
    bool is_known;
    vx_uint32 width, height;
    vx_df_image format;
    vx_enum item_type;
    vx_size capacity;
    struct tensor_layout tensor;
    vx_int8 fixed_point;
};

/* Of an image, a pyramid, an array or a tensor. */
struct shape shape_of(vx_reference ref);

/* A pyramid's levels, a delay's slots or an object array's items; 0 for any other object. */
int part_count(vx_reference ref);

/* The bytes of its contents, or of a pyramid's first level. 0 for a kind that is always small. */
uint64_t rough_size(vx_reference ref);
