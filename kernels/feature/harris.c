#include "base/arith.h"
#include "common/examples.h"
#include "common/region.h"
#include "feature/corners.h"
#include "feature/gradient.h"
#include "list/list.h"
#include "op/entry.h"

enum {
    INPUT,
    THRESHOLD,
    MIN_DISTANCE,
    SENSITIVITY,
    GRADIENT_SIZE,
    BLOCK_SIZE,
    CORNERS,
    COUNT
};

enum {
    RANK_GROUP_SIZE = 1024,
    PICK_GROUP_SIZE = 128,
};

static struct operand block_sum(struct op_call *call, struct operand a, struct operand b)
{
    struct operand r = op_constant((int)op_baked_int(call, BLOCK_SIZE) / 2);
    return OP_FORMULA(call,
                      "let product = a * b\n"
                      "let rows = sum(i = -r..r, product[i, 0])\n"
                      "return sum(j = -r..r, rows[0, j])",
                      a, b, r);
}

/* Each pixel's score if that passes the threshold, and otherwise 0. */
static struct operand score(struct op_call *call)
{
    int size = op_baked_int(call, GRADIENT_SIZE);
    double divisor = (1 << (size - 1)) * 255.0 * (double)op_baked_int(call, BLOCK_SIZE);
    double squared = divisor * divisor;

    struct gradient slope =
        expand_gradient(call, corner_window(call, op_input(call, INPUT), size, 1), LANE_F32);
    struct operand xx = block_sum(call, slope.x, slope.x);
    struct operand xy = block_sum(call, slope.x, slope.y);
    struct operand yy = block_sum(call, slope.y, slope.y);
    struct operand k = op_scalar(call, SENSITIVITY), threshold = op_scalar(call, THRESHOLD);
    struct operand scale = op_float(call, (float)(1 / (squared * squared)));
    return OP_FORMULA(call,
                      "let trace = xx + yy\n"
                      "let score = (xx * yy - xy * xy - k * (trace * trace)) * scale\n"
                      "return score > max(threshold, 0) ? score : 0",
                      xx, xy, yy, k, scale, threshold);
}

/* No two peaks are neighbours, so each 2x2 square has at most one. */
static struct operand scratch_for_peaks(struct op_call *call, int words_each, int copies)
{
    const struct meta *input = &call->args[INPUT].meta;
    return op_scratch(call, LANE_U32, words_each * divide_up(input->width, 2),
                      copies * divide_up(input->height, 2));
}

static struct operand list_candidates(struct op_call *call)
{
    int margin = op_baked_int(call, GRADIENT_SIZE) / 2 + op_baked_int(call, BLOCK_SIZE) / 2 + 1;
    vx_rectangle_t area = region_inset(call->args[INPUT].meta.image.valid, margin);
    struct operand scores = score(call);
    /* No score is negative or NaN, so their bits are in the same order. */
    struct operand peaks = OP_FORMULA(call, "_is_peak(_bits(scores))", scores);

    /* The squares along the margin have no peak, which leaves room for the array's length. */
    struct list_target list = {.capacity = INT32_MAX};
    list.array = scratch_for_peaks(call, sizeof(vx_keypoint_t) / sizeof(uint32_t), 1);
    list_keypoints(call, list, peaks, &scores, area);
    return list.array;
}

static struct launch_shape one_group(int size)
{
    return (struct launch_shape){.groups = {1}, .group_size = {size}};
}

