/* From an image of marks to an array of their places, in raster order, on the device. */
#pragma once

#include "op/expand.h"

/* Where a list goes. Either plane may be left zeroed, for none. */
struct list_target {
    struct operand array; /* laid out as an array is; it gets the first `capacity` items */
    vx_size capacity;
    struct operand count; /* a UINT32 or SIZE; it gets the number of marks, listed or not */
};

/* The target made of an array parameter and a scalar one, either of which may be absent. */
struct list_target list_outputs(struct op_call *call, int array_param, int count_param);

/* For a kernel's arguments: scratch in place of what is absent, and a capacity that fits an int. */
struct list_target list_complete(struct op_call *call, struct list_target target);

/* Lists as vx_coordinates2d_t the pixels inside `area` where the U8 value `marks` is not 0. */
void list_coordinates(struct op_call *call, struct list_target target, struct operand marks,
                      vx_rectangle_t area);

/*
 * The same as vx_keypoint_t, with a tracking status of 1 and no scale, orientation or error.
 * `strengths` is an F32 value, or NULL if each mark is its own strength plus 1.
 */
void list_keypoints(struct op_call *call, struct list_target target, struct operand marks,
                    const struct operand *strengths, vx_rectangle_t area);
