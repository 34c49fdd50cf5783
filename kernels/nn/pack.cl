/* Puts a layer's weights into the panels of a contraction. A work-item fills one row of a panel. */
#include "nn/parts.h"
#include "tensor/element.cl"

struct weight_axis {
    int size, stride; /* of the layer's weights */
    int taps, phases; /* of the contraction */
};

#define WEIGHT_AXIS_ARG(a) int a##_size, int a##_stride, int a##_taps, int a##_phases

/* The offset of the weight that one phase has for a tap, or -1 if it has none. */
INLINE int weight_offset(struct weight_axis axis, int tap, int phase, bool is_transposed)
{
    int from_last = (axis.taps - 1 - tap) * axis.phases + phase;
    if (from_last >= axis.size)
        return -1;
    return (is_transposed ? from_last : axis.size - 1 - from_last) * axis.stride;
}

INLINE int factor_bits(global const uchar *data, int type, int part, int index)
{
    if (is_float_type(type))
        return as_int(load_float(data, type, index));
    int whole = (int)load_integer(data, type, index);
    return part == PART_LOW ? whole & 255 : part == PART_HIGH ? whole >> 8 : whole;
}

/* A group's columns are its `maps`, for each phase of x, for each phase of y. */
kernel void pack_weights(PLANE_ARG(output), PLANE_ARG(weights), int type, int part,
                         int is_transposed, int rows, int width, int panels, int channels,
                         int channel_stride, int maps, int map_stride, WEIGHT_AXIS_ARG(x),
                         WEIGHT_AXIS_ARG(y))
{
    int row = (int)get_global_id(0);
    if (row >= rows)
        return;
    struct weight_axis x = {x_size, x_stride, x_taps, x_phases};
    struct weight_axis y = {y_size, y_stride, y_taps, y_phases};
    int tap = row / channels % (x.taps * y.taps), panel = row / channels / (x.taps * y.taps);
    int first = row % channels * channel_stride + panel / panels * maps * map_stride;

    global int *to = ROW(int, PLANE(output), 0) + row * width;
    for (int i = 0; i < width; i++) {
        int column = panel % panels * width + i, phase = column / maps;
        int across = weight_offset(x, tap % x.taps, phase % x.phases, is_transposed);
        int down = weight_offset(y, tap / x.taps, phase / x.phases, is_transposed);
        bool is_weight = phase < x.phases * y.phases && across >= 0 && down >= 0;
        to[i] = is_weight ? factor_bits(PLANE(weights).data, type, part,
                                        first + column % maps * map_stride + across + down)
                          : 0;
    }
}
