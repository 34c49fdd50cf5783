#include "feature/gradient.h"

struct gradient expand_gradient(struct op_call *call, struct operand taps, enum lane lane)
{
    int side = taps.window.width;
    struct operand size = op_constant(side);
    struct operand slopes = op_column(call, OP_MAP(call, &cl_gradient_slope_row, taps, size), side);
    struct operand sums = op_column(call, OP_MAP(call, &cl_gradient_smooth_row, taps, size), side);

    struct gradient gradient;
    if (side == 7) {
        gradient.x = OP_MAP(call, &cl_gradient_smooth_column7, slopes);
        gradient.y = OP_MAP(call, &cl_gradient_slope_column7, sums);
    } else {
        gradient.x = op_convert(call, OP_MAP(call, &cl_gradient_smooth_column, slopes, size), lane);
        gradient.y = op_convert(call, OP_MAP(call, &cl_gradient_slope_column, sums, size), lane);
    }
    return gradient;
}
