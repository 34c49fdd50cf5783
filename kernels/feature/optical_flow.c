#include "base/arith.h"
#include "common/examples.h"
#include "common/region.h"
#include "op/entry.h"

enum {
    OLD_IMAGES,
    NEW_IMAGES,
    OLD_POINTS,
    ESTIMATES,
    NEW_POINTS,
    TERMINATION,
    EPSILON,
    ITERATIONS,
    USE_ESTIMATES,
    WINDOW
};

enum {
    MAX_POINTS = 50000000,
    MIN_WINDOW = 2,
    MAX_GROUP_SIZE = 32,
    GPU_GROUPS_PER_UNIT = 32,
    CPU_GROUPS_PER_UNIT = 4,
};

static vx_status check_pyramids(struct op_call *call)
{
    const struct meta *before = &call->args[OLD_IMAGES].meta, *after = &call->args[NEW_IMAGES].meta;
    if (after->width != before->width || after->height != before->height)
        return op_reject(call, NEW_IMAGES, VX_ERROR_INVALID_DIMENSION,
                         "is %ux%u, expected %ux%u like old_images", after->width, after->height,
                         before->width, before->height);
    if (after->count != before->count)
        return op_reject(call, NEW_IMAGES, VX_ERROR_INVALID_DIMENSION,
                         "has %zu levels, expected %zu like old_images", after->count,
                         before->count);
    if (after->pyramid.scale != before->pyramid.scale)
        return op_reject(call, NEW_IMAGES, VX_ERROR_INVALID_DIMENSION,
                         "must have the same scale as old_images");
    return VX_SUCCESS;
}

static vx_status check(struct op_call *call)
{
    int64_t window = op_baked_int(call, WINDOW);
    if (window < MIN_WINDOW || window > OPTICAL_FLOW_MAX_SIDE)
        return op_reject(call, WINDOW, VX_ERROR_INVALID_VALUE, "is %lld, expected %d to %d",
                         (long long)window, MIN_WINDOW, OPTICAL_FLOW_MAX_SIDE);

    vx_size needed = call->args[OLD_POINTS].meta.count;
    if (needed > MAX_POINTS)
        return op_reject(call, OLD_POINTS, VX_ERROR_INVALID_DIMENSION,
                         "holds %zu points, expected at most %d", needed, MAX_POINTS);
    vx_size *capacity = &call->args[NEW_POINTS].meta.count;
    if (*capacity == 0)
        *capacity = needed;
    if (*capacity < needed)
        return op_reject(call, NEW_POINTS, VX_ERROR_INVALID_DIMENSION,
                         "holds %zu points, expected at least the %zu of old_points", *capacity,
                         needed);
    return check_pyramids(call);
}

static struct launch_shape group_for_each_point(const struct op_call *call)
{
    bool is_gpu = call->target->schedule == SCHEDULE_GPU;
    int groups = call->target->compute_units * (is_gpu ? GPU_GROUPS_PER_UNIT : CPU_GROUPS_PER_UNIT);
    return (struct launch_shape){.groups = {min_of(groups, call->args[OLD_POINTS].meta.count)},
                                 .group_size = {is_gpu ? MAX_GROUP_SIZE : 1}};
}

static void expand_level(struct op_call *call, int level, struct operand flows)
{
    const struct op_arg *before = &call->args[OLD_IMAGES].items[level];
    const struct op_arg *after = &call->args[NEW_IMAGES].items[level];
    const struct meta *pyramid = &call->args[OLD_IMAGES].meta;
    vx_rectangle_t valid = region_overlap(before->meta.image.valid, after->meta.image.valid);
    vx_enum termination = op_baked_int(call, TERMINATION);
    float zoom = 1;
    for (int i = 0; i < level; i++)
        zoom *= pyramid->pyramid.scale;

    struct operand old_image = op_plane(call, op_read(call, before, 0));
    struct operand new_image = op_plane(call, op_read(call, after, 0));
    OP_LAUNCH(call, &cl_optical_flow_level, group_for_each_point(call), old_image, new_image,
              REGION_OPERANDS(call, valid), op_data(call, OLD_POINTS), op_data(call, ESTIMATES),
              op_int(call, call->args[ESTIMATES].meta.count), op_data(call, NEW_POINTS), flows,
              op_data(call, USE_ESTIMATES), op_int(call, op_baked_int(call, WINDOW)),
              op_int(call, termination != VX_TERM_CRITERIA_ITERATIONS), op_data(call, EPSILON),
              op_int(call, termination != VX_TERM_CRITERIA_EPSILON), op_data(call, ITERATIONS),
              op_float(call, zoom), op_float(call, pyramid->pyramid.scale),
              op_int(call, level + 1 == (int)pyramid->count), op_int(call, level == 0),
              op_constant(OPTICAL_FLOW_MAX_SIDE), op_constant(MAX_GROUP_SIZE));
}

static void expand(struct op_call *call)
{
    struct operand flows = op_scratch(call, LANE_S32, 2 * call->args[OLD_POINTS].meta.count, 1);
    for (int level = call->args[OLD_IMAGES].meta.count; level-- > 0;)
        expand_level(call, level, flows);
}

