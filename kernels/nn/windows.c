#include "nn/windows.h"

static int64_t span_of(const struct windows *windows, int axis)
{
    return (windows->taps[axis] - 1) * windows->dilations[axis] + 1;
}

/* How far the first window can move before it leaves the padded input. */
static int64_t room_of(const struct op_call *call, const struct windows *windows, int axis)
{
    return (int64_t)op_shape(call, INPUT)->dims[axis] + 2 * windows->paddings[axis] -
           span_of(windows, axis);
}

static bool is_open(const struct tensor_shape *shape, int axis)
{
    return shape->rank == 0 || shape->dims[axis] == 0;
}

static bool gives_moves(int64_t room, int64_t step, vx_enum rounding, int64_t moves)
{
    return step > 0 &&
           ((rounding != VX_NN_DS_SIZE_ROUNDING_CEILING && room / step == moves) ||
            (rounding != VX_NN_DS_SIZE_ROUNDING_FLOOR && divide_up(room, step) == moves));
}

/* The first candidate that gives the output its size, or 0. */
static int64_t find_step(const struct op_call *call, const struct windows *windows, int axis,
                         int output)
{
    int64_t room = room_of(call, windows, axis);
    int64_t moves = (int64_t)op_shape(call, output)->dims[axis] - 1;
    const int64_t candidates[] = {
        is_open(&call->args[output].declared, axis) ? windows->usual_steps[axis] : 0,
        nn_has_floats(call) && moves > 0 ? (room + moves / 2) / moves : 0, /* AMD's */
        room / (moves + 1) + 1,                 /* the least, if rounding down */
        moves > 0 ? divide_up(room, moves) : 0, /* and if rounding up */
    };
    for (size_t i = 0; i < ARRAY_COUNT(candidates); i++) {
        if (gives_moves(room, candidates[i], windows->rounding, moves))
            return candidates[i];
    }
    return 0;
}

vx_status windows_require_taps(struct op_call *call, int param, int64_t taps)
{
    if (taps <= NN_MAX_TAPS)
        return VX_SUCCESS;
    return op_reject(call, param, VX_ERROR_INVALID_VALUE,
                     "makes a window of %lld pixels, expected at most %d", (long long)taps,
                     NN_MAX_TAPS);
}

vx_status windows_require_output(struct op_call *call, const struct windows *windows, int output,
                                 vx_size channels)
{
    static const char *const sides[] = {"wide", "high"};
    struct tensor_shape shape = *op_shape(call, INPUT);
    shape.dims[DIM_C] = channels;
    for (int axis = DIM_W; axis <= DIM_H; axis++) {
        int64_t room = room_of(call, windows, axis), step = windows->usual_steps[axis];
        if (room < 0)
            return op_reject(call, INPUT, VX_ERROR_INVALID_DIMENSION,
                             "is %lld %s with its padding, expected at least the window's %lld",
                             (long long)room + span_of(windows, axis), sides[axis],
                             (long long)span_of(windows, axis));
        bool rounds_up = windows->rounding == VX_NN_DS_SIZE_ROUNDING_CEILING;
        const struct tensor_shape *given = op_shape(call, output);
        shape.dims[axis] = is_open(given, axis)
                               ? (vx_size)(rounds_up ? divide_up(room, step) : room / step) + 1
                               : given->dims[axis];
    }

    vx_status status = nn_require_output(call, output, &shape);
    for (int axis = DIM_W; axis <= DIM_H && status == VX_SUCCESS; axis++) {
        if (find_step(call, windows, axis, output) == 0)
            status =
                op_reject(call, output, VX_ERROR_INVALID_DIMENSION,
                          "is %zu %s, which no stride gives for an input of %zu, a window of %lld "
                          "and a padding of %lld; a stride of 1 gives %lld",
                          shape.dims[axis], sides[axis], op_shape(call, INPUT)->dims[axis],
                          (long long)span_of(windows, axis), (long long)windows->paddings[axis],
                          (long long)room_of(call, windows, axis) + 1);
    }
    return status;
}

struct step_window windows_step(const struct op_call *call, const struct windows *windows,
                                int output)
{
    struct step_window step = {0};
    for (int axis = DIM_W; axis <= DIM_H; axis++) {
        int slowest_first = DIM_H - axis;
        step.taps[slowest_first] = (int)windows->taps[axis];
        step.steps[slowest_first] = (int)find_step(call, windows, axis, output);
        step.dilations[slowest_first] = (int)windows->dilations[axis];
        step.paddings[slowest_first] = (int)windows->paddings[axis];
    }
    return step;
}
