#include <math.h>

#include "base/arith.h"
#include "common/region.h"
#include "feature/hough_sizes.h"
#include "list/list.h"
#include "op/entry.h"

enum {
    INPUT,
    PARAMS,
    LINES,
    NUM_LINES
};

/* Within these, hough.cl's arithmetic fits its integers. */
enum {
    MAX_SIDE = 32767,
    MAX_ANGLES = 1 << ANGLE_BITS,
    MAX_THRESHOLD = 500000,
    MAX_CELLS = 1 << 27,
};

static const float min_rho = 0.0625F, max_rho = 256;

static const vx_hough_lines_p_t *params_of(const struct op_call *call)
{
    return call->args[PARAMS].contents;
}

/* Half a turn has every line. The slack keeps a theta_max that is a whole number of steps. */
static double count_angles(const vx_hough_lines_p_t *params)
{
    double all = fmax(round(M_PI / params->theta), 1);
    if (params->theta_min == 0 && params->theta_max == 0)
        return all;
    return fmin(all,
                floor(((double)params->theta_max - params->theta_min) / params->theta + 0.001) + 1);
}

static int inverse_rho(const vx_hough_lines_p_t *params)
{
    return (int)lround(65536.0 / params->rho);
}

static int count_bins(const struct op_call *call)
{
    const struct meta *input = &call->args[INPUT].meta;
    int64_t reach = (int64_t)ceil(hypot(input->width, input->height)) + 2;
    return 2 * divide_up(reach * inverse_rho(params_of(call)), 65536) + 1;
}

static vx_status reject_field(struct op_call *call, const char *field, double value,
                              const char *expected)
{
    return op_reject(call, PARAMS, VX_ERROR_INVALID_VALUE, "has a %s of %g, expected %s", field,
                     value, expected);
}

static vx_status check_fields(struct op_call *call)
{
    const vx_hough_lines_p_t *params = params_of(call);
    if (!(params->rho >= min_rho && params->rho <= max_rho))
        return reject_field(call, "rho", params->rho, "0.0625 to 256");
    if (!(params->theta > 0 && isfinite(params->theta)))
        return reject_field(call, "theta", params->theta, "a positive number");
    if (!isfinite(params->theta_min))
        return reject_field(call, "theta_min", params->theta_min, "a finite number");
    if (!(params->theta_max >= params->theta_min))
        return reject_field(call, "theta_max", params->theta_max, "at least its theta_min");
    if (params->threshold < 1 || params->threshold > MAX_THRESHOLD)
        return reject_field(call, "threshold", params->threshold, "1 to 500000");
    if (params->line_length < 0)
        return reject_field(call, "line_length", params->line_length, "0 or more");
    if (params->line_gap < 0)
        return reject_field(call, "line_gap", params->line_gap, "0 or more");
    return VX_SUCCESS;
}

static vx_status check(struct op_call *call)
{
    const struct meta *input = &call->args[INPUT].meta;
    if (input->width > MAX_SIDE || input->height > MAX_SIDE)
        return op_reject(call, INPUT, VX_ERROR_INVALID_DIMENSION,
                         "is %ux%u, expected at most %dx%d", input->width, input->height, MAX_SIDE,
                         MAX_SIDE);
    vx_status status = check_fields(call);
    if (status != VX_SUCCESS)
        return status;

    double angles = count_angles(params_of(call));
    int most = min_of(MAX_ANGLES, MAX_CELLS / count_bins(call));
    if (angles > most)
        return op_reject(call, PARAMS, VX_ERROR_INVALID_VALUE,
                         "asks for %g angles, expected at most %d; raise its theta", angles, most);
    return region_check_size(call);
}

/* In 2^-32 turns. */
static int32_t fixed_angle(float radians)
{
    return (int32_t)(uint32_t)llround(ldexp(fmod(radians / (2 * M_PI), 1), 32));
}

/* One of the two copies in hough_corridor.cl, which a GPU has no use for. */
static struct operand scratch_for_bits(struct op_call *call, int along, int across)
{
    if (call->target->schedule == SCHEDULE_GPU)
        return op_scratch(call, LANE_U32, 1, 1);
    return op_scratch(call, LANE_U32, across + 2 * BITS_MARGIN, divide_up(along, 32));
}

