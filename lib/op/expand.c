/* Values, windows, numbers and launches. expand_memory.c has what touches an object's storage. */
#include "op/expand.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/arith.h"
#include "expr/formula.h"
#include "op/channels.h"
#include "op/expand_memory.h"

enum {
    /* The product of these, for each of 32 lanes, is PLANE_MARGIN. */
    MAX_PIXEL_BYTES = 4,
    MAX_DECIMATION = 4,
};

vx_status op_expand(struct op_call *call)
{
    if (call->op->is_per_channel)
        expand_each_channel(call, call->op->expand);
    else
        call->op->expand(call);
    return call->ir->failed ? diag_no_memory(call->diag) : call->diag->status;
}

static struct operand add_value(struct op_call *call, struct stage stage,
                                const struct operand *operands)
{
    return (struct operand){
        .kind = OPERAND_VALUE,
        .index = ir_add_stage(call->ir, stage, operands),
        .lane = stage.lane,
        .width = stage.width,
        .height = stage.height,
        .home = -1,
    };
}

struct operand op_add_map(struct op_call *call, struct stage stage, const struct operand *operands)
{
    stage.kind = STAGE_MAP;
    stage.node = call->node;
    stage.serial = stage.formula ? stage.formula->serial : 0;
    return add_value(call, stage, operands);
}

struct operand op_map_to(struct op_call *call, const struct cl_function *function, enum lane lane,
                         const struct operand *operands)
{
    struct stage stage = {.function = function, .lane = lane};
    for (const struct operand *operand = operands; operand->kind; operand++) {
        if (operand->kind >= OPERAND_PLANE)
            continue;
        assert(call->ir->failed || !stage.width ||
               (stage.width == operand->width && stage.height == operand->height));
        stage.width = operand->width;
        stage.height = operand->height;
    }
    return op_add_map(call, stage, operands);
}

struct operand op_map(struct op_call *call, const struct cl_function *function,
                      const struct operand *operands)
{
    return op_map_to(call, function, function->result, operands);
}

struct operand op_convert(struct op_call *call, struct operand value, enum lane lane)
{
    if (value.lane == lane)
        return value;
    static const char *const conversions[] = {
        [LANE_U8] = "v: wrap_u8(v)",   [LANE_U16] = "v: wrap_u16(v)", [LANE_S16] = "v: wrap_s16(v)",
        [LANE_U32] = "v: wrap_u32(v)", [LANE_S32] = "v: wrap_s32(v)", [LANE_S64] = "v: _s64(v)",
        [LANE_F32] = "v: f32(v)",
    };
    return op_formula(call, conversions[lane], OPERANDS(value));
}

struct operand op_top(const struct op_call *call, int param)
{
    enum lane lane = op_lane(call, param);
    return op_constant(lane == LANE_F32 ? 0 : (int)lane_range(lane).high);
}

struct operand op_overflow(const struct op_call *call, int policy, int output)
{
    bool saturates = op_baked_int(call, policy) == VX_CONVERT_POLICY_SATURATE;
    return saturates ? op_top(call, output) : op_constant(0);
}

enum border op_border(const struct op_call *call)
{
    return call->border.mode == VX_BORDER_CONSTANT  ? BORDER_CONSTANT
           : call->border.mode == RVX_BORDER_MIRROR ? BORDER_MIRROR
                                                    : BORDER_REPLICATE;
}

struct operand op_bordered(struct op_call *call, struct operand value)
{
    value = op_window(call, value, 1, 1);
    value.window.width = value.window.height = 0;
    return value;
}

struct operand op_source(struct operand value)
{
    value.is_source = true;
    return value;
}

struct operand op_window_with(struct op_call *call, struct operand value, int width, int height,
                              enum border border, int32_t fill)
{
    assert(width % 2 && height % 2 && width < 32 && height < 32);
    struct window window = {.width = width, .height = height, .border = border};
    if (window_mirrors_in_memory(&window))
        value = op_load(call, op_plane(call, value));
    value.window = window;
    if (border == BORDER_CONSTANT)
        value.window.fill = ir_add_word(call->ir, fill);
    return value;
}

struct operand op_window(struct op_call *call, struct operand value, int width, int height)
{
    return op_window_with(call, value, width, height, op_border(call), op_border_value(call));
}

/*
 * Resampling changes how a plane is read, so the value has to be in one. Steps multiply from node
 * to node, and a load that has grown sparse starts anew: its vector must fit the plane's margin.
 */
static struct operand as_load(struct op_call *call, struct operand value)
{
    bool is_usable = value.kind == OPERAND_LOAD && !value.sampling.x_shift &&
                     !value.sampling.y_shift &&
                     value.sampling.step * lane_size(value.lane) <= MAX_PIXEL_BYTES &&
                     !call->ir->failed && !call->ir->planes.at[value.index].is_bits;
    if (!is_usable)
        value = op_load(call, op_plane(call, value));
    value.home = -1;
    return value;
}

