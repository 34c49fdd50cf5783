#include "tensor/element.cl"

/* Running sums along the length of outer x length x inner. A work-item has one of the chains. */
kernel void network_scan(PLANE_ARG(output), PLANE_ARG(input), int type, int chains, int length,
                         int inner)
{
    int chain = get_global_id(0);
    if (chain >= chains)
        return;
    int at = chain / inner * length * inner + chain % inner;
    float real = -0.0f;
    ulong whole = 0;
    for (int i = 0; i < length; i++, at += inner) {
        if (type == TYPE_F32)
            store_float(PLANE(output).data, type, at,
                        real += load_float(PLANE(input).data, type, at));
        else
            store_integer(PLANE(output).data, type, at,
                          whole += load_integer(PLANE(input).data, type, at));
    }
}
