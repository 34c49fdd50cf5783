#include "boxes/list.cl"

/* How far each is from RVX_BOX_XYXY. */
#define BOX_XYXY   0
#define BOX_XYWH   1
#define BOX_CXCYWH 2

/* Gives each box its edges and its best class, and a score of NaN if it is left out. */
kernel void nms_candidates(PLANE_ARG(candidates), PLANE_ARG(boxes), PLANE_ARG(scores), int count,
                           int classes, int is_transposed, int format, float least_score)
{
    int index = get_global_id(0);
    if (index >= count)
        return;
    int step = is_transposed ? count : 1;
    global const float *numbers = ROW(float, PLANE(boxes), 0) + index * (is_transposed ? 1 : 4);
    float2 first = (float2)(numbers[0], numbers[step]);
    float2 second = (float2)(numbers[2 * step], numbers[3 * step]);
    float2 start = format == BOX_CXCYWH ? first - 0.5f * second : first;
    float2 end =
        format == BOX_XYXY ? second : first + (format == BOX_XYWH ? second : 0.5f * second);

    struct box box = box_with_edges((float4)(end < start ? end : start, end < start ? start : end));
    box.index = index;
    box.score = least_score;
    global const float *own = ROW(float, PLANE(scores), 0) + index * (is_transposed ? 1 : classes);
    for (int label = 0; label < classes; label++) {
        box.label = own[label * step] > box.score ? label : box.label;
        box.score = own[label * step] > box.score ? own[label * step] : box.score;
    }
    if (!(box.score > least_score && box.left <= box.right && box.top <= box.bottom))
        box.score = NAN;
    ROW(struct box, PLANE(candidates), 0)[index] = box;
}