const struct op op_optical_flow_pyr_lk = {
    .id = VX_KERNEL_OPTICAL_FLOW_PYR_LK,
    .name = "org.khronos.openvx.optical_flow_pyr_lk",
    .family = OP_FEATURES,
    .summary = "Tracks points from one frame to the next by Lucas-Kanade optical flow",
    .keywords = "calcOpticalFlowPyrLK OpticalFlow motion klt tracker sparse keypoints",
    .example = EXAMPLE_GREY "data before = pyramid:3,half,320,240,U008\n"
                            "data after = pyramid:3,half,320,240,U008\n"
                            "let before = gaussian_pyramid(photo)\n"
                            "let after = gaussian_pyramid(photo[-3, -1])  # 3 right, 1 down\n"
                            "let points = harris_corners(photo, 0.0005, 10, 0.04, 3, 3)\n"
                            "let moved = optical_flow_pyr_lk(before, after, points, points,\n"
                            "                                CRITERIA_BOTH, 0.01, 20, false, 9)\n"
                            "write moved moved.csv\n",
    .arithmetic =
        "Positions are rounded to 1/256 pixel, bilinear samples to 1/16 grey level, and the "
        "Scharr gradients of the old window's samples to integers. Their sums are exact, then "
        "scaled by 2^-20 and solved in FLOAT32. Samples come from the nearest pixels that are "
        "valid in both pyramids.\n"
        "The search at a pyramid level ends when the criteria are met, when a step is zero or "
        "undoes the last, or after 1000 steps. It fails if the determinant is under 1e-7, the "
        "smaller eigenvalue under 1e-4 for each pixel of the window, or the point is outside the "
        "valid region. A coarse level that fails is skipped. If level 0 fails, the point keeps "
        "its old position and gets tracking_status 0; otherwise it moves to the nearest pixel.",
    .params = {{OBJECT_IN("old_images", VX_TYPE_PYRAMID, VX_DF_IMAGE_U8)},
               {OBJECT_IN("new_images", VX_TYPE_PYRAMID, VX_DF_IMAGE_U8)},
               {OBJECT_IN("old_points", VX_TYPE_ARRAY, VX_TYPE_KEYPOINT)},
               {OBJECT_IN("new_points_estimates", VX_TYPE_ARRAY, VX_TYPE_KEYPOINT)},
               {OBJECT_OUT("new_points", VX_TYPE_ARRAY, VX_TYPE_KEYPOINT)},
               {CHOICE_IN("termination", VX_TYPE_ENUM, VX_TERM_CRITERIA_ITERATIONS,
                          VX_TERM_CRITERIA_EPSILON, VX_TERM_CRITERIA_BOTH)},
               {SCALAR_IN("epsilon", VX_TYPE_FLOAT32)},
               {SCALAR_IN("num_iterations", VX_TYPE_UINT32)},
               {SCALAR_IN("use_initial_estimate", VX_TYPE_BOOL)},
               {SCALAR_IN("window_dimension", VX_TYPE_SIZE), .is_baked = true}},
    .is_same_when_flushed = true,
    .check = check,
    .expand = expand,
};

vx_node vxOpticalFlowPyrLKNode(vx_graph graph, vx_pyramid old_images, vx_pyramid new_images,
                               vx_array old_points, vx_array new_points_estimates,
                               vx_array new_points, vx_enum termination, vx_scalar epsilon,
                               vx_scalar num_iterations, vx_scalar use_initial_estimate,
                               vx_size window_dimension)
{
    return ENTRY_NODE(graph, &op_optical_flow_pyr_lk, BY_OBJECT(old_images), BY_OBJECT(new_images),
                      BY_OBJECT(old_points), BY_OBJECT(new_points_estimates), BY_OBJECT(new_points),
                      BY_VALUE(VX_TYPE_ENUM, termination), BY_OBJECT(epsilon),
                      BY_OBJECT(num_iterations), BY_OBJECT(use_initial_estimate),
                      BY_VALUE(VX_TYPE_SIZE, window_dimension));
}

vx_status vxuOpticalFlowPyrLK(vx_context context, vx_pyramid old_images, vx_pyramid new_images,
                              vx_array old_points, vx_array new_points_estimates,
                              vx_array new_points, vx_enum termination, vx_scalar epsilon,
                              vx_scalar num_iterations, vx_scalar use_initial_estimate,
                              vx_size window_dimension)
{
    return ENTRY_IMMEDIATE(
        context, &op_optical_flow_pyr_lk, BY_OBJECT(old_images), BY_OBJECT(new_images),
        BY_OBJECT(old_points), BY_OBJECT(new_points_estimates), BY_OBJECT(new_points),
        BY_VALUE(VX_TYPE_ENUM, termination), BY_OBJECT(epsilon), BY_OBJECT(num_iterations),
        BY_OBJECT(use_initial_estimate), BY_VALUE(VX_TYPE_SIZE, window_dimension));
}
