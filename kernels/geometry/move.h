/* What the operations that only move pixels share. Each is one fetch, which can fuse. */
#pragma once

#include "common/depths.h"
#include "op/expand.h"

#define MOVABLE_PIXELS                                                              \
    ANY_PIXELS, VX_DF_IMAGE_U1, VX_DF_IMAGE_U32, VX_DF_IMAGE_S32, VX_DF_IMAGE_NV12, \
        VX_DF_IMAGE_NV21, VX_DF_IMAGE_IYUV, VX_DF_IMAGE_YUV4

/* Output pixel (x, y) is the input's (left + x * x_step, top + y * y_step). Steps are 1 or -1. */
struct move {
    int left, top, x_step, y_step;
    bool is_transposed; /* x and y change places first */
};

/* For `check`: gives the output the input's format, this size, and a valid region to match. */
vx_status check_move(struct op_call *call, int input, int output, struct move move, int64_t width,
                     int64_t height);

/*
 * From one real image to another, a CPU does better to copy rows of whole pixels. False if that
 * does not suit. The input is parameter 0, and `fill` the scalar for what is outside it, or 0 for
 * none.
 */
bool copy_rows(struct op_call *call, int output, struct move move, int fill);

/* `source` may be bordered. */
struct operand moved_pixels(struct op_call *call, struct operand source, int output,
                            struct move move);
