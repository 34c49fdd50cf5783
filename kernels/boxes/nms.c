#include <math.h>

#include "base/arith.h"
#include "op/entry.h"
#include "op/expand_tensor.h"

enum {
    BOXES,
    SCORES,
    OVERLAP,
    LEAST_SCORE,
    MOST,
    FORMAT,
    OUTPUT
};

enum {
    BOX_NUMBERS = 4,
    BOX_WORDS = sizeof(rvx_box_t) / sizeof(uint32_t),
    MAX_BOXES = 1 << 24,
    MAX_PICKERS = 256,
};

/* Four boxes look the same either way, so then the scores decide. */
static bool is_transposed(const struct op_call *call)
{
    const struct tensor_shape *boxes = op_shape(call, BOXES), *scores = op_shape(call, SCORES);
    return boxes->dims[0] != BOX_NUMBERS ||
           (boxes->dims[1] == BOX_NUMBERS && scores->rank >= boxes->rank &&
            scores->dims[0] == BOX_NUMBERS && scores->dims[1] != BOX_NUMBERS);
}

static int64_t box_count(const struct op_call *call)
{
    return (int64_t)op_shape(call, BOXES)->dims[!is_transposed(call)];
}

static int most_kept(const struct op_call *call)
{
    return (int)min_of(op_has(call, MOST) ? op_baked_int(call, MOST) : MAX_BOXES, box_count(call));
}

static vx_status check_shapes(struct op_call *call)
{
    const struct tensor_shape *boxes = op_shape(call, BOXES), *scores = op_shape(call, SCORES);
    int64_t count = box_count(call), classes = tensor_count(scores) / count;
    if (boxes->dims[is_transposed(call)] != BOX_NUMBERS ||
        tensor_count(boxes) != BOX_NUMBERS * count || count > MAX_BOXES)
        return op_reject(call, BOXES, VX_ERROR_INVALID_DIMENSION,
                         "is %s, expected {4,N} or {N,4}, with N up to 2^24",
                         tensor_shape_text(boxes).text);
    bool has_classes = (int64_t)scores->dims[!is_transposed(call)] == count &&
                       (int64_t)scores->dims[is_transposed(call)] == classes;
    if (tensor_count(scores) != count && !(has_classes && classes <= MAX_BOXES))
        return op_reject(call, SCORES, VX_ERROR_INVALID_DIMENSION,
                         is_transposed(call) ? "is %s, expected {%d} or {%d,CLASSES}"
                                             : "is %s, expected {%d} or {CLASSES,%d}",
                         tensor_shape_text(scores).text, (int)count, (int)count);
    return VX_SUCCESS;
}

static vx_status check(struct op_call *call)
{
    float overlap = op_baked_float(call, OVERLAP);
    if (!(overlap >= 0 && overlap <= 1))
        return op_reject(call, OVERLAP, VX_ERROR_INVALID_VALUE, "is %g, expected 0 to 1", overlap);
    if (op_has(call, LEAST_SCORE) && isnan(op_baked_float(call, LEAST_SCORE)))
        return op_reject(call, LEAST_SCORE, VX_ERROR_INVALID_VALUE, "is NaN");
    vx_status status = op_require_between(call, MOST, 1, INT32_MAX);
    if (status == VX_SUCCESS)
        status = check_shapes(call);
    if (status != VX_SUCCESS)
        return status;

    struct meta *output = &call->args[OUTPUT].meta;
    if (output->count == 0)
        output->count = most_kept(call);
    if ((int64_t)output->count < most_kept(call))
        return op_reject(
            call, OUTPUT, VX_ERROR_INVALID_DIMENSION,
            "has room for %zu boxes, and there may be %d; give it more, or give `most`",
            output->count, most_kept(call));
    return VX_SUCCESS;
}

