/* A list of boxes as an argument, in any of the forms that BOX_LISTS names. */
#pragma once

#include "op/expand_tensor.h"

#define BOXES_IN(label) .name = (label), .direction = VX_INPUT, .type = VX_TYPE_REFERENCE

#define BOX_LISTS                                                                                 \
    "`boxes` is an array of BOX, RECTANGLE or BLOB, or a FLOAT32 tensor of {4,N} with the left, " \
    "top, right and bottom edge of each. Pixel x reaches from x to x + 1."

/* For `check`. */
vx_status box_list_check(struct op_call *call, int param);

/* The most boxes that it can hold. */
int box_list_room(const struct op_call *call, int param);

/* What a kernel takes as BOX_LIST_ARG: see list.cl. */
struct box_list {
    struct operand plane, kind, room;
};
struct box_list box_list_read(struct op_call *call, int param);
#define BOX_LIST_OPERANDS(list) (list).plane, (list).kind, (list).room
