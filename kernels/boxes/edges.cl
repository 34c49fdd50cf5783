#include "boxes/list.cl"

/* Five numbers for each box that the list has room for: its four edges, and 1 if it is there. */
kernel void box_edges(PLANE_ARG(table), BOX_LIST_ARG(boxes))
{
    const struct box_list list = BOX_LIST(boxes);
    int index = get_global_id(0);
    if (index >= boxes_room)
        return;
    struct box box = index < list.count ? box_at(list, index) : box_with_edges(0);
    global float *row = ROW(float, PLANE(table), 0) + 5 * index;
    vstore4((float4)(box.left, box.top, box.right, box.bottom), 0, row);
    row[4] = index < list.count;
}
