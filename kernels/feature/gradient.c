#include "feature/gradient.h"

/* Sobel filters are a slope along one axis and a binomial along the other. From the centre out: */
static const int slopes[][4] = {{0, 1}, {0, 2, 1}, {0, 5, 4, 1}};
static const int binomials[][4] = {{2, 1}, {6, 4, 1}, {20, 15, 6, 1}};

static struct operand sobel(struct op_call *call, struct operand taps, bool is_down, enum lane lane)
{
    int radius = taps.window.width / 2;
    const int *s = slopes[radius - 1], *b = binomials[radius - 1];
    struct operand slope = op_formula(
        call,
        "a, r, is_down, s1, s2, s3, b0, b1, b2, b3:\n"
        "sum(j = -r..r, i = -r..r, _pick(abs(i), 0, s1, s2, s3) * (i < 0 ? -1 : 1) *\n"
        "                          _pick(abs(j), b0, b1, b2, b3) * _if(is_down, a[j, i], a[i, j]))",
        OPERANDS(taps, op_constant(radius), op_constant(is_down), op_constant(s[1]),
                 op_constant(s[2]), op_constant(s[3]), op_constant(b[0]), op_constant(b[1]),
                 op_constant(b[2]), op_constant(b[3])));
    return op_convert(call, slope, radius == 3 ? LANE_F32 : lane);
}

struct gradient expand_gradient(struct op_call *call, struct operand taps, enum lane lane)
{
    struct operand x = sobel(call, taps, false, lane);
    return (struct gradient){x, sobel(call, taps, true, lane)};
}
