#include <math.h>

#include "common/examples.h"
#include "network/contract.h"
#include "nn/windows.h"

enum {
    TYPE = INPUT + 1,
    SIZE_X,
    SIZE_Y,
    PADDING_X,
    PADDING_Y,
    ROUNDING,
    OUTPUT,
    DISCARDS_PADDING,
    RECTIFIES
};

static bool is_set(const struct op_call *call, int param)
{
    return op_has(call, param) && op_baked_int(call, param);
}

static bool is_max(const struct op_call *call)
{
    return op_baked_int(call, TYPE) == VX_NN_POOLING_MAX;
}

static struct windows windows_of(const struct op_call *call)
{
    int64_t across = op_baked_int(call, SIZE_X), down = op_baked_int(call, SIZE_Y);
    return (struct windows){
        .taps = {across, down},
        .dilations = {1, 1},
        .paddings = {op_baked_int(call, PADDING_X), op_baked_int(call, PADDING_Y)},
        .rounding = (vx_enum)op_baked_int(call, ROUNDING),
        .usual_steps = {across, down},
    };
}

static vx_status check(struct op_call *call)
{
    vx_status status = nn_require_rank(call, INPUT, 3, 4);
    for (int param = SIZE_X; param <= PADDING_Y && status == VX_SUCCESS; param++)
        status = op_require_between(call, param, param <= SIZE_Y ? 1 : 0, NN_MAX_REACH);
    for (int param = DISCARDS_PADDING; param <= RECTIFIES && status == VX_SUCCESS; param++)
        status = op_require_between(call, param, 0, 1);
    if (status != VX_SUCCESS)
        return status;

    struct windows windows = windows_of(call);
    int64_t taps = windows.taps[DIM_W] * windows.taps[DIM_H];
    status = windows_require_taps(call, SIZE_X, taps);
    if (status == VX_SUCCESS && !is_max(call))
        status = nn_require_exact(call, SIZE_X, taps);
    return status == VX_SUCCESS
               ? windows_require_output(call, &windows, OUTPUT, op_shape(call, INPUT)->dims[DIM_C])
               : status;
}

/* How many taps of each window lie from `first` to before `end`, along the padded input. */
static void count_taps(void *row, int width, int y, const double *numbers)
{
    (void)y;
    double taps = numbers[0], step = numbers[1], first = numbers[2], end = numbers[3];
    for (int i = 0; i < width; i++) {
        double start = i * step;
        ((int32_t *)row)[i] = (int32_t)fmax(fmin(start + taps, end) - fmax(start, first), 1);
    }
}

/* One axis's share of a mean's divisor: a number, or a table where windows are cut short. */
static struct map_input counts_along(struct op_call *call, const struct step_window *window,
                                     int axis)
{
    int taps = window->taps[DIM_H - axis], step = window->steps[DIM_H - axis],
        padding = window->paddings[DIM_H - axis];
    int results = (int)op_shape(call, OUTPUT)->dims[axis];
    bool discards = is_set(call, DISCARDS_PADDING);
    int64_t first = discards ? padding : 0;
    int64_t end = (int64_t)op_shape(call, INPUT)->dims[axis] + 2 * (int64_t)padding - first;
    bool is_cut = first > 0 || (int64_t)(results - 1) * step + taps > end;
    if (!is_cut || (!discards && !nn_has_floats(call)))
        return (struct map_input){.number = op_int(call, taps)};

    struct table_recipe recipe = {count_taps, {taps, step, (double)first, (double)end}};
    struct strided counts = op_strided_table(call, VX_TYPE_INT32, results, recipe);
    strided_swap(&counts, 0, axis);
    return (struct map_input){.elements = counts};
}

static struct strided pool(struct op_call *call, const struct step_window *window,
                           struct strided input)
{
    struct strided model = input;
    model.dims[DIM_W] = (int)op_shape(call, OUTPUT)->dims[DIM_W];
    model.dims[DIM_H] = (int)op_shape(call, OUTPUT)->dims[DIM_H];
    return contract_windows(call, window, 2, input, input, model);
}

static struct strided rectified_if_asked(struct op_call *call, struct strided v)
{
    return is_set(call, RECTIFIES) ? MAP_TO(call, v.type, "v: v < 0 ? 0 : v", {.elements = v}) : v;
}