static void expand(struct op_call *call)
{
    int count = (int)box_count(call);
    int format = op_has(call, FORMAT) ? (int)op_baked_int(call, FORMAT) - RVX_BOX_XYXY : 0;
    float least_score = op_has(call, LEAST_SCORE) ? op_baked_float(call, LEAST_SCORE) : -INFINITY;
    struct operand candidates = op_scratch(call, LANE_U32, count * BOX_WORDS, 1);
    OP_LAUNCH(call, &cl_nms_candidates, launch_by_rows(count, 1, 64), candidates,
              op_tensor_input(call, BOXES), op_tensor_input(call, SCORES), op_int(call, count),
              op_int(call, (int)(tensor_count(op_shape(call, SCORES)) / count)),
              op_int(call, is_transposed(call)), op_int(call, format), op_float(call, least_score));

    int pickers = call->target->schedule == SCHEDULE_GPU ? MAX_PICKERS : 1;
    struct launch_shape one_group = {.groups = {1}, .group_size = {pickers}};
    OP_LAUNCH(call, &cl_nms_pick, one_group, op_data(call, OUTPUT), candidates, op_int(call, count),
              op_int(call, most_kept(call)), op_float(call, op_baked_float(call, OVERLAP)),
              op_constant(MAX_PICKERS));
}

const struct op op_nms = {
    .id = RVX_KERNEL_NMS,
    .name = "org.runvx.nms",
    .family = OP_AROUND_NETWORKS,
    .summary = "Keeps the best of a detector's overlapping boxes",
    .keywords = "NMSBoxes non maximum max suppression detection bounding iou yolo postprocess",
    .example = "data found = tensor:2,{4,3},FLOAT32,0:init,{10;10;50;50;12;11;52;49;80;20;120;60}\n"
               "data scores = tensor:1,{3},FLOAT32,0:init,{0.9;0.8;0.7}\n"
               "let boxes = nms(found, scores, 0.5)\n"
               "expect count(boxes) == 2\n"
               "write boxes boxes.csv\n",
    .arithmetic =
        "Non-maximum suppression. `boxes` is {4,N}, with `scores` of {N} or {CLASSES,N}; or it "
        "is {N,4}, with {N} or {N,CLASSES}. If the shapes fit both layouts, {4,N} is taken. "
        "There is no batch. The four numbers are two opposite corners (XYXY, the default), a "
        "corner and a size (XYWH), or the centre and a size (CXCYWH).\n"
        "A box has the label and score of its best class; of equal classes, the first. It is "
        "left out if that score is not above `least_score`, by default minus infinity, or if an "
        "edge is NaN. The rest are taken in order of falling score, and of rising index among "
        "equals, until there are `most`, by default N. A box is dropped if its intersection over "
        "union with one of the same label that was already taken is above `overlap`. The union "
        "is the sum of the two areas less the intersection, all in FLOAT32.",
    .params = {{TENSOR_IN("boxes", VX_TYPE_FLOAT32)},
               {TENSOR_IN("scores", VX_TYPE_FLOAT32)},
               {SCALAR_IN("overlap", VX_TYPE_FLOAT32), .is_baked = true},
               {SCALAR_IN("least_score", VX_TYPE_FLOAT32), .is_baked = true, .is_optional = true},
               {SCALAR_IN("most", VX_TYPE_INT32), .is_baked = true, .is_optional = true,
                .is_size = true},
               {CHOICE_IN("format", VX_TYPE_ENUM, RVX_BOX_XYXY, RVX_BOX_XYWH, RVX_BOX_CXCYWH),
                .is_optional = true},
               {OBJECT_OUT("output", VX_TYPE_ARRAY, RVX_TYPE_BOX)}},
    .check = check,
    .expand = expand,
};

vx_node rvxNmsNode(vx_graph graph, vx_tensor boxes, vx_tensor scores, vx_float32 overlap,
                   vx_float32 least_score, vx_int32 most, vx_enum format, vx_array output)
{
    return ENTRY_NODE(graph, &op_nms, BY_OBJECT(boxes), BY_OBJECT(scores),
                      BY_VALUE(VX_TYPE_FLOAT32, overlap), BY_VALUE(VX_TYPE_FLOAT32, least_score),
                      BY_VALUE(VX_TYPE_INT32, most), BY_VALUE(VX_TYPE_ENUM, format),
                      BY_OBJECT(output));
}
