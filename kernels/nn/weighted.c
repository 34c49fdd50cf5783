#include "nn/weighted.h"

#include <string.h>

#include "base/names.h"
#include "network/contract.h"
#include "nn/parts.h"
#include "nn/windows.h"
#include "tensor/binary.h"

vx_status weighted_require_policies(struct op_call *call, int param, struct policies policies)
{
    if (policies.overflow != VX_CONVERT_POLICY_WRAP &&
        policies.overflow != VX_CONVERT_POLICY_SATURATE)
        return op_reject(call, param, VX_ERROR_INVALID_VALUE,
                         "has the overflow policy %s, expected WRAP or SATURATE",
                         name_of(policies.overflow).text);
    if (policies.rounding != VX_ROUND_POLICY_TO_ZERO &&
        policies.rounding != VX_ROUND_POLICY_TO_NEAREST_EVEN)
        return op_reject(call, param, VX_ERROR_INVALID_VALUE,
                         "has the rounding policy %s, expected ROUND_POLICY_TO_ZERO or "
                         "ROUND_POLICY_TO_NEAREST_EVEN",
                         name_of(policies.rounding).text);
    return VX_SUCCESS;
}

vx_status weighted_require_reach(struct op_call *call, int param, const char *field, vx_size x,
                                 vx_size y)
{
    if (x <= NN_MAX_REACH && y <= NN_MAX_REACH)
        return VX_SUCCESS;
    return op_reject(call, param, VX_ERROR_INVALID_VALUE,
                     "has %s of %zu by %zu, expected at most %d", field, x, y, NN_MAX_REACH);
}

vx_status weighted_require_weights(struct op_call *call, int64_t terms, int64_t groups,
                                   int64_t group_columns)
{
    vx_status status = op_require_elements_of(call, WEIGHTS, INPUT);
    if (status == VX_SUCCESS)
        status = op_require_elements_of(call, BIAS, INPUT);
    if (status == VX_SUCCESS)
        status = nn_require_exact(call, WEIGHTS, terms);
    int64_t columns = min_of(groups * round_up(group_columns, PANEL_COLUMNS), INT32_MAX);
    return status == VX_SUCCESS ? nn_require_room(call, WEIGHTS, terms * columns) : status;
}

static bool is_list(const struct tensor_shape *shape, vx_size length)
{
    return tensor_count(shape) == (int64_t)length &&
           (shape->dims[0] == length || shape->dims[DIM_C] == length);
}

vx_status weighted_require_bias(struct op_call *call, vx_size maps,
                                const struct tensor_shape *per_pixel)
{
    const struct tensor_shape *bias = op_shape(call, BIAS);
    if (!op_has(call, BIAS) || is_list(bias, maps))
        return VX_SUCCESS;
    if (!per_pixel)
        return op_reject(call, BIAS, VX_ERROR_INVALID_DIMENSION, "is %s, expected {%zu}",
                         tensor_shape_text(bias).text, maps);
    struct tensor_shape wanted = {3,
                                  {per_pixel->dims[DIM_W], per_pixel->dims[DIM_H], maps, 1, 1, 1}};
    if (memcmp(bias->dims, wanted.dims, sizeof wanted.dims) == 0)
        return VX_SUCCESS;
    return op_reject(call, BIAS, VX_ERROR_INVALID_DIMENSION, "is %s, expected {%zu} or %s",
                     tensor_shape_text(bias).text, maps, tensor_shape_text(&wanted).text);
}

static int groups_of(const struct weighting *weighting)
{
    return weighting->input.dims[DIM_C] / weighting->weights.dims[DIM_C];
}

static int columns_of(const struct weighting *weighting)
{
    return weighting->weights.dims[DIM_N] * weighting->phases[0] * weighting->phases[1];
}

static bool is_depthwise(const struct weighting *weighting)
{
    int groups = groups_of(weighting);
    return groups > 1 && weighting->weights.dims[DIM_C] == 1 && columns_of(weighting) == groups;
}

/* In the order that ir/contraction.h asks for. Depthwise weights are one panel of all columns. */
static struct strided pack_weights(struct op_call *call, const struct weighting *weighting,
                                   enum part part)
{
    const struct strided *weights = &weighting->weights;
    const int *taps = weighting->window.taps;
    int groups = is_depthwise(weighting) ? 1 : groups_of(weighting);
    int columns = columns_of(weighting) / groups;
    int width = is_depthwise(weighting) ? columns : PANEL_COLUMNS,
        panels = (int)divide_up(columns, width);
    struct tensor_shape shape = {
        5, {width, weights->dims[DIM_C], (vx_size)taps[0] * taps[1], panels, groups, 1}};
    struct strided packed =
        op_lasting_scratch(call, nn_has_floats(call) ? VX_TYPE_FLOAT32 : VX_TYPE_INT32, &shape);

