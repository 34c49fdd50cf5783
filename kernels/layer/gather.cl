#include "tensor/element.cl"

/* The input is outer x length x inner, and the output outer x index_count x inner. */
kernel void layer_gather(PLANE_ARG(output), PLANE_ARG(input), PLANE_ARG(indices), int size,
                         int index_type, int index_count, int length, int inner, int count, int run)
{
    int bits = size == 1 ? TYPE_U8 : size == 2 ? TYPE_U16 : size == 4 ? TYPE_U32 : TYPE_S64;
    int at = get_global_id(0) * run, end = min(at + run, count);
    while (at < end) {
        int slice = at / inner, slice_end = min((slice + 1) * inner, end);
        long index = load_integer(PLANE(indices).data, index_type, slice % index_count);
        index += index < 0 ? length : 0;
        bool is_inside = index >= 0 && index < length;
        int distance = is_inside ? (slice / index_count * length + (int)index - slice) * inner : 0;
        for (; at < slice_end; at++)
            store_integer(PLANE(output).data, bits, at,
                          is_inside ? load_integer(PLANE(input).data, bits, at + distance) : 0);
    }
}
