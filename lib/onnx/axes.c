/* The steps that work along axes, which they first bring into three. */
#include "onnx/importer.h"

/*
 * The axis that stays faster than the reduced ones, or -1: the channels, if pixels are reduced.
 * That decides the order in which floats are added, so goldens depend on it.
 */
static int channel_axis(unsigned mask, int rank)
{
    if (rank >= 4 && mask == axes_from(2, rank))
        return 1;
    return rank >= 4 && mask == axes_from(1, rank - 1) ? rank - 1 : -1;
}

/* In two halves, so that no total on the way can overflow. */
static tensor_id sum_of_longs(struct importer *im, tensor_id id, unsigned mask)
{
    tensor_id low = reduce(im, MAP(im, VX_TYPE_UINT32, "v: v", id), mask, RVX_REDUCE_SUM);
    tensor_id high = reduce(im, MAP(im, VX_TYPE_INT32, "v: v >> 32", id), mask, RVX_REDUCE_SUM);
    return MAP(im, VX_TYPE_INT64, "low, high: _joined_halves(low, high)", low, high);
}

tensor_id reduce(struct importer *im, tensor_id id, unsigned mask, vx_enum operation)
{
    if (type_of(im, id) == VX_TYPE_INT64 && operation == RVX_REDUCE_SUM)
        return sum_of_longs(im, id, mask);
    struct extents shape = shape_of(im, id), result = shape, rows = EXTENTS(1, 1, 1);
    int channels = channel_axis(mask, shape.rank), axes[TENSOR_MAX_DIMS] = {0}, count = 0;
    for (int part = 0; part < rows.rank; part++) {
        for (int i = 0; i < shape.rank; i++) {
            if (part != (i == channels ? 2 : (int)(mask >> i & 1)))
                continue;
            axes[count++] = i;
            rows.at[part] *= shape.at[i];
            result.at[i] = part == 1 ? 1 : shape.at[i];
        }
    }
    vx_enum type = type_of(im, id);
    if (type != VX_TYPE_FLOAT32 && operation != RVX_REDUCE_MIN && operation != RVX_REDUCE_MAX)
        type = VX_TYPE_INT64;
    id = reshape(im, transpose(im, id, axes), rows);
    rows.at[1] = 1;
    id = add_step(im, (struct step){STEP_REDUCE, .operation = operation}, type, rows, TENSORS(id));
    return reshape(im, id, result);
}

tensor_id along_rows(struct importer *im, struct step step, tensor_id id, int axis, vx_enum type,
                     int64_t length)
{
    int last = shape_of(im, id).rank - 1;
    id = move_axis(im, id, axis, last);
    if (im->is_refused)
        return 0;
    struct extents shape = shape_of(im, id);
    int64_t rows = extents_product(&shape, 0, last);
    id = reshape(im, id, EXTENTS(rows, shape.at[last], 1));
    shape.at[last] = length;
    id = reshape(im, add_step(im, step, type, EXTENTS(rows, length, 1), TENSORS(id)), shape);
    return move_axis(im, id, last, axis);
}

tensor_id find_extremes(struct importer *im, tensor_id id, int axis, vx_enum operation,
                        int64_t count)
{
    return along_rows(im, (struct step){STEP_RANK, .operation = operation}, id, axis, VX_TYPE_INT32,
                      count);
}
