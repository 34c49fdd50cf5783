#include "feature/gradient.h"

struct gradient expand_gradient(struct op_call *call, struct operand taps)
{
    int side = taps.window.width;
    struct operand size = op_constant(side);
    struct operand slopes = OP_MAP(call, &cl_gradient_slope_row, taps, size);
    struct operand sums = OP_MAP(call, &cl_gradient_smooth_row, taps, size);

    struct gradient gradient;
    gradient.x = OP_MAP(call, &cl_gradient_smooth_column, op_column(call, slopes, side), size);
    gradient.y = OP_MAP(call, &cl_gradient_slope_column, op_column(call, sums, side), size);
    return gradient;
}
