#include "geometry/move.h"

#include "base/arith.h"

enum {
    BANDS_PER_CORE = 4
};

struct interval {
    int64_t start, end;
};

/* What lies beyond an edge is as valid as that edge. */
static struct interval valid_along(vx_uint32 start, vx_uint32 end, vx_uint32 size, int first,
                                   int step)
{
    const int64_t far = 4 * RVX_MAX_SIDE;
    struct interval valid = {start == 0 ? -far : start, end == size ? far : end};
    if (start >= end)
        return (struct interval){0};
    return step > 0 ? (struct interval){valid.start - first, valid.end - first}
                    : (struct interval){first - valid.end + 1, first - valid.start + 1};
}

vx_status check_move(struct op_call *call, int input, int output, struct move move, int64_t width,
                     int64_t height)
{
    const struct meta *from = &call->args[input].meta;
    struct meta *to = &call->args[output].meta;
    if (width > RVX_MAX_SIDE || height > RVX_MAX_SIDE || width * height > RVX_MAX_PIXELS)
        return op_reject(call, input, VX_ERROR_INVALID_DIMENSION,
                         "would become %lldx%lld, expected at most %d a side and %d pixels",
                         (long long)width, (long long)height, RVX_MAX_SIDE, RVX_MAX_PIXELS);
    bool is_halved = format_find(from->format)->channels[1].x_shift;
    if (is_halved && (from->width | from->height) % 2)
        return op_reject(call, input, VX_ERROR_INVALID_DIMENSION,
                         "is %ux%u, but its subsampled chroma needs an even width and height",
                         from->width, from->height);

    op_pass_colour(call, input, output);
    vx_status status = op_require_size(call, output, width, height);
    vx_rectangle_t valid = from->image.valid;
    struct interval axes[] = {
        valid_along(valid.start_x, valid.end_x, from->width, move.left, move.x_step),
        valid_along(valid.start_y, valid.end_y, from->height, move.top, move.y_step)};
    struct interval across = axes[move.is_transposed], down = axes[!move.is_transposed];
    to->image.valid =
        rectangle_clip(meta_whole_image(to), across.start, down.start, across.end, down.end);
    return status == VX_SUCCESS ? op_require_one_format(call) : status;
}

struct operand moved_pixels(struct op_call *call, struct operand source, int output,
                            struct move move)
{
    int width = (int)call->args[output].meta.width, height = (int)call->args[output].meta.height;
    struct format_channel place = op_channel_place(call, output);
    struct operand a = op_source(source);
    struct operand u = (move.is_transposed ? op_y : op_x)(width, height);
    struct operand v = (move.is_transposed ? op_x : op_y)(width, height);
    struct operand left = op_int(call, move.left >> place.x_shift), du = op_constant(move.x_step);
    struct operand top = op_int(call, move.top >> place.y_shift), dv = op_constant(move.y_step);
    return OP_FORMULA(call, "a.at(_stepped(left, du, u), _stepped(top, dv, v))", a, left, top, du,
                      dv, u, v);
}

bool copy_rows(struct op_call *call, int output, struct move move, int fill)
{
    const struct format *format = format_of(call, 0);
    if (call->target->schedule != SCHEDULE_CPU || move.is_transposed ||
        call->args[0].is_transient || call->args[output].is_transient || format->is_yuv ||
        format->sample_type == VX_TYPE_BOOL || lane_size(op_lane(call, 0)) > 2)
        return false;

    struct operand source = op_data(call, 0), target = op_data(call, output),
                   value = op_data(call, fill);
    int bands = BANDS_PER_CORE * call->target->compute_units;
    struct launch_shape shape = {.items = {bands}, .group_size = {1}};
    OP_LAUNCH(call, &cl_copy_rows, shape, op_constant(source.lane),
              op_constant(format->channel_count), op_constant(move.x_step < 0),
              op_constant(value.lane), source, op_int(call, move.left), op_int(call, move.top),
              op_int(call, move.y_step), value, op_int(call, (int)divide_up(target.height, bands)),
              target);
    return true;
}
