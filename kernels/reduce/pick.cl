/* The elements that a search found: `indices` is outer x picks x inner. */
#include "tensor/element.cl"

kernel void reduce_pick(PLANE_ARG(source), int type, int length, int inner, PLANE_ARG(indices),
                        int picks, PLANE_ARG(output))
{
    const struct plane source = PLANE(source), indices = PLANE(indices), output = PLANE(output);
    if (get_global_id(0) >= indices.width)
        return;
    uint at = get_global_id(0);
    int from = (at / (picks * inner) * length + ROW(int, indices, 0)[at]) * inner + at % inner;
    if (is_float_type(type))
        store_float(output.data, type, at, load_float(source.data, type, from));
    else
        store_integer(output.data, type, at, load_integer(source.data, type, from));
}
