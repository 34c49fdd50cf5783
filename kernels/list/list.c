/* One launch counts the marks in each run of a row; a second gives each run its place in a list. */
#include "list/list.h"

#include "base/arith.h"
#include "list/layout.h"

struct list_target list_outputs(struct op_call *call, int array_param, int count_param)
{
    struct list_target target = {.capacity = call->args[array_param].meta.count};
    if (op_has(call, array_param))
        target.array = op_data(call, array_param);
    if (op_has(call, count_param))
        target.count = op_data(call, count_param);
    return target;
}

static struct operand or_scratch(struct op_call *call, struct operand plane)
{
    return plane.kind ? plane : op_scratch(call, LANE_U32, 1, 1);
}

struct list_target list_complete(struct op_call *call, struct list_target target)
{
    return (struct list_target){
        .array = or_scratch(call, target.array),
        .capacity = target.array.kind ? min_of(target.capacity, INT32_MAX) : 0,
        .count = or_scratch(call, target.count),
    };
}

static void list_marks(struct op_call *call, struct list_target target, enum list_item item,
                       struct operand marks, const struct operand *strengths, vx_rectangle_t area)
{
    /* Scratch is aligned, which an image that happens to hold the marks need not be. */
    struct operand plane = op_scratch(call, LANE_U8, marks.width, marks.height);
    op_store(call, plane, marks);
    plane = op_read_only(plane);
    struct operand strength_plane = strengths ? op_plane(call, *strengths) : plane;

    bool is_gpu = call->target->schedule == SCHEDULE_GPU;
    int runs_per_row = is_gpu ? divide_up(marks.width, GPU_RUN_PIXELS) : 1;
    int runs = runs_per_row * marks.height;
    struct launch_shape shape = {.items = {runs}, .group_size = {is_gpu ? 128 : 8}};

    struct operand counts = op_scratch(call, LANE_U32, runs, 1);
    int groups = divide_up(runs, TIER_SIZE);
    struct operand sums = op_zeroed_scratch(call, LANE_U32, groups + divide_up(groups, TIER_SIZE));
    struct operand left = op_int(call, area.start_x), top = op_int(call, area.start_y);
    struct operand right = op_int(call, min_of(area.end_x, marks.width));
    struct operand bottom = op_int(call, area.end_y);
    OP_LAUNCH(call, &cl_list_count, shape, plane, left, top, right, bottom, counts, sums);

    target = list_complete(call, target);
    OP_LAUNCH(call, &cl_list_write, shape, plane, left, right, op_read_only(counts),
              op_read_only(sums), strength_plane, op_int(call, item), op_int(call, target.capacity),
              target.array, target.count);
}

void list_coordinates(struct op_call *call, struct list_target target, struct operand marks,
                      vx_rectangle_t area)
{
    list_marks(call, target, ITEM_COORDINATES, marks, NULL, area);
}

void list_keypoints(struct op_call *call, struct list_target target, struct operand marks,
                    const struct operand *strengths, vx_rectangle_t area)
{
    enum list_item item = strengths ? ITEM_KEYPOINT_F32 : ITEM_KEYPOINT_U8;
    list_marks(call, target, item, marks, strengths, area);
}
