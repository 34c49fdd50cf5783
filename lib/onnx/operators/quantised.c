/*
 * Quantised tensors. Their sums of products are exact integers, whether the model says so with a
 * QLinear operator, or puts a Conv, a Gemm or a MatMul after DequantizeLinear.
 */
#include <inttypes.h>
#include <math.h>

#include "base/arith.h"
#include "base/names.h"
#include "onnx/operators/contractions.h"

/* A scale or a zero point: one number, one for each place along an axis, or one for each block. */
static tensor_id spread(struct importer *im, tensor_id numbers, struct extents shape)
{
    int64_t block = int_attribute(im, "block_size", 0);
    if (count_of(im, numbers) == 1)
        return reshape(im, numbers, (struct extents){0});
    int axis = axis_of(im, int_attribute(im, "axis", 1), shape.rank);
    if (block <= 0)
        return require_count(im, numbers, shape.at[axis])
                   ? along_axis(im, numbers, axis, shape.rank)
                   : 0;

    struct extents blocks = shape;
    blocks.at[axis] = divide_up(shape.at[axis], min_of(block, INT32_MAX));
    tensor_id list;
    int32_t *indices = new_constant(im, VX_TYPE_INT32, EXTENTS(shape.at[axis]), &list);
    for (int64_t i = 0; indices && i < shape.at[axis]; i++)
        indices[i] = (int32_t)(i / block);
    return gather(im, reshape(im, numbers, blocks), axis, list);
}

/* `zero` may be 0, for none. */
static tensor_id centred(struct importer *im, tensor_id value, tensor_id zero)
{
    if (!zero)
        return cast(im, value, VX_TYPE_INT32);
    require_type(im, zero, type_of(im, value));
    require_within(im, zero, shape_of(im, value));
    return MAP(im, VX_TYPE_INT32, "a, b: a - b", value, zero);
}

static tensor_id scaled(struct importer *im, struct origin origin)
{
    tensor_id id = MAP(im, VX_TYPE_FLOAT32, "n, scale: n * scale", origin.integers, origin.scale);
    if (id)
        im->origins.at[id] = origin;
    return id;
}

tensor_id import_dequantize(struct importer *im)
{
    tensor_id value = input(im, 0);
    struct extents shape = shape_of(im, value);
    int64_t wanted = int_attribute(im, "output_dtype", 0);
    vx_enum type = wanted ? type_from_onnx(wanted) : type_of(im, input(im, 1));
    int size = tensor_element_size(type_of(im, value));
    if (!tensor_is_float(type) || (size > 2 && type_of(im, value) != VX_TYPE_INT32))
        return refuse(im, "it goes from integers of up to 32 bits to FLOAT32 or FLOAT16");

    struct origin origin = {.reach = ((int64_t)1 << 8 * size) - 1};
    origin.integers = centred(im, value, input(im, 2) ? spread(im, input(im, 2), shape) : 0);
    origin.scale = spread(im, cast(im, input(im, 1), VX_TYPE_FLOAT32), shape);
    return cast(im, scaled(im, origin), type);
}

static tensor_id round_to(struct importer *im, vx_enum type, const char *formula, tensor_id value,
                          tensor_id scale, tensor_id zero)
{
    if (type != VX_TYPE_UINT8 && type != VX_TYPE_INT8 && type != VX_TYPE_UINT16 &&
        type != VX_TYPE_INT16)
        return refuse(im, "only results of 8 or 16 bits are supported");
    zero = zero ? zero : integer(im, type, 0);
    require_type(im, zero, type);
    require_within(im, zero, shape_of(im, value));
    require_within(im, scale, shape_of(im, value));
    return cast(im, MAP(im, VX_TYPE_FLOAT32, formula, value, scale, zero), type);
}

static tensor_id quantise(struct importer *im, vx_enum type, tensor_id value, tensor_id scale,
                          tensor_id zero)
{
    require_type(im, scale, VX_TYPE_FLOAT32);
    struct origin origin = im->origins.at[value];
    if (!origin.is_sum)
        return round_to(im, type, "v, scale, zero: round(v / scale) + zero", value, scale, zero);
    tensor_id ratio = MAP(im, VX_TYPE_FLOAT32, "a, b: a / b", origin.scale, scale);
    return round_to(im, type, "n, ratio, zero: round(n * ratio) + zero", origin.integers, ratio,
                    zero);
}

