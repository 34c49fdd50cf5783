/* The steps that only move elements. One that would change nothing is left out. */
#include <inttypes.h>

#include "onnx/importer.h"

static bool is_same_shape(const struct extents *a, const struct extents *b)
{
    return a->rank == b->rank && memcmp(a->at, b->at, a->rank * sizeof *a->at) == 0;
}

tensor_id reshape(struct importer *im, tensor_id id, struct extents shape)
{
    struct extents old = shape_of(im, id);
    if (im->is_refused || is_same_shape(&old, &shape))
        return id;
    if (!extents_fit(&shape, type_of(im, id)) || extents_count(&shape) != extents_count(&old))
        return refuse(im, "%s cannot be reshaped to %s", extents_text(old).text,
                      extents_text(shape).text);
    return add_step(im, (struct step){.kind = STEP_RESHAPE}, type_of(im, id), shape, TENSORS(id));
}

static struct step whole_view(int rank)
{
    struct step step = {STEP_VIEW, .view = {{0}, {0}, {0}}};
    for (int i = 0; i < rank; i++) {
        step.view.axes[i] = i;
        step.view.steps[i] = 1;
    }
    return step;
}

tensor_id expand(struct importer *im, tensor_id id, struct extents shape)
{
    struct extents old = shape_of(im, id);
    shape = broadcast(im, old, shape);
    if (im->is_refused || is_same_shape(&old, &shape))
        return id;
    struct step step = whole_view(0);
    for (int i = 0, added = shape.rank - old.rank; i < old.rank; i++) {
        step.view.axes[added + i] = i;
        step.view.steps[added + i] = old.at[i] > 1;
    }
    return add_step(im, step, type_of(im, id), shape, TENSORS(id));
}

tensor_id transpose(struct importer *im, tensor_id id, const int *axes)
{
    struct extents old = shape_of(im, id), shape = old;
    struct step step = whole_view(old.rank);
    if (im->is_refused || memcmp(step.view.axes, axes, old.rank * sizeof *axes) == 0)
        return id;
    for (int i = 0; i < old.rank; i++) {
        step.view.axes[i] = axes[i];
        shape.at[i] = old.at[axes[i]];
    }
    return add_step(im, step, type_of(im, id), shape, TENSORS(id));
}

tensor_id move_axis(struct importer *im, tensor_id id, int from, int to)
{
    int axes[TENSOR_MAX_DIMS];
    for (int i = 0, next = 0; i < TENSOR_MAX_DIMS; i++) {
        next += next == from;
        axes[i] = i == to ? from : next++;
    }
    return transpose(im, id, axes);
}

tensor_id along_axis(struct importer *im, tensor_id id, int axis, int rank)
{
    struct extents shape = {rank - axis, {count_of(im, id), 1, 1, 1, 1, 1}};
    return reshape(im, id, count_of(im, id) == 1 ? (struct extents){0} : shape);
}

tensor_id slice(struct importer *im, tensor_id id, int axis, int64_t start, int64_t count,
                int64_t step)
{
    struct extents shape = shape_of(im, id);
    if (count > 1 && step < 0)
        return gather(im, id, axis, progression(im, start, step, count));
    if (im->is_refused || count == shape.at[axis])
        return id;
    struct step view = whole_view(shape.rank);
    view.view.starts[axis] = (int)start;
    view.view.steps[axis] = count > 1 ? (int)step : 1;
    shape.at[axis] = count;
    return add_step(im, view, type_of(im, id), shape, TENSORS(id));
}

tensor_id concat(struct importer *im, const tensor_id *pieces, int axis)
{
    struct extents whole = shape_of(im, *pieces);
    int64_t length = 0;
    VEC(tensor_id) kept = {0};
    for (const tensor_id *piece = pieces; *piece >= 0 && !im->is_refused; piece++) {
        struct extents shape = shape_of(im, *piece);
        length += whole.at[axis] = shape.at[axis];
        if (require_type(im, *piece, type_of(im, *pieces)) && !is_same_shape(&shape, &whole))
            refuse(im, "%s and %s cannot be joined along axis %d",
                   extents_text(shape_of(im, *pieces)).text, extents_text(shape).text, axis);
        if (shape.at[axis] > 0 && !VEC_PUSH(kept, *piece))
            run_out_of_memory(im);
    }
    whole.at[axis] = length;
    tensor_id id = kept.count == 1 ? kept.at[0] : *pieces;
    if (kept.count > 1)
        id = VEC_PUSH(kept, -1) ? add_step(im, (struct step){STEP_CONCAT, .axis = axis},
                                           type_of(im, id), whole, kept.at)
                                : run_out_of_memory(im);
    VEC_FREE(kept);
    return id;
}

tensor_id pad(struct importer *im, tensor_id id, int axis, int64_t before, int64_t after,
              tensor_id value)
{
    if (before == 0 && after == 0)
        return id;
    struct extents first = shape_of(im, id), last = first;
    first.at[axis] = before;
    last.at[axis] = after;
    tensor_id head = expand(im, value, first), tail = expand(im, value, last);
    return concat(im, TENSORS(head, id, tail), axis);
}

tensor_id gather(struct importer *im, tensor_id id, int axis, tensor_id indices)
{
    struct extents old = shape_of(im, id), given = shape_of(im, indices), flat = old, shape = {0};
    if (old.rank - 1 + given.rank > TENSOR_MAX_DIMS)
        return refuse(im, "the result has more than %d dimensions", TENSOR_MAX_DIMS);
    for (int i = 0; i < old.rank; i++) {
        for (int k = 0; k < (i == axis ? given.rank : 1); k++)
            shape.at[shape.rank++] = i == axis ? given.at[k] : old.at[i];
    }
    flat.at[axis] = extents_count(&given);
    return reshape(im,
                   add_step(im, (struct step){STEP_GATHER, .axis = axis}, type_of(im, id), flat,
                            TENSORS(id, indices)),
                   shape);
}

tensor_id gather_elements(struct importer *im, tensor_id id, int axis, tensor_id indices)
{
    struct extents shape = shape_of(im, id), wanted = shape_of(im, indices);
    tensor_id start = integer(im, VX_TYPE_INT32, 0);
    for (int i = 0; i < shape.rank; i++) {
        if (i == axis)
            continue;
        if (wanted.at[i] > shape.at[i])
            return refuse(im, "indices of %s reach beyond %s", extents_text(wanted).text,
                          extents_text(shape).text);
        tensor_id offsets =
            progression(im, 0, extents_product(&shape, i + 1, shape.rank), wanted.at[i]);
        start =
            MAP(im, VX_TYPE_INT32, "a, b: a + b", start, along_axis(im, offsets, i, shape.rank));
    }
    tensor_id length = integer(im, VX_TYPE_INT32, shape.at[axis]);
    tensor_id stride = integer(im, VX_TYPE_INT32, extents_product(&shape, axis + 1, shape.rank));
    tensor_id places =
        MAP(im, VX_TYPE_INT32,
            "i, start, n, stride: "
            "i < -n || i >= n ? -0x80000000 : wrap_s32(start + (i < 0 ? i + n : i) * stride)",
            indices, start, length, stride);
    return gather(im, reshape(im, id, EXTENTS(extents_count(&shape))), 0, places);
}
