/* Reading any list of boxes: see list.h. */
#include "boxes/list_kinds.h"

/* rvx_box_t */
struct box {
    float left, top, right, bottom, score;
    uint label, index;
};

#define BLOB_WORDS 7 /* rvx_blob_t */

struct box_list {
    struct plane plane;
    int kind, count;
};

#define BOX_LIST_ARG(name) PLANE_ARG(name), int name##_kind, int name##_room
#define BOX_LIST(name)     open_box_list(PLANE(name), name##_kind, name##_room)

INLINE struct box_list open_box_list(struct plane plane, int kind, int room)
{
    struct box_list list = {plane, kind,
                            kind == LIST_OF_EDGES ? room : min(ARRAY_LENGTH(plane), (uint)room)};
    return list;
}

INLINE struct box box_with_edges(float4 edges)
{
    struct box box = {edges.x, edges.y, edges.z, edges.w, 0, 0, 0};
    return box;
}

INLINE struct box box_at(struct box_list list, int index)
{
    if (list.kind == LIST_OF_BOXES)
        return ARRAY_ITEMS(struct box, list.plane)[index];
    if (list.kind == LIST_OF_EDGES)
        return box_with_edges(vload4(index, ROW(float, list.plane, 0)));
    if (list.kind == LIST_OF_RECTANGLES)
        return box_with_edges(convert_float4(vload4(index, ARRAY_ITEMS(int, list.plane))));
    uint4 blob = vload4(0, ARRAY_ITEMS(uint, list.plane) + index * BLOB_WORDS + 1);
    return box_with_edges(convert_float4((uint4)(blob.lo, blob.lo + blob.hi)));
}