static void expand(struct op_call *call)
{
    bool is_gpu = call->target->schedule == SCHEDULE_GPU;
    struct operand candidates = list_candidates(call);
    struct operand keys = scratch_for_peaks(call, 2, 2);
    if (is_gpu)
        OP_LAUNCH(call, &cl_harris_rank, one_group(RANK_GROUP_SIZE), candidates, keys);

    const struct meta *input = &call->args[INPUT].meta;
    struct operand cells = scratch_for_peaks(call, 2, 1);
    bool is_counted = op_has(call, COUNT);
    OP_LAUNCH(call, is_gpu ? &cl_harris_pick : &cl_harris_in_turn,
              one_group(is_gpu ? PICK_GROUP_SIZE : 1), candidates, keys, cells,
              op_int(call, input->width), op_int(call, input->height), op_data(call, MIN_DISTANCE),
              op_data(call, CORNERS),
              op_int(call, min_of(call->args[CORNERS].meta.count, INT32_MAX)),
              is_counted ? op_data(call, COUNT) : op_scratch(call, LANE_U32, 1, 1),
              op_int(call, is_counted), op_constant(PICK_GROUP_SIZE));
}

const struct op op_harris_corners = {
    .id = VX_KERNEL_HARRIS_CORNERS,
    .name = "org.khronos.openvx.harris_corners",
    .family = OP_FEATURES,
    .summary = "Finds corners by Harris's score, strongest first and spaced apart",
    .keywords = "corner cornerHarris goodFeaturesToTrack keypoints interest points detect",
    .example = EXAMPLE_GREY "let corners = harris_corners(photo, 0.0005, 10, 0.04, 3, 3)\n"
                            "write corners corners.csv\n",
    .arithmetic =
        "The Sobel gradient is exact; the rest is in FLOAT32. xx, xy and yy are the products of "
        "its x and y parts, summed along each row of the block and then down. The score is "
        "(xx*yy - xy*xy - k*(trace*trace)) times 1 / (255 * block_size * 2^(gradient_size - "
        "1))^4, where k is the sensitivity and trace is xx + yy. It must exceed both the "
        "threshold and 0. Of equal neighbours, suppression keeps the last in raster order. There "
        "is no corner within gradient_size/2 + block_size/2 + 1 of the valid region's edge, "
        "whatever the border. Corners are taken strongest first, equals in raster order, unless "
        "the squared distance to one already taken is below min_distance squared. They are "
        "listed in that order until the array is full; num_corners counts them all.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8)},
               {SCALAR_IN("strength_thresh", VX_TYPE_FLOAT32)},
               {SCALAR_IN("min_distance", VX_TYPE_FLOAT32)},
               {SCALAR_IN("sensitivity", VX_TYPE_FLOAT32)},
               {GRADIENT_SIZE_IN("gradient_size")},
               {CHOICE_IN("block_size", VX_TYPE_INT32, 3, 5, 7)},
               CORNERS_OUT},
    .check = region_check_size,
    .expand = expand,
};

vx_node vxHarrisCornersNode(vx_graph graph, vx_image input, vx_scalar strength_thresh,
                            vx_scalar min_distance, vx_scalar sensitivity, vx_int32 gradient_size,
                            vx_int32 block_size, vx_array corners, vx_scalar num_corners)
{
    return ENTRY_NODE(graph, &op_harris_corners, BY_OBJECT(input), BY_OBJECT(strength_thresh),
                      BY_OBJECT(min_distance), BY_OBJECT(sensitivity),
                      BY_VALUE(VX_TYPE_INT32, gradient_size), BY_VALUE(VX_TYPE_INT32, block_size),
                      BY_OBJECT(corners), BY_OBJECT(num_corners));
}

vx_status vxuHarrisCorners(vx_context context, vx_image input, vx_scalar strength_thresh,
                           vx_scalar min_distance, vx_scalar sensitivity, vx_int32 gradient_size,
                           vx_int32 block_size, vx_array corners, vx_scalar num_corners)
{
    return ENTRY_IMMEDIATE(
        context, &op_harris_corners, BY_OBJECT(input), BY_OBJECT(strength_thresh),
        BY_OBJECT(min_distance), BY_OBJECT(sensitivity), BY_VALUE(VX_TYPE_INT32, gradient_size),
        BY_VALUE(VX_TYPE_INT32, block_size), BY_OBJECT(corners), BY_OBJECT(num_corners));
}