static void expand(struct op_call *call)
{
    const vx_hough_lines_p_t *params = params_of(call);
    const struct meta *input = &call->args[INPUT].meta;
    int width = input->width, height = input->height, angles = (int)count_angles(params);

    struct operand pixel = op_input(call, INPUT);
    struct operand marks =
        region_keep(call, OP_FORMULA(call, "pixel ? 255 : 0", pixel), input->image.valid);
    struct operand states = op_scratch(call, LANE_U8, width, height);
    op_store(call, states, marks);
    struct list_target points = {
        .array = op_scratch(call, LANE_U32, 2 * width + ARRAY_ITEMS_OFFSET / 4, height),
        .capacity = (vx_size)width * height,
    };
    list_coordinates(call, points, marks, input->image.valid);

    bool is_gpu = call->target->schedule == SCHEDULE_GPU;
    struct launch_shape shape = {.groups = {1}, .group_size = {is_gpu ? 256 : 1}};
    struct operand total =
        op_has(call, NUM_LINES) ? op_data(call, NUM_LINES) : op_scratch(call, LANE_U32, 1, 1);
    OP_LAUNCH(
        call, &cl_hough_lines, shape, op_read_only(points.array), states,
        scratch_for_bits(call, height, width), scratch_for_bits(call, width, height),
        op_scratch(call, LANE_S32, count_bins(call), angles),
        op_scratch(call, LANE_S32, 2 * angles, 1), op_int(call, fixed_angle(params->theta_min)),
        op_int(call, fixed_angle(params->theta)), op_int(call, inverse_rho(params)),
        op_int(call, params->threshold), op_int(call, params->line_length),
        op_int(call, params->line_gap),
        op_int(call, min_of(call->args[LINES].meta.count, INT32_MAX)), op_data(call, LINES), total);
}

const struct op op_hough_lines_p = {
    .id = VX_KERNEL_HOUGH_LINES_P,
    .name = "org.khronos.openvx.hough_lines_p",
    .family = OP_EDGES,
    .summary = "Finds straight line segments in an image of edges",
    .keywords = "HoughLines lane detect",
    .example = "let edges = grid(320, 240, u8(x == y || y == 200 ? 255 : 0))\n"
               "# rho, theta, votes, shortest line, longest gap, theta_max and theta_min\n"
               "data settings = scalar:HOUGH_LINES_PARAMS,{1;0.01745;50;40;5;0;0}\n"
               "let lines = hough_lines_p(edges, settings)\n"
               "write lines lines.csv\n",
    .arithmetic =
        "The n valid pixels that are not 0 vote in a fixed order. If they are numbered from 0 in "
        "raster order, vote k is that of pixel k * s mod n, where s is the least number that is "
        "coprime to n and at least floor(0.381966 n). Angles run from theta_min to theta_max, "
        "or over half a turn if both are 0; sines have 15 fraction bits, and 1 / rho has 16.\n"
        "When a pixel's vote brings a cell to the threshold, a line is taken through that pixel, "
        "at the angle that has the most votes; of equal angles, the first. Along it, the "
        "longest segment with no gap over line_gap, again the first of equals, is erased, and "
        "listed if it spans line_length columns or rows. Its ends are pixels of the input, the "
        "left or upper one first.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8, VX_DF_IMAGE_U1)},
               {SCALAR_IN("params", VX_TYPE_HOUGH_LINES_PARAMS), .is_baked = true},
               {OBJECT_OUT("lines", VX_TYPE_ARRAY, VX_TYPE_LINE_2D)},
               {SCALAR_OUT("num_lines", VX_TYPE_SIZE, VX_TYPE_UINT32), .is_optional = true}},
    .check = check,
    .expand = expand,
};

vx_node vxHoughLinesPNode(vx_graph graph, vx_image input, const vx_hough_lines_p_t *params,
                          vx_array lines, vx_scalar num_lines)
{
    return ENTRY_NODE(graph, &op_hough_lines_p, BY_OBJECT(input),
                      BY_POINTER(VX_TYPE_HOUGH_LINES_PARAMS, params), BY_OBJECT(lines),
                      BY_OBJECT(num_lines));
}

vx_status vxuHoughLinesP(vx_context context, vx_image input, const vx_hough_lines_p_t *params,
                         vx_array lines, vx_scalar num_lines)
{
    return ENTRY_IMMEDIATE(context, &op_hough_lines_p, BY_OBJECT(input),
                           BY_POINTER(VX_TYPE_HOUGH_LINES_PARAMS, params), BY_OBJECT(lines),
                           BY_OBJECT(num_lines));
}
