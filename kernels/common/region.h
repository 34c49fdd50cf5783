/* The part of an image that an operation looks at. */
#pragma once

#include "op/check.h"
#include "op/expand.h"

/* For a detector's `check`. Its kernels number the pixels of parameter 0 in 32 bits. */
static inline vx_status region_check_size(struct op_call *call)
{
    enum {
        MAX_PIXELS = 500000000
    };
    const struct meta *input = &call->args[0].meta;
    if ((uint64_t)input->width * input->height <= MAX_PIXELS)
        return VX_SUCCESS;
    return op_reject(call, 0, VX_ERROR_INVALID_DIMENSION, "is %ux%u, expected at most %d pixels",
                     input->width, input->height, MAX_PIXELS);
}

/* `area` less `margin` pixels on each side. It may be empty, but is never inside out. */
static inline vx_rectangle_t region_inset(vx_rectangle_t area, int64_t margin)
{
    return rectangle_clip(area, area.start_x + margin, area.start_y + margin, area.end_x - margin,
                          area.end_y - margin);
}

/* An image's valid region, less `margin` pixels on each side that is not the image's own edge. */
static inline vx_rectangle_t region_clear_of_invalid(const struct meta *image, int64_t margin)
{
    vx_rectangle_t valid = image->image.valid;
    return rectangle_clip(valid, valid.start_x + (valid.start_x > 0 ? margin : 0),
                          valid.start_y + (valid.start_y > 0 ? margin : 0),
                          valid.end_x - (valid.end_x < image->width ? margin : 0),
                          valid.end_y - (valid.end_y < image->height ? margin : 0));
}

static inline vx_rectangle_t region_overlap(vx_rectangle_t a, vx_rectangle_t b)
{
    return rectangle_clip(a, b.start_x, b.start_y, b.end_x, b.end_y);
}

/* Four operands: left, top, right, bottom. */
#define REGION_OPERANDS(call, area)                                                         \
    op_int(call, (area).start_x), op_int(call, (area).start_y), op_int(call, (area).end_x), \
        op_int(call, (area).end_y)

/* A U8 value inside `area`, and 0 outside. */
static inline struct operand region_keep(struct op_call *call, struct operand value,
                                         vx_rectangle_t area)
{
    return op_formula(call,
                      "value, left, top, right, bottom:\n"
                      "x >= left && x < right && y >= top && y < bottom ? value : 0",
                      OPERANDS(value, REGION_OPERANDS(call, area)));
}
