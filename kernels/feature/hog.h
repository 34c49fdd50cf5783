/* What the two HOG operations share. The input image is parameter 0 of both. */
#pragma once

#include "op/check.h"
#include "op/expand_tensor.h"

enum {
    HOG_MAX_BINS = 256
};

/* For `check`. An output with no element type becomes Q7.8. */
static inline vx_status hog_require_tensor(struct op_call *call, int param,
                                           struct tensor_shape shape)
{
    if (op_has(call, param) && format_is_open(op_format(call, param)))
        call->args[param].meta.tensor.fixed_point = 8;
    return op_require_shape(call, param, &shape);
}

/* For `check`: the parameter `magnitudes`, and the bins that follow it. */
static inline vx_status hog_require_cells(struct op_call *call, int magnitudes, const vx_hog_t *hog)
{
    const struct meta *input = &call->args[0].meta;
    vx_size columns = input->width / hog->cell_width, rows = input->height / hog->cell_height;
    vx_status status =
        hog_require_tensor(call, magnitudes, (struct tensor_shape){2, {columns, rows, 1, 1, 1, 1}});
    if (status != VX_SUCCESS)
        return status;
    return hog_require_tensor(call, magnitudes + 1,
                              (struct tensor_shape){3, {columns, rows, hog->num_bins, 1, 1, 1}});
}
