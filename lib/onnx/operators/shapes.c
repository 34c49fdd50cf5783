/* The operators that only change or tell a shape, and those that make a tensor out of one. */
#include <inttypes.h>
#include <math.h>

#include "base/arith.h"
#include "onnx/operators.h"

static struct extents listed_shape(struct importer *im, int index)
{
    struct list list = int_list(im, NULL, index);
    struct extents shape = {0};
    if (list.count > TENSOR_MAX_DIMS)
        refuse(im, "the result has more than %d dimensions", TENSOR_MAX_DIMS);
    for (; shape.rank < list.count && !im->is_refused; shape.rank++)
        shape.at[shape.rank] = list.at[shape.rank];
    return shape;
}

tensor_id import_identity(struct importer *im)
{
    return input(im, 0);
}

tensor_id import_dropout(struct importer *im)
{
    tensor_id value = input(im, 0), mode = input(im, 2);
    const uint8_t *is_training =
        mode && require_count(im, mode, 1) ? known_elements(im, mode, VX_TYPE_BOOL) : NULL;
    const float *ratio = is_training && input(im, 1) && require_count(im, input(im, 1), 1)
                             ? known_elements(im, input(im, 1), VX_TYPE_FLOAT32)
                             : NULL;
    if (is_training && *is_training && !(ratio && *ratio == 0))
        return refuse(im, "training is not supported");
    if (wants_output(im, 1)) {
        vx_enum type = im->model->opset < 10 ? type_of(im, value) : VX_TYPE_BOOL;
        set_output(im, 1, expand(im, cast(im, real(im, 1), type), shape_of(im, value)));
    }
    return value;
}

static int64_t bounded_axis(int64_t axis, int rank)
{
    return axis < 0 ? max_of(axis, -rank) + rank : min_of(axis, rank);
}

tensor_id import_shape(struct importer *im)
{
    struct extents shape = shape_of(im, input(im, 0));
    int64_t start = bounded_axis(int_attribute(im, "start", 0), shape.rank);
    int64_t count =
        max_of(bounded_axis(int_attribute(im, "end", shape.rank), shape.rank) - start, 0);
    tensor_id id;
    int64_t *extents = new_constant(im, VX_TYPE_INT64, EXTENTS(count), &id);
    if (extents)
        memcpy(extents, shape.at + start, count * sizeof *extents);
    return id;
}

tensor_id import_size(struct importer *im)
{
    return integer(im, VX_TYPE_INT64, count_of(im, input(im, 0)));
}

tensor_id import_reshape(struct importer *im)
{
    struct extents old = shape_of(im, input(im, 0)), given = listed_shape(im, 1), shape = given;
    bool keeps_zeros = int_attribute(im, "allowzero", 0);
    int open = -1;
    for (int i = 0; i < shape.rank; i++) {
        if (shape.at[i] == 0 && !keeps_zeros)
            shape.at[i] = i < old.rank ? old.at[i] : -2;
        if (shape.at[i] == -1 && open < 0)
            shape.at[open = i] = 1;
    }
    bool is_sound = extents_fit(&shape, VX_TYPE_UINT8) && (open < 0 || extents_count(&shape) > 0);
    if (is_sound && open >= 0)
        shape.at[open] = extents_count(&old) / extents_count(&shape);
    if (!is_sound || extents_count(&shape) != extents_count(&old))
        return refuse(im, "%s cannot be reshaped to %s", extents_text(old).text,
                      extents_text(given).text);
    return reshape(im, input(im, 0), shape);
}

tensor_id import_flatten(struct importer *im)
{
    struct extents shape = shape_of(im, input(im, 0));
    int64_t given = int_attribute(im, "axis", 1);
    int axis = given == shape.rank ? shape.rank : axis_of(im, given, shape.rank);
    return reshape(
        im, input(im, 0),
        EXTENTS(extents_product(&shape, 0, axis), extents_product(&shape, axis, shape.rank)));
}

tensor_id import_squeeze(struct importer *im)
{
    struct extents old = shape_of(im, input(im, 0)), shape = {0};
    unsigned mask = axis_mask(im, int_list(im, "axes", 1), old.rank);
    for (int i = 0; i < old.rank; i++) {
        if (mask >> i & 1 && old.at[i] != 1)
            return refuse(im, "axis %d of %s is not of one element", i, extents_text(old).text);
        if (mask ? !(mask >> i & 1) : old.at[i] != 1)
            shape.at[shape.rank++] = old.at[i];
    }
    return reshape(im, input(im, 0), shape);
}

tensor_id import_unsqueeze(struct importer *im)
{
    struct extents old = shape_of(im, input(im, 0));
    struct list axes = int_list(im, "axes", 1);
    if (axes.count > TENSOR_MAX_DIMS - old.rank)
        return refuse(im, "the result has more than %d dimensions", TENSOR_MAX_DIMS);
    struct extents shape = {.rank = old.rank + axes.count};
    unsigned mask = axis_mask(im, axes, shape.rank);
    for (int i = 0, next = 0; i < shape.rank; i++)
        shape.at[i] = mask >> i & 1 ? 1 : old.at[next++];
    return reshape(im, input(im, 0), shape);
}

