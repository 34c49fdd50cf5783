#include "harness/operation.h"

enum {
    INPUT,
    FORMAT,
    SIZE,
    OUTPUT
};

static const int small[8][2] = {{-1, -1}, {0, -1}, {1, -1}, {1, 0},
                                {1, 1},   {0, 1},  {-1, 1}, {-1, 0}};
static const int diamond[8][2] = {{-1, -1}, {0, -2}, {1, -1}, {2, 0},
                                  {1, 1},   {0, 2},  {-1, 1}, {-2, 0}};
static const int large[8][2] = {{-2, -2}, {0, -2}, {2, -2}, {2, 0},
                                {2, 2},   {0, 2},  {-2, 2}, {-2, 0}};

static int64_t pattern(const struct call *call, int x, int y)
{
    int64_t format = integer_arg(call, FORMAT), around[8], sum = 0, bits = 0, changes = 0;
    const int(*places)[2] = integer_arg(call, SIZE) == 3 ? small : diamond;
    if (format == VX_MLBP)
        places = large;
    for (int p = 0; p < 8; p++) {
        around[p] = bordered(call, call->args[INPUT], x + places[p][0], y + places[p][1]);
        sum += around[p];
    }
    for (int p = 0; p < 8; p++)
        bits |= (format == VX_MLBP ? around[p] > (sum + 1) / 8
                                   : around[p] >= pixel(call->args[INPUT], x, y))
                << p;
    for (int p = 0; p < 8; p++)
        changes += (bits >> p & 1) != (bits >> (p + 1) % 8 & 1);
    return format == VX_ULBP && changes > 2 ? 9 : bits;
}

static void shrink(struct call *call)
{
    int radius = (int)integer_arg(call, SIZE) / 2;
    shrink_valid(call, call->args[OUTPUT], radius, radius);
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), ENUM(VX_LBP), FIXED(VX_TYPE_INT8, 5), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), ENUM(VX_ULBP), FIXED(VX_TYPE_INT32, 3), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), ENUM(VX_MLBP), FIXED(VX_TYPE_INT8, 5), IMAGE_OUT(U8)}},
};

OPERATION(lbp, cases, .kernel = VX_KERNEL_LBP, .pixel = pattern, .reference = shrink,
          .undefined_border = VX_BORDER_REPLICATE)
