/* What the two steps of ranking share. rank.c describes the runs. */
#include "reduce/key.cl"
#include "tensor/element.cl"

/* The elements along the axis at one place. */
struct fibre {
    global const uchar *data;
    int type, flip, first, step;
};

INLINE long fibre_key(struct fibre fibre, int index)
{
    int at = fibre.first + index * fibre.step;
    if (fibre.type != TYPE_F32 && fibre.type != TYPE_F16)
        return INTEGER_KEY(load_integer(fibre.data, fibre.type, at), fibre.flip);
    int bits = as_int(load_float(fibre.data, fibre.type, at));
    return FLOAT_KEY(bits, fibre.flip);
}