tensor_id import_quantize(struct importer *im)
{
    tensor_id value = cast(im, input(im, 0), VX_TYPE_FLOAT32), zero = input(im, 2);
    struct extents shape = shape_of(im, value);
    int64_t wanted = int_attribute(im, "output_dtype", 0);
    vx_enum type = wanted ? type_from_onnx(wanted) : zero ? type_of(im, zero) : VX_TYPE_UINT8;
    tensor_id scale = spread(im, cast(im, input(im, 1), VX_TYPE_FLOAT32), shape);
    return quantise(im, type, value, scale, zero ? spread(im, zero, shape) : 0);
}

tensor_id import_dynamic_quantize(struct importer *im)
{
    tensor_id value = input(im, 0);
    struct extents one = {0};
    unsigned all = axes_from(0, shape_of(im, value).rank);
    tensor_id low = reshape(im, reduce(im, value, all, RVX_REDUCE_MIN), one);
    tensor_id high = reshape(im, reduce(im, value, all, RVX_REDUCE_MAX), one);
    tensor_id scale =
        MAP(im, VX_TYPE_FLOAT32,
            "low, high: low == 0 && high == 0 ? 1 : (max(high, 0) - min(low, 0)) / 255", low, high);
    tensor_id zero = MAP(im, VX_TYPE_UINT8, "low, scale: u8(-min(low, 0) / scale)", low, scale);
    set_output(im, 1, scale);
    set_output(im, 2, zero);
    return quantise(im, VX_TYPE_UINT8, value, scale, zero);
}

/* After DequantizeLinear */

struct factors integer_factors(struct importer *im, tensor_id a, tensor_id b, int axis,
                               int64_t terms)
{
    struct origin left = im->origins.at[a], right = im->origins.at[b];
    if (!left.integers || !right.integers || left.is_sum || right.is_sum ||
        max_of(left.reach, right.reach) > UINT8_MAX || left.reach * right.reach * terms > INT32_MAX)
        return (struct factors){0};
    struct extents scales = shape_of(im, right.scale);
    bool is_by_column =
        scales.rank == shape_of(im, b).rank - axis && scales.at[0] == extents_count(&scales);
    if (count_of(im, left.scale) > 1 || (extents_count(&scales) > 1 && !is_by_column))
        return (struct factors){0};
    return (struct factors){left.integers, right.integers,
                            MAP(im, VX_TYPE_FLOAT32, "a, b: a * b", left.scale, right.scale),
                            left.reach * right.reach * terms};
}

/* Whether a bias is integers in the sums' scale, as is usual, and cannot overflow them. */
static bool is_in_scale(const struct importer *im, const struct factors *factors, tensor_id bias)
{
    const struct origin *origin = &im->origins.at[bias];
    const float *own = tensor_at(im, origin->scale)->elements;
    const float *wanted = tensor_at(im, factors->scale)->elements;
    const int32_t *integers = tensor_at(im, origin->integers)->elements;
    int64_t count = count_of(im, bias), scales = count_of(im, factors->scale);
    bool suits = own && wanted && integers && (scales == 1 || scales == count);
    for (int64_t i = 0; i < count && suits; i++) {
        float scale = wanted[i % scales];
        suits = fabsf(own[i % count_of(im, origin->scale)] - scale) <= 0x1p-22F * scale &&
                llabs(integers[i]) + factors->reach <= INT32_MAX;
    }
    return suits;
}

