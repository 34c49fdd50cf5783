#include "tensor/element.cl"

INLINE long cut_to_long(float x)
{
    return x != x ? 0 : x >= 0x1p63f ? LONG_MAX : (long)fmax(x, -0x1p63f);
}

/* At least one of the types is INT64. */
kernel void layer_cast_wide(PLANE_ARG(output), PLANE_ARG(input), int to, int from, int count,
                            int run)
{
    global const uchar *source = PLANE(input).data;
    global uchar *target = PLANE(output).data;
    int first = get_global_id(0) * run;
    for (int i = first; i < min(first + run, count); i++) {
        long x = from == TYPE_F32 || from == TYPE_F16 ? cut_to_long(load_float(source, from, i))
                                                      : load_integer(source, from, i);
        if (to == TYPE_F32 || to == TYPE_F16)
            store_float(target, to, i, (float)x);
        else
            store_integer(target, to, i, x);
    }
}