tensor_id import_transpose(struct importer *im)
{
    int rank = shape_of(im, input(im, 0)).rank, axes[TENSOR_MAX_DIMS] = {0};
    struct list order = int_list(im, "perm", -1);
    if (order.count > 0 && axis_mask(im, order, rank) != axes_from(0, rank))
        return refuse(im, "perm does not name each of %d axes", rank);
    for (int i = 0; i < rank && !im->is_refused; i++)
        axes[i] = order.count ? axis_of(im, order.at[i], rank) : rank - 1 - i;
    return transpose(im, input(im, 0), axes);
}

tensor_id import_expand(struct importer *im)
{
    return expand(im, input(im, 0), listed_shape(im, 1));
}

/* 0 once the node is refused. */
static int64_t block_size(struct importer *im)
{
    int64_t size = int_attribute(im, "blocksize", 0);
    if (size < 1 || size > INT16_MAX)
        refuse(im, "blocksize is %" PRId64 ", expected 1 to %d", size, INT16_MAX);
    return require_rank(im, input(im, 0), 4, 4) ? size : 0;
}

tensor_id import_depth_to_space(struct importer *im)
{
    int64_t size = block_size(im);
    if (size == 0)
        return 0;
    struct extents old = shape_of(im, input(im, 0));
    int64_t n = old.at[0], c = old.at[1] / (size * size), h = old.at[2], w = old.at[3];
    tensor_id blocks =
        attribute_is(im, "mode", "CRD")
            ? TRANSPOSE(im, reshape(im, input(im, 0), EXTENTS(n, c, size, size, h, w)), 0, 1, 4, 2,
                        5, 3)
            : TRANSPOSE(im, reshape(im, input(im, 0), EXTENTS(n, size, size, c, h, w)), 0, 3, 4, 1,
                        5, 2);
    return reshape(im, blocks, EXTENTS(n, c, h * size, w * size));
}

tensor_id import_space_to_depth(struct importer *im)
{
    int64_t size = block_size(im);
    if (size == 0)
        return 0;
    struct extents old = shape_of(im, input(im, 0));
    int64_t n = old.at[0], c = old.at[1], h = old.at[2] / size, w = old.at[3] / size;
    tensor_id blocks = reshape(im, input(im, 0), EXTENTS(n, c, h, size, w, size));
    blocks = attribute_is(im, "mode", "CRD") ? TRANSPOSE(im, blocks, 0, 1, 3, 5, 2, 4)
                                             : TRANSPOSE(im, blocks, 0, 3, 5, 1, 2, 4);
    return reshape(im, blocks, EXTENTS(n, c * size * size, h, w));
}

tensor_id import_constant_of_shape(struct importer *im)
{
    const Onnx__AttributeProto *attribute = find_attribute(im, "value");
    const Onnx__TensorProto *given = attribute ? attribute->t : NULL;
    vx_enum type = given ? type_from_onnx(given->data_type) : VX_TYPE_FLOAT32;
    if (!type)
        return refuse(im, "a value of %s is not supported", onnx_type_name(given->data_type));
    int64_t bits = 0;
    if (attribute &&
        !(given && decode_tensor(given, &bits, tensor_element_size(stored_type(type)))))
        return refuse(im, "its value is not one number");
    tensor_id value = integer(im, type, type == VX_TYPE_BOOL ? bits != 0 : bits);
    return expand(im, value, listed_shape(im, 0));
}

/* More than any tensor has, if there is no such count. */
static int64_t range_length(struct importer *im, vx_enum type)
{
    const void *numbers[3];
    for (int i = 0; i < 3; i++) {
        require_type(im, input(im, i), type);
        require_count(im, input(im, i), 1);
        numbers[i] =
            known_elements(im, input(im, i), type == VX_TYPE_FLOAT32 ? type : VX_TYPE_INT64);
    }
    if (im->is_refused)
        return 0;
    const float *const *reals = (const float *const *)numbers;
    const int64_t *const *wholes = (const int64_t *const *)numbers;
    double length = type == VX_TYPE_FLOAT32
                        ? (*reals[1] - *reals[0]) / *reals[2]
                        : (double)((__int128)*wholes[1] - *wholes[0]) / (double)*wholes[2];
    return length <= 0 ? 0 : length < INT32_MAX ? (int64_t)ceil(length) : INT32_MAX;
}

tensor_id import_range(struct importer *im)
{
    vx_enum type = type_of(im, input(im, 0));
    tensor_id turns = progression(im, 0, 1, range_length(im, type));
    tensor_id start = reshape(im, input(im, 0), (struct extents){0});
    return MAP(im, type, "i, start, step: start + i * step", turns, start,
               reshape(im, input(im, 2), (struct extents){0}));
}
