#include <float.h>
#include <stdio.h>

#include "onnx/operators.h"

static bool require_one_type(struct importer *im, int first)
{
    for (int i = first + 1; i < im->inputs.count; i++) {
        if (input(im, i))
            require_type(im, input(im, i), type_of(im, input(im, first)));
    }
    return !im->is_refused;
}

tensor_id import_formula(struct importer *im)
{
    const struct onnx_operator *op = im->node->op;
    tensor_id operands[2 + ARRAY_COUNT(op->defaults) + 1], *next = operands;
    VEC_EACH(each, im->inputs)
        *next++ = *each;
    const char *names = op->attributes ? op->attributes : "";
    for (const float *otherwise = op->defaults; *names; otherwise++) {
        char name[32];
        names += snprintf(name, sizeof name, "%.*s", (int)strcspn(names, " "), names);
        names += *names == ' ';
        *next++ = real(im, float_attribute(im, name, *otherwise));
    }
    *next = -1;
    require_one_type(im, 0);
    return map(im, op->detail ? op->detail : type_of(im, *operands), op->formula, operands);
}

tensor_id import_series(struct importer *im)
{
    tensor_id total = input(im, 0);
    if (!require_one_type(im, 0))
        return 0;
    for (int i = 1; i < im->inputs.count; i++)
        total = MAP(im, type_of(im, total), im->node->op->formula, total, input(im, i));
    return total;
}

tensor_id import_mean(struct importer *im)
{
    tensor_id total = import_series(im);
    return MAP(im, VX_TYPE_FLOAT32, "total, n: total / n", total,
               real(im, (float)im->inputs.count));
}

tensor_id import_mod(struct importer *im)
{
    const char *formula = int_attribute(im, "fmod", 0)
                              ? "a, b: _if(_is_float(a), _fmod(a, b), a - _cut_quotient(a, b) * b)"
                              : "a, b: _if(_is_float(a), b == 0 ? NAN : a % b, a % b)";
    require_one_type(im, 0);
    return MAP(im, type_of(im, input(im, 0)), formula, input(im, 0), input(im, 1));
}

static tensor_id float_power(struct importer *im, tensor_id base, tensor_id exponent)
{
    const float *known = count_of(im, exponent) == 1 ? tensor_at(im, exponent)->elements : NULL;
    const char *formula = !known           ? "v, n: pow(v, n)"
                          : *known == 2    ? "v, n: v * v"
                          : *known == 3    ? "v, n: v * v * v"
                          : *known == 0.5F ? "v, n: sqrt(v)"
                                           : "v, n: pow(v, n)";
    return MAP(im, VX_TYPE_FLOAT32, formula, base, exponent);
}

tensor_id import_pow(struct importer *im)
{
    tensor_id base = input(im, 0), exponent = input(im, 1);
    vx_enum type = type_of(im, base);
    if (type == VX_TYPE_FLOAT32)
        return float_power(im, base, cast(im, exponent, type));

    tensor_id whole =
        MAP(im, type, "v, n: _whole_power(v, n)", base, cast(im, exponent, VX_TYPE_INT64));
    if (type_of(im, exponent) != VX_TYPE_FLOAT32)
        return whole;
    tensor_id cut = cast(im, float_power(im, cast(im, base, VX_TYPE_FLOAT32), exponent), type);
    return MAP(im, type, "n, whole, cut: n == floor(n) ? whole : cut", exponent, whole, cut);
}

tensor_id import_clip(struct importer *im)
{
    tensor_id value = input(im, 0), low = input(im, 1), high = input(im, 2);
    vx_enum type = type_of(im, value);
    if (im->model->opset < 11 && require_type(im, value, VX_TYPE_FLOAT32)) {
        low = real(im, float_attribute(im, "min", -FLT_MAX));
        high = real(im, float_attribute(im, "max", FLT_MAX));
    } else if (im->node->proto->n_attribute > 0) {
        return refuse(im, "from opset 11 on, min and max are inputs");
    }
    require_one_type(im, 0);
    if (low && high)
        return MAP(im, type, "v, low, high: _between(v, low, high)", value, low, high);
    if (low)
        return MAP(im, type, "v, low: v < low ? low : v", value, low);
    return high ? MAP(im, type, "v, high: v > high ? high : v", value, high) : value;
}

tensor_id import_gelu(struct importer *im)
{
    return MAP(im, VX_TYPE_FLOAT32,
               attribute_is(im, "approximate", "tanh")
                   ? "v: 0.5 * v * (1 + tanh(0x1.988454p-1 * (v + 0.044715 * v * v * v)))"
                   : "v: 0.5 * v * (1 + _erf(v * 0x1.6a09e6p-1))",
               input(im, 0));
}

tensor_id import_is_inf(struct importer *im)
{
    tensor_id negative = integer(im, VX_TYPE_BOOL, int_attribute(im, "detect_negative", 1) != 0);
    tensor_id positive = integer(im, VX_TYPE_BOOL, int_attribute(im, "detect_positive", 1) != 0);
    return MAP(im, VX_TYPE_BOOL, "v, low, high: (low && v == -INFINITY) || (high && v == INFINITY)",
               input(im, 0), negative, positive);
}

tensor_id import_where(struct importer *im)
{
    require_one_type(im, 1);
    return MAP(im, type_of(im, input(im, 1)), "holds, a, b: holds ? a : b", input(im, 0),
               input(im, 1), input(im, 2));
}

tensor_id import_cast(struct importer *im)
{
    vx_enum type = type_from_onnx(int_attribute(im, "to", 0));
    return type ? cast(im, input(im, 0), type) : refuse(im, "it names no type");
}

tensor_id import_cast_like(struct importer *im)
{
    return cast(im, input(im, 0), type_of(im, input(im, 1)));
}
