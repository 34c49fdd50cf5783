/* Matrix products. */
#include "base/arith.h"
#include "onnx/operators/contractions.h"

tensor_id in_panels(struct importer *im, tensor_id weights)
{
    struct extents shape = shape_of(im, weights);
    int64_t panels = divide_up(shape.at[3], PANEL_COLUMNS);
    tensor_id zero = integer(im, type_of(im, weights), 0);
    weights = pad(im, weights, 3, 0, panels * PANEL_COLUMNS - shape.at[3], zero);
    weights =
        reshape(im, weights, EXTENTS(shape.at[0], shape.at[1], shape.at[2], panels, PANEL_COLUMNS));
    return TRANSPOSE(im, weights, 0, 3, 1, 2, 4);
}

static struct extents with_matrix(struct extents batch, int64_t rows, int64_t columns)
{
    batch.at[batch.rank++] = rows;
    batch.at[batch.rank++] = columns;
    return batch;
}

static tensor_id multiply_matrices(struct importer *im, tensor_id a, tensor_id b)
{
    struct extents left = shape_of(im, a), right = shape_of(im, b);
    int64_t rows = left.at[left.rank - 2], terms = left.at[left.rank - 1];
    int64_t columns = right.at[right.rank - 1];
    if (terms != right.at[right.rank - 2])
        return refuse(im, "%s and %s cannot be multiplied", extents_text(left).text,
                      extents_text(right).text);
    left.rank -= 2;
    right.rank -= 2;
    struct extents batch = broadcast(im, left, right);
    if (extents_count(&right) > 1)
        b = expand(im, b, with_matrix(batch, terms, columns));
    b = reshape(im, b, EXTENTS(count_of(im, b) / terms / columns, 1, terms, columns));
    b = in_panels(im, b);
    a = expand(im, a, with_matrix(batch, rows, terms));
    return add_step(im, (struct step){.kind = STEP_PRODUCT}, type_of(im, a),
                    with_matrix(batch, rows, columns), TENSORS(a, b));
}

/* A vector is a row on the left, and a column on the right. */
tensor_id matmul(struct importer *im, tensor_id a, tensor_id b)
{
    if (!require_rank(im, a, 1, TENSOR_MAX_DIMS) || !require_rank(im, b, 1, TENSOR_MAX_DIMS))
        return 0;
    bool is_row = shape_of(im, a).rank == 1, is_column = shape_of(im, b).rank == 1;
    a = is_row ? reshape(im, a, EXTENTS(1, count_of(im, a))) : a;
    b = is_column ? reshape(im, b, EXTENTS(count_of(im, b), 1)) : b;
    tensor_id product = im->is_refused ? 0 : multiply_matrices(im, a, b);
    if (!product)
        return 0;
    struct extents shape = shape_of(im, product);
    if (is_row)
        shape.at[shape.rank - 2] = shape.at[shape.rank - 1];
    shape.rank -= is_row + is_column;
    return reshape(im, product, shape);
}

static tensor_id matmul_of_numbers(struct importer *im, tensor_id a, tensor_id b)
{
    vx_enum type = type_of(im, a), work = type == VX_TYPE_FLOAT32 ? type : VX_TYPE_INT32;
    if (type == VX_TYPE_INT64)
        return refuse(im, "an input of INT64 is not supported");
    require_type(im, b, type);
    a = cast(im, a, work);
    return cast(im, matmul(im, a, cast(im, b, work)), type);
}

tensor_id import_matmul(struct importer *im)
{
    tensor_id a = input(im, 0), b = input(im, 1);
    struct extents right = shape_of(im, b);
    if (right.rank >= 2) {
        struct factors factors =
            integer_factors(im, a, b, right.rank - 1, right.at[right.rank - 2]);
        if (factors.a)
            return dequantise_sums(im, &factors, matmul(im, factors.a, factors.b), 0, -1);
    }
    return matmul_of_numbers(im, a, b);
}

static tensor_id transposed_if(struct importer *im, const char *attribute, tensor_id id)
{
    int rank = shape_of(im, id).rank;
    return int_attribute(im, attribute, 0) && rank >= 2 ? move_axis(im, id, rank - 1, rank - 2)
                                                        : id;
}

static tensor_id quantised_gemm(struct importer *im)
{
    struct extents right = shape_of(im, input(im, 1));
    bool is_transposed = int_attribute(im, "transB", 0);
    tensor_id bias = input(im, 2);
    if (bias && (shape_of(im, bias).rank != 1 || count_of(im, bias) != right.at[!is_transposed]))
        return 0;
    struct factors factors =
        integer_factors(im, input(im, 0), input(im, 1), !is_transposed, right.at[is_transposed]);
    if (!factors.a)
        return 0;
    tensor_id a = transposed_if(im, "transA", factors.a);
    return dequantise_sums(im, &factors, matmul(im, a, transposed_if(im, "transB", factors.b)),
                           bias, -1);
}

tensor_id import_gemm(struct importer *im)
{
    float alpha = float_attribute(im, "alpha", 1), beta = float_attribute(im, "beta", 1);
    vx_enum type = type_of(im, input(im, 0));
    tensor_id bias = beta == 0 ? 0 : input(im, 2);
    if (type != VX_TYPE_FLOAT32 && (alpha != 1 || (bias && beta != 1)))
        return refuse(im, "integers with an alpha or a beta are not supported");
    if (!require_rank(im, input(im, 1), 2, 2))
        return 0;
    tensor_id product = alpha == 1 && beta == 1 ? quantised_gemm(im) : 0;
    if (product)
        return product;

    tensor_id a = transposed_if(im, "transA", input(im, 0));
    product = matmul_of_numbers(im, a, transposed_if(im, "transB", input(im, 1)));
    if (alpha != 1)
        product = MAP(im, type, "a, b: a * b", product, real(im, alpha));
    if (!bias || !require_type(im, bias, type) || !require_within(im, bias, shape_of(im, product)))
        return product;
    if (beta != 1)
        bias = MAP(im, type, "a, b: a * b", bias, real(im, beta));
    return MAP(im, type, "a, b: a + b", product, bias);
}
