#include "boxes/list.cl"

#define DRAWN_CHANNELS CONSTANT_0

/* 0xRRGGBB, for the last digit of a label. */
constant uint label_colours[] = {0x00e040, 0xff4030, 0x30a0ff, 0xffd000, 0xff50e0,
                                 0x00e0e0, 0xff8c00, 0xa070ff, 0xb0ff60, 0xffffff};

/* A NaN goes to the low end, so that a box with one is empty or off the image. */
INLINE int pixel_edge(float edge)
{
    return convert_int_rte(edge > 0x1p24f ? 0x1p24f : edge > -0x1p24f ? edge : -0x1p24f);
}

INLINE void paint(global uchar *row, int from, int to, uint label)
{
    uint colour = DRAWN_CHANNELS == 1 ? 0xff0000 : label_colours[label % 10];
    for (int x = from; x < to; x++) {
        UNROLLED_FOR(int c = 0; c < DRAWN_CHANNELS; c++)
            row[x * DRAWN_CHANNELS + c] = c < 3 ? colour >> (16 - 8 * c) : 255;
    }
}

/* A work-item has `run` pixels of one row. */
kernel void draw_boxes(PLANE_ARG(output), PLANE_ARG(input), BOX_LIST_ARG(boxes), int thickness,
                       int run)
{
    const struct plane output = PLANE(output);
    const struct box_list list = BOX_LIST(boxes);
    int first = get_global_id(0) * run, end = min(first + run, output.width), y = get_global_id(1);
    if (y >= output.height)
        return;
    global uchar *row = ROW(uchar, output, y);
    global const uchar *under = ROW(uchar, PLANE(input), y);
    for (int i = first * DRAWN_CHANNELS; i < end * DRAWN_CHANNELS; i++)
        row[i] = under[i];

    for (int i = list.count - 1; i >= 0; i--) {
        struct box box = box_at(list, i);
        int top = pixel_edge(box.top), bottom = pixel_edge(box.bottom);
        if (y < top || y >= bottom || isnan(box.left) || isnan(box.top))
            continue;
        int left = pixel_edge(box.left), right = pixel_edge(box.right);
        int side = y < top + thickness || y >= bottom - thickness ? right - left
                                                                  : min(thickness, right - left);
        paint(row, max(left, first), min(left + side, end), box.label);
        paint(row, max(max(right - side, left + side), first), min(right, end), box.label);
    }
}