static void expand(struct op_call *call)
{
    struct windows windows = windows_of(call);
    struct step_window window = windows_step(call, &windows, OUTPUT);
    window.kind = is_max(call) ? CONTRACT_MAX : CONTRACT_SUM;
    if (is_max(call)) {
        nn_write_floats(call, OUTPUT,
                        rectified_if_asked(call, pool(call, &window, nn_read_floats(call))));
        return;
    }

    struct map_input across = counts_along(call, &window, DIM_W),
                     down = counts_along(call, &window, DIM_H);
    if (nn_has_floats(call)) {
        struct map_input total = {.elements = pool(call, &window, nn_read_floats(call))};
        struct strided mean =
            MAP_TO(call, VX_TYPE_FLOAT32, "total, across, down: total / (f32(across) * f32(down))",
                   total, across, down);
        nn_write_floats(call, OUTPUT, rectified_if_asked(call, mean));
    } else {
        struct strided wide =
            MAP_TO(call, VX_TYPE_INT32, "v: v", {.elements = op_strided(call, INPUT)});
        struct map_input total = {.elements = pool(call, &window, wide)};
        struct strided mean =
            MAP_TO(call, op_format(call, OUTPUT),
                   "total, across, down: _cut_quotient(total, wrap_s32(across * down))", total,
                   across, down);
        op_tensor_move(call, OUTPUT, rectified_if_asked(call, mean));
    }
}

#define SIZE_IN(label)      SCALAR_IN(label, VX_TYPE_SIZE), .is_baked = true
#define FLAG_IN(label, ...) SCALAR_IN(label, __VA_ARGS__), .is_baked = true, .is_optional = true

const struct op op_pooling_layer = {
    .id = VX_KERNEL_POOLING_LAYER,
    .name = NN_LAYER("pooling_layer"),
    .family = OP_NETWORK_LAYERS,
    .summary = "Takes the greatest or the mean of each window, in each channel",
    .keywords = "pool MaxPool AveragePool avgpool",
    .example = EXAMPLE_PLANES "let half = pooling_layer(planes, NN_POOLING_MAX, 2, 2, 0, 0,\n"
                              "                         NN_DS_SIZE_ROUNDING_FLOOR)\n"
                              "write half half.npy\n",
    .arithmetic =
        "A maximum is of the input's own pixels, and a NaN wins it. A mean is their sum, in raster "
        "order, divided by the window's size. Integers are cut towards zero. For floats, what lies "
        "beyond the padding is not counted, as in Caffe. If discard_padding is 1, the padding is not "
        "counted either. If relu is 1, a result below 0 becomes 0.\n" NN_STRIDES
        " AMD's scripts give a rounding policy as the size rounding, which allows either. An output "
        "whose size is open gets windows that lie side by side.",
    .params = {{TENSOR_IN("input", NN_TYPES)},
               {CHOICE_IN("type", VX_TYPE_ENUM, VX_NN_POOLING_MAX, VX_NN_POOLING_AVG)},
               {SIZE_IN("size_x")},
               {SIZE_IN("size_y")},
               {SIZE_IN("padding_x")},
               {SIZE_IN("padding_y")},
               {CHOICE_IN("rounding", VX_TYPE_ENUM, VX_NN_DS_SIZE_ROUNDING_FLOOR,
                          VX_NN_DS_SIZE_ROUNDING_CEILING, VX_ROUND_POLICY_TO_ZERO,
                          VX_ROUND_POLICY_TO_NEAREST_EVEN)},
               {TENSOR_OUT("output", NN_TYPES)},
               {FLAG_IN("discard_padding", VX_TYPE_INT32, VX_TYPE_ENUM)},
               {FLAG_IN("relu", VX_TYPE_INT32)}},
    .check = check,
    .expand = expand,
};

vx_node vxPoolingLayer(vx_graph graph, vx_tensor inputs, vx_enum type, vx_size size_x,
                       vx_size size_y, vx_size padding_x, vx_size padding_y, vx_enum rounding,
                       vx_tensor outputs)
{
    return ENTRY_NODE(graph, &op_pooling_layer, BY_OBJECT(inputs), BY_VALUE(VX_TYPE_ENUM, type),
                      BY_VALUE(VX_TYPE_SIZE, size_x), BY_VALUE(VX_TYPE_SIZE, size_y),
                      BY_VALUE(VX_TYPE_SIZE, padding_x), BY_VALUE(VX_TYPE_SIZE, padding_y),
                      BY_VALUE(VX_TYPE_ENUM, rounding), BY_OBJECT(outputs), BY_OBJECT(NULL),
                      BY_OBJECT(NULL));
}