tensor_id dequantise_sums(struct importer *im, const struct factors *factors, tensor_id sums,
                          tensor_id bias, int axis)
{
    struct extents shape = shape_of(im, sums);
    axis = axis_of(im, axis, shape.rank);
    if (im->is_refused || (bias && !(require_type(im, bias, VX_TYPE_FLOAT32) &&
                                     require_count(im, bias, shape.at[axis]))))
        return 0;
    struct origin origin = {sums, along_axis(im, factors->scale, axis, shape.rank), .is_sum = true};
    if (bias && !is_in_scale(im, factors, bias))
        return MAP(im, VX_TYPE_FLOAT32, "n, scale, bias: n * scale + bias", sums, origin.scale,
                   along_axis(im, bias, axis, shape.rank));
    if (bias)
        origin.integers = MAP(im, VX_TYPE_INT32, "a, b: a + b", sums,
                              along_axis(im, im->origins.at[bias].integers, axis, shape.rank));
    return scaled(im, origin);
}

/* Operators on integers */

/* A list is of an axis, which counts from the last; any other shape repeats as it is. */
static tensor_id per_axis(struct importer *im, tensor_id numbers, int from_end)
{
    return numbers && (shape_of(im, numbers).rank == 1 || count_of(im, numbers) == 1)
               ? along_axis(im, numbers, 0, (int)max_of(from_end, 1))
               : numbers;
}

static tensor_id centred_bytes(struct importer *im, int index, int zero_index, int from_end)
{
    vx_enum type = type_of(im, input(im, index));
    if (type != VX_TYPE_UINT8 && type != VX_TYPE_INT8)
        return refuse(im, "input %d is %s, expected UINT8 or INT8", index + 1, name_of(type).text);
    return centred(im, input(im, index), per_axis(im, input(im, zero_index), from_end));
}

static tensor_id convolve_bytes(struct importer *im, int image_zero, int weights, int weight_zero)
{
    if (input(im, image_zero))
        require_count(im, input(im, image_zero), 1);
    tensor_id image = centred_bytes(im, 0, image_zero, 1);
    return convolve(im, image, centred_bytes(im, weights, weight_zero, shape_of(im, image).rank));
}

static tensor_id multiply_bytes(struct importer *im, int left_zero, int right, int right_zero)
{
    tensor_id left = centred_bytes(im, 0, left_zero, 2);
    return matmul(im, left, centred_bytes(im, right, right_zero, 1));
}

tensor_id import_conv_integer(struct importer *im)
{
    return convolve_bytes(im, 2, 1, 3);
}

tensor_id import_matmul_integer(struct importer *im)
{
    return multiply_bytes(im, 2, 1, 3);
}

/* The inputs of a QLinear operator. */
enum {
    A_SCALE = 1,
    A_ZERO,
    B,
    B_SCALE,
    B_ZERO,
    RESULT_SCALE,
    RESULT_ZERO,
    BIAS,
};

static tensor_id requantise(struct importer *im, tensor_id sums, int a_from_end, int b_from_end)
{
    tensor_id a = per_axis(im, input(im, A_SCALE), a_from_end);
    tensor_id b = per_axis(im, input(im, B_SCALE), b_from_end);
    require_type(im, a, VX_TYPE_FLOAT32);
    struct origin origin = {sums, MAP(im, VX_TYPE_FLOAT32, "a, b: a * b", a, b), .is_sum = true};
    tensor_id scale = per_axis(im, input(im, RESULT_SCALE), a_from_end);
    tensor_id zero = per_axis(im, input(im, RESULT_ZERO), a_from_end);
    return quantise(im, type_of(im, zero), scaled(im, origin), scale, zero);
}

tensor_id import_qlinear_conv(struct importer *im)
{
    tensor_id sums = convolve_bytes(im, A_ZERO, B, B_ZERO), bias = input(im, BIAS);
    struct extents shape = shape_of(im, sums);
    if (bias && require_type(im, bias, VX_TYPE_INT32) && require_count(im, bias, shape.at[1]))
        sums = MAP(im, VX_TYPE_INT32, "a, b: a + b", sums, along_axis(im, bias, 1, shape.rank));
    require_count(im, input(im, A_SCALE), 1);
    return requantise(im, sums, shape.rank - 1, shape.rank - 1);
}

tensor_id import_qlinear_matmul(struct importer *im)
{
    return requantise(im, multiply_bytes(im, A_ZERO, B, B_ZERO), 2, 1);
}
