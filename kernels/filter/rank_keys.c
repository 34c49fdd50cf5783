#include "filter/rank_keys.h"

static int32_t key_of_nan(enum nan_rank nan)
{
    return nan == NAN_IS_LEAST ? INT32_MIN : INT32_MAX;
}

struct operand rank_keys(struct op_call *call, struct operand pixels, enum nan_rank nan)
{
    struct operand nan_key = op_constant(key_of_nan(nan));
    if (pixels.lane != LANE_F32)
        return pixels;
    return OP_FORMULA(call, "s32(pixels == pixels ? _order_bits(_bits(pixels)) : nan_key)", pixels,
                      nan_key);
}

int32_t rank_border_key(const struct op_call *call, enum lane lane, enum nan_rank nan)
{
    const int32_t infinity = 0x7f800000, value = op_border_value(call);
    if (lane != LANE_F32)
        return value;
    if ((value & INT32_MAX) > infinity)
        return key_of_nan(nan);
    return value < 0 ? value ^ INT32_MAX : value;
}

struct operand rank_keys_bordered(struct op_call *call, struct operand pixels, enum nan_rank nan)
{
    return op_window_with(call, rank_keys(call, pixels, nan), 1, 1, op_border(call),
                          rank_border_key(call, pixels.lane, nan));
}

struct operand rank_pixels(struct op_call *call, struct operand keys, enum lane lane)
{
    return lane == LANE_F32 ? OP_FORMULA(call, "_float(_order_bits(keys))", keys) : keys;
}
