#include "tensor/element.cl"

/* A float holds every integer that a layer takes. */
INLINE float load_number(global const uchar *data, int type, int index)
{
    return is_float_type(type) ? load_float(data, type, index)
                               : (float)load_integer(data, type, index);
}

/* A NaN is far outside. */
INLINE long load_coordinate(global const uchar *data, int type, int index)
{
    float v = load_number(data, type, index);
    return (long)rint(v > -0x1p30f ? (v < 0x1p30f ? v : 0x1p30f) : -0x1p30f);
}

/* The first pixel of a cell, and the one after its last, along one axis of the box at `index`. */
INLINE int2 cell_span(global const uchar *rois, int type, int index, int cell, int cells,
                      int length)
{
    long first = load_coordinate(rois, type, index);
    long size = max(load_coordinate(rois, type, index + 2) - first, 0L) + 1;
    long begin = first + cell * size / cells, end = first + ((cell + 1) * size + cells - 1) / cells;
    if (begin < 0 && !is_float_type(type))
        return (int2)0;
    return (int2)((int)clamp(begin, 0L, (long)length), (int)clamp(end, 0L, (long)length));
}

kernel void roi_pool(PLANE_ARG(output), PLANE_ARG(input), PLANE_ARG(rois), int type, int width,
                     int height, int channels, int boxes, int columns, int rows, int count,
                     int run_length)
{
    int start = (int)get_global_id(0) * run_length;
    for (int at = start; at < count && at - start < run_length; at++) {
        int map = at / columns / rows, box = map / channels;
        int2 across = cell_span(PLANE(rois).data, type, 4 * box, at % columns, columns, width);
        int2 down =
            cell_span(PLANE(rois).data, type, 4 * box + 1, at / columns % rows, rows, height);
        int first = (box / boxes * channels + map % channels) * height * width;

        float greatest = across.x < across.y && down.x < down.y ? -INFINITY : 0;
        for (int y = down.x; y < down.y; y++) {
            for (int x = across.x; x < across.y; x++) {
                float v = load_number(PLANE(input).data, type, first + y * width + x);
                greatest = v > greatest || v != v ? v : greatest;
            }
        }
        if (is_float_type(type))
            store_float(PLANE(output).data, type, at, greatest);
        else
            store_integer(PLANE(output).data, type, at, (long)greatest);
    }
}
