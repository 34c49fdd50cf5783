#include "layer/slices.cl"
#include "tensor/element.cl"

#if CONSTANT_0 == 1
typedef uchar gathered;
#elif CONSTANT_0 == 2
typedef ushort gathered;
#elif CONSTANT_0 == 4
typedef uint gathered;
#else
typedef ulong gathered;
#endif

/* The input is outer x length x inner, and the output outer x index_count x inner. */
kernel void layer_gather(PLANE_ARG(output), PLANE_ARG(input), PLANE_ARG(indices), int index_type,
                         int index_count, int length, int inner, int count, int run_length)
{
    for (struct slice_run run = first_slice_run(index_count, inner, count, run_length);
         run.count > 0; run = next_slice_run(run, index_count, inner)) {
        long index = load_integer(PLANE(indices).data, index_type, run.slice);
        index += index < 0 ? length : 0;
        bool is_inside = index >= 0 && index < length;
        int start = (run.outer * length + (is_inside ? (int)index : 0)) * inner + run.within;
        global gathered *to = ROW(gathered, PLANE(output), 0) + run.at;
        global const gathered *from = ROW(gathered, PLANE(input), 0) + start;
        gathered mask = is_inside ? -1 : 0;
        for (int i = 0; i < run.count; i++)
            to[i] = from[i] & mask;
    }
}
