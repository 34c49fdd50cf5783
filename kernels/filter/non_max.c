#include <VX/vx_ext_runvx.h>

#include "base/arith.h"
#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    MASK,
    WIN_SIZE,
    OUTPUT
};

enum {
    MAX_FUSED_SIZE = 11
};

static const struct {
    const struct cl_function *drop, *row, *beaten;
} functions[] = {
    [LANE_U8] = {&cl_non_max_drop_u8, &cl_non_max_row_u8, &cl_non_max_beaten_u8},
    [LANE_S16] = {&cl_non_max_drop_s16, &cl_non_max_row_s16, &cl_non_max_beaten_s16},
    [LANE_S32] = {&cl_non_max_drop_s32, &cl_non_max_row_s32, &cl_non_max_beaten_s32},
    [LANE_F32] = {.drop = &cl_non_max_drop_f32},
};

static vx_status check(struct op_call *call)
{
    const struct meta *input = &call->args[INPUT].meta;
    int size = op_baked_int(call, WIN_SIZE), most = min_of(input->width, input->height);
    if (size < 1 || size > most || size % 2 == 0)
        return op_reject(call, WIN_SIZE, VX_ERROR_INVALID_VALUE,
                         "is %d, expected an odd number up to %d, the input's shorter side", size,
                         most);
    op_shrink_valid(call, OUTPUT, size / 2, size / 2);
    return op_require_format(call, OUTPUT, input->format);
}

/* For a float, as non_max_float_key() has it. */
static int32_t border_key(const struct op_call *call)
{
    const int32_t infinity = 0x7f800000, quiet_nan = 0x7fc00000;
    int32_t value = op_border_value(call), size = value & INT32_MAX;
    if (op_format(call, INPUT) != RVX_DF_IMAGE_F32)
        return value;
    if (size > infinity)
        return quiet_nan;
    return value < 0 ? -size : size;
}

static struct operand find_beaten(struct op_call *call, struct operand keys, int size)
{
    enum border border =
        call->border.mode == VX_BORDER_CONSTANT ? BORDER_CONSTANT : BORDER_REPLICATE;
    struct operand taps = op_window_with(call, keys, size, 1, border, border_key(call));
    struct operand rows = OP_MAP(call, functions[keys.lane].row, taps, op_constant(size));
    return OP_MAP(call, functions[keys.lane].beaten, taps, op_column(call, rows, size),
                  op_constant(size / 2));
}

static struct operand find_beaten_widely(struct op_call *call, struct operand keys, int size)
{
    struct operand x = op_x(keys.width, keys.height), y = op_y(keys.width, keys.height);
    struct operand radius = op_int(call, size / 2), fill = op_int(call, border_key(call));
    struct operand is_constant = op_constant(call->border.mode == VX_BORDER_CONSTANT);
    keys = op_plane(call, op_convert(call, keys, LANE_S32));
    struct operand rows = OP_MAP(call, &cl_non_max_wide_row, keys, x, y, radius, is_constant, fill);
    return OP_MAP(call, &cl_non_max_wide_beaten, keys, op_plane(call, rows), x, y, radius,
                  is_constant, fill);
}

static struct operand drop_masked(struct op_call *call, struct operand value)
{
    if (!op_has(call, MASK))
        return value;
    return OP_MAP(call, functions[value.lane].drop, op_input(call, MASK), value);
}

static void expand(struct op_call *call)
{
    int size = op_baked_int(call, WIN_SIZE);
    struct operand pixels = op_input(call, INPUT);
    struct operand keys =
        pixels.lane == LANE_F32 ? OP_MAP(call, &cl_non_max_float_key, pixels) : pixels;
    keys = drop_masked(call, keys);
    struct operand is_beaten = size <= MAX_FUSED_SIZE ? find_beaten(call, keys, size)
                                                      : find_beaten_widely(call, keys, size);
    op_output(call, OUTPUT,
              OP_MAP(call, functions[pixels.lane].drop, drop_masked(call, is_beaten), pixels));
}

const struct op op_non_max_suppression = {
    .id = VX_KERNEL_NON_MAX_SUPPRESSION,
    .name = "org.khronos.openvx.non_max_suppression",
    .arithmetic =
        "A pixel is kept if it is >= those before it in its window, in raster order, and > those "
        "after it; otherwise it becomes 0, or -32768 in S016. NaNs equal each other and beat "
        "every number. Where the mask is not 0, a pixel is kept and is in no window.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8, VX_DF_IMAGE_S16, RVX_DF_IMAGE_F32)},
               {IMAGE_IN("mask", VX_DF_IMAGE_U8, VX_DF_IMAGE_U1), .is_optional = true},
               {SCALAR_IN("win_size", VX_TYPE_INT32), .is_baked = true},
               {IMAGE_OUT("output", VX_DF_IMAGE_U8, VX_DF_IMAGE_S16, RVX_DF_IMAGE_F32)}},
    .check = check,
    .expand = expand,
};

vx_node vxNonMaxSuppressionNode(vx_graph graph, vx_image input, vx_image mask, vx_int32 win_size,
                                vx_image output)
{
    return ENTRY_NODE(graph, &op_non_max_suppression, BY_OBJECT(input), BY_OBJECT(mask),
                      BY_VALUE(VX_TYPE_INT32, win_size), BY_OBJECT(output));
}

vx_status vxuNonMaxSuppression(vx_context context, vx_image input, vx_image mask, vx_int32 win_size,
                               vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_non_max_suppression, BY_OBJECT(input), BY_OBJECT(mask),
                           BY_VALUE(VX_TYPE_INT32, win_size), BY_OBJECT(output));
}