    int rows = strided_count(&packed) / width;
    struct operand operands[22] = {0}, *next = operands;
    *next++ = op_strided_plane(call, packed, true);
    *next++ = op_strided_plane(call, *weights, false);
    const int numbers[] = {weights->type,
                           part,
                           weighting->is_transposed,
                           rows,
                           width,
                           panels,
                           weights->dims[DIM_C],
                           weights->strides[DIM_C],
                           weights->dims[DIM_N] / groups,
                           weights->strides[DIM_N]};
    for (size_t i = 0; i < ARRAY_COUNT(numbers); i++)
        *next++ = op_int(call, numbers[i]);
    for (int axis = DIM_W; axis <= DIM_H; axis++) {
        *next++ = op_int(call, weights->dims[axis]);
        *next++ = op_int(call, weights->strides[axis]);
        *next++ = op_int(call, taps[DIM_H - axis]);
        *next++ = op_int(call, weighting->phases[axis]);
    }
    op_launch(call, &cl_pack_weights, launch_by_rows(rows, 1, 64), operands);
    return packed;
}

static struct strided widen(struct op_call *call, struct strided input, enum part part)
{
    static const char *const formulas[] = {
        [PART_WHOLE] = "v: v", [PART_LOW] = "v: v & 255", [PART_HIGH] = "v: v >> 8"};
    vx_enum type = nn_has_floats(call) ? VX_TYPE_FLOAT32 : VX_TYPE_INT32;
    return input.type == type ? input : MAP_TO(call, type, formulas[part], {.elements = input});
}

static struct strided convolve(struct op_call *call, const struct weighting *weighting,
                               struct strided input, struct strided packed)
{
    struct step_window window = weighting->window;
    window.kind = is_depthwise(weighting) ? CONTRACT_DEPTHWISE : CONTRACT_DENSE;
    struct strided model = input;
    model.dims[DIM_W] = weighting->results[0];
    model.dims[DIM_H] = weighting->results[1];
    model.dims[DIM_C] = columns_of(weighting);
    return contract_windows(call, &window, 2, input, packed, model);
}

struct strided weighted_sums(struct op_call *call, const struct weighting *weighting)
{
    if (weighting->input.type != VX_TYPE_INT16) {
        struct strided packed = pack_weights(call, weighting, PART_WHOLE);
        return convolve(call, weighting, widen(call, weighting->input, PART_WHOLE), packed);
    }
    struct strided packed[] = {pack_weights(call, weighting, PART_LOW),
                               pack_weights(call, weighting, PART_HIGH)};
    struct strided bytes[] = {widen(call, weighting->input, PART_LOW),
                              widen(call, weighting->input, PART_HIGH)};
    struct map_input sums[4] = {0};
    for (int i = 0; i < 4; i++)
        sums[i].elements = convolve(call, weighting, bytes[i / 2], packed[i % 2]);
    return MAP_TO(call, VX_TYPE_INT64, "low, a, b, high: low + ((a + b) << 8) + (high << 16)",
                  sums[0], sums[1], sums[2], sums[3]);
}

static struct map_input bias_of(struct op_call *call, const struct strided *sums)
{
    if (!op_has(call, BIAS))
        return (struct map_input){.number = op_constant(0)};
    struct strided bias = op_strided(call, BIAS);
    if (strided_count(&bias) == sums->dims[DIM_C] && bias.dims[0] > 1)
        strided_swap(&bias, 0, DIM_C);
    return (struct map_input){.elements = bias};
}

struct strided weighted_finish(struct op_call *call, struct strided sums, struct policies policies)
{
    struct map_input total = {.elements = sums}, bias = bias_of(call, &sums);
    if (nn_has_floats(call))
        return op_has(call, BIAS)
                   ? MAP_TO(call, VX_TYPE_FLOAT32, "total, bias: total + bias", total, bias)
                   : sums;

    vx_enum type = op_format(call, INPUT);
    return MAP_TO(
        call, type,
        "total, bias, point, to_even, wraps, digits:"
        "let exact = total + (bias << point)\n"
        "let is_odd = (exact >> point) & 1\n"
        "let nearest = (exact + (((1 << point) - 1 + is_odd) >> 1)) >> point\n"
        "let whole = _if(point == 0, exact, _if(to_even, nearest, _shift_to_zero(exact, point)))\n"
        "return _if(wraps, _low_bits(whole, digits), clamp(whole, _least(digits), _most(digits)))",
        total, bias, {.number = op_constant(op_fixed_point(call, INPUT))},
        {.number = op_constant(policies.rounding == VX_ROUND_POLICY_TO_NEAREST_EVEN)},
        {.number = op_constant(policies.overflow == VX_CONVERT_POLICY_WRAP)},
        {.number = tensor_digits(type)});
}

void weighted_write(struct op_call *call, int param, struct strided finished)
{
    if (nn_has_floats(call))
        nn_write_floats(call, param, finished);
    else
        op_tensor_move(call, param, finished);
}