struct operand op_decimate(struct op_call *call, struct operand value, int x_step, int y_step,
                           int x_first, int y_first)
{
    assert(x_step <= MAX_DECIMATION && x_first < x_step && y_first < y_step);
    if (x_step == 1 && y_step == 1)
        return value;
    value = as_load(call, value);
    value.sampling.first += x_first * value.sampling.step;
    value.sampling.y_first += y_first * value.sampling.y_step;
    value.sampling.step *= x_step;
    value.sampling.y_step *= y_step;
    value.width /= x_step;
    value.height /= y_step;
    return value;
}

struct operand op_enlarge(struct op_call *call, struct operand value, int x_shift, int y_shift)
{
    if (x_shift == 0 && y_shift == 0)
        return value;
    value = as_load(call, value);
    value.sampling.x_shift = x_shift;
    value.sampling.y_shift = y_shift;
    value.width <<= x_shift;
    value.height <<= y_shift;
    return value;
}

static struct operand coordinate(enum operand_kind kind, int width, int height)
{
    return (struct operand){
        .kind = kind, .lane = LANE_S32, .width = width, .height = height, .home = -1};
}

struct operand op_x(int width, int height)
{
    return coordinate(OPERAND_X, width, height);
}

struct operand op_y(int width, int height)
{
    return coordinate(OPERAND_Y, width, height);
}

struct operand op_constant(int value)
{
    return (struct operand){.kind = OPERAND_CONSTANT, .index = value, .lane = LANE_S32};
}

struct operand op_int(struct op_call *call, int32_t value)
{
    int word = ir_add_word(call->ir, value);
    return (struct operand){.kind = OPERAND_WORD, .index = word, .lane = LANE_S32};
}

struct operand op_float(struct op_call *call, float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    struct operand word = op_int(call, bits);
    word.lane = LANE_F32;
    return word;
}

struct operand op_element(struct operand plane, int index)
{
    return (struct operand){
        .kind = OPERAND_ELEMENT, .index = plane.index, .lane = plane.lane, .sampling.first = index};
}

struct operand op_scalar(struct op_call *call, int param)
{
    return op_element(op_data(call, param), 0);
}

int32_t op_border_value(const struct op_call *call)
{
    if (call->border.mode != VX_BORDER_CONSTANT)
        return 0;

    const struct op_arg *image = op_first_picture(call);
    int32_t word = format_pixel_word(image->meta.format, &call->border.constant_value);
    return image->meta.format == VX_DF_IMAGE_U1 ? word * 255 : word;
}

struct operand op_reduce(struct op_call *call, enum reduction reduction, struct operand value,
                         vx_rectangle_t area)
{
    value = op_convert(call, value, reduction == REDUCE_MAX ? LANE_U16 : LANE_U8);
    struct operand result =
        op_zeroed_scratch(call, LANE_U32, reduction == REDUCE_HISTOGRAM ? 256 : 4);
    struct stage stage = {
        .kind = STAGE_REDUCE,
        .node = call->node,
        .width = value.width,
        .height = value.height,
        .target = result.index,
        .reduction = reduction,
        .area = {area.start_x, area.start_y, min_of(area.end_x, value.width),
                 min_of(area.end_y, value.height)},
    };
    ir_add_stage(call->ir, stage, OPERANDS(value));
    result.is_written = false;
    return result;
}

static void fill_padding(void *row, int width, int y, const double *numbers)
{
    (void)y;
    for (int x = 0; x < width; x++)
        ((float *)row)[x] = (float)numbers[0];
}

struct operand op_contract(struct op_call *call, const struct contraction *contraction,
                           struct operand input, struct operand weights, int width, int height)
{
    /* An integer 0 has the bits of a float one. */
    struct table_recipe recipe = {fill_padding,
                                  {contraction->kind == CONTRACT_MAX ? -INFINITY : 0}};
    struct operand padding = op_table(call, LANE_F32, CONTRACTION_RUN, 1, recipe);
    struct stage stage = {
        .kind = STAGE_CONTRACT,
        .node = call->node,
        .width = width,
        .height = height,
        .lane = input.lane,
        .contraction = ir_add_contraction(call->ir, contraction),
    };
    return add_value(call, stage, OPERANDS(input, weights, padding));
}

struct launch_shape launch_by_rows(int width, int height, int size)
{
    int rows = height > MAX_GROUPS_DOWN ? min_of(size, 8) : 1;
    return (struct launch_shape){.items = {width, height}, .group_size = {size / rows, rows}};
}

void op_launch(struct op_call *call, const struct cl_function *kernel, struct launch_shape shape,
               const struct operand *operands)
{
    struct stage stage = {
        .kind = STAGE_KERNEL, .function = kernel, .node = call->node, .shape = shape};
    ir_add_stage(call->ir, stage, operands);
}
