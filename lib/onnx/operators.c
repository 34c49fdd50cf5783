/*
 * Goldens depend on every bit that these give, so no formula here may change. docs/networks.md
 * lists the names.
 */
#include "onnx/operators.h"

// clang-format off
#define UNARY(types, text)    import_formula, 1, 1, types, .formula = "v: " text, .takes_empty = true
#define BINARY(types, text)   import_formula, 2, 2, types, .formula = "a, b: " text, .takes_empty = true
#define COMPARISON(types, text) BINARY(types, text), .detail = VX_TYPE_BOOL
#define SERIES(text)          import_series, 1, ANY_INPUTS, NUMBERS, .formula = "a, b: " text
#define ACTIVATION(names, text, ...) \
    import_formula, 1, 1, FLOATS, names, .formula = (text), .defaults = {__VA_ARGS__}
#define MOVE(import, least, most, names) \
    import, least, most, ANY_TYPE, names, .keeps_halves = true, .takes_empty = true
#define REDUCTION(operation, types) \
    import_reduce, 1, 2, types, "axes keepdims noop_with_empty_axes", \
    .detail = RVX_REDUCE_##operation, .known_inputs = SECOND

#define WINDOWS     "auto_pad=NOTSET|SAME_UPPER|SAME_LOWER|VALID dilations kernel_shape pads strides"
#define QUANTISING  "axis block_size output_dtype"
#define BLOCKS      "blocksize mode=DCR|CRD"
#define STASH       "stash_type=1"

enum {
    FIRST = 1 << 0,
    SECOND = 1 << 1,
    THIRD = 1 << 2,
    FOURTH = 1 << 3,
    FIFTH = 1 << 4,
};

static const struct onnx_operator operators[] = {
    {"Abs",             UNARY(NUMBERS, "abs(v)")},
    {"Ceil",            UNARY(FLOATS, "ceil(v)")},
    {"Cos",             UNARY(FLOATS, "cos(v)")},
    {"Erf",             UNARY(FLOATS, "_erf(v)")},
    {"Exp",             UNARY(FLOATS, "exp(v)")},
    {"Floor",           UNARY(FLOATS, "floor(v)")},
    {"HardSwish",       UNARY(FLOATS, "v * _between(v * (1 / 6) + 0.5, 0, 1)")},
    {"IsNaN",           UNARY(FLOATS, "v != v"), .detail = VX_TYPE_BOOL},
    {"Log",             UNARY(FLOATS, "log(v)")},
    {"Mish",            UNARY(FLOATS, "v * tanh(_softplus(v))")},
    {"Neg",             UNARY(NUMBERS, "-v")},
    {"Not",             UNARY(TRUTHS, "!v")},
    {"Reciprocal",      UNARY(FLOATS, "1 / v")},
    {"Relu",            UNARY(NUMBERS, "v < 0 ? 0 : v")},
    {"Round",           UNARY(FLOATS, "round(v)")},
    {"Sigmoid",         UNARY(FLOATS, "_sigmoid(v)")},
    {"Sign",            UNARY(NUMBERS, "v > 0 ? 1 : v < 0 ? -1 : v")},
    {"Sin",             UNARY(FLOATS, "sin(v)")},
    {"Softplus",        UNARY(FLOATS, "_softplus(v)")},
    {"Softsign",        UNARY(FLOATS, "v / (1 + abs(v))")},
    {"Sqrt",            UNARY(FLOATS, "sqrt(v)")},
    {"Tanh",            UNARY(FLOATS, "tanh(v)")},

    {"Celu",            ACTIVATION("alpha", "v, a: v < 0 ? a * (exp(v / a) - 1) : v", 1)},
    {"Elu",             ACTIVATION("alpha", "v, a: v < 0 ? a * (exp(v) - 1) : v", 1)},
    {"HardSigmoid",     ACTIVATION("alpha beta", "v, a, b: _between(a * v + b, 0, 1)", 0.2F, 0.5F)},
    {"LeakyRelu",       ACTIVATION("alpha", "v, a: v < 0 ? a * v : v", 0.01F)},
    {"Selu",            ACTIVATION("alpha gamma", "v, a, g: g * (v > 0 ? v : a * (exp(v) - 1))",
                                   0x1.ac5afap+0F, 0x1.0cfabep+0F), .oldest_opset = 6},
    {"Swish",           ACTIVATION("alpha", "v, a: v * _sigmoid(a * v)", 1)},
    {"ThresholdedRelu", ACTIVATION("alpha", "v, a: v > a ? v : 0", 1)},

    {"Add",             BINARY(NUMBERS, "a + b")},
    {"And",             BINARY(TRUTHS, "a && b")},
    {"Div",             BINARY(NUMBERS, "_if(_is_float(a), a / b, _cut_quotient(a, b))")},
    {"Mul",             BINARY(NUMBERS, "a * b")},
    {"Or",              BINARY(TRUTHS, "a || b")},
    {"PRelu",           BINARY(NUMBERS, "a < 0 ? a * b : a"), .oldest_opset = 7},
    {"Sub",             BINARY(NUMBERS, "a - b")},
    {"Xor",             BINARY(TRUTHS, "a != b")},
    {"Equal",           COMPARISON(ANY_TYPE, "a == b")},
    {"Greater",         COMPARISON(NUMBERS, "a > b")},
    {"GreaterOrEqual",  COMPARISON(NUMBERS, "a >= b")},
    {"Less",            COMPARISON(NUMBERS, "a < b")},
    {"LessOrEqual",     COMPARISON(NUMBERS, "a <= b")},
    {"Max",             SERIES("max(a, b)")},
    {"Min",             SERIES("min(a, b)")},
    {"Sum",             SERIES("a + b")},

    {"Cast",            MOVE(import_cast, 1, 1, "to saturate round_mode")},
    {"CastLike",        MOVE(import_cast_like, 2, 2, "saturate round_mode"), .unread_inputs = SECOND},
    {"Clip",            import_clip, 1, 3, NUMBERS, .attributes = "min max"},
    {"Gelu",            import_gelu, 1, 1, FLOATS, .attributes = "approximate=none|tanh"},
    {"IsInf",           import_is_inf, 1, 1, FLOATS, .attributes = "detect_negative detect_positive"},
    {"Mean",            import_mean, 1, ANY_INPUTS, FLOATS, .formula = "a, b: a + b"},
    {"Mod",             import_mod, 2, 2, NUMBERS, .attributes = "fmod=0|1"},
    {"Pow",             import_pow, 2, 2, .types = NUMBERS},
    {"Where",           import_where, 3, 3, TRUTHS, .keeps_halves = true, .takes_empty = true},

    {"Concat",          MOVE(import_concat, 1, ANY_INPUTS, "axis"), .oldest_opset = 4},
    {"ConstantOfShape", MOVE(import_constant_of_shape, 1, 1, "value"), .known_inputs = FIRST},
    {"DepthToSpace",    MOVE(import_depth_to_space, 1, 1, BLOCKS)},
    {"Dropout",         MOVE(import_dropout, 1, 3, "ratio seed"), .known_inputs = SECOND | THIRD,
                        .oldest_opset = 7},
    {"Expand",          MOVE(import_expand, 2, 2, NULL), .known_inputs = SECOND},
    {"Flatten",         MOVE(import_flatten, 1, 1, "axis")},
    {"Gather",          MOVE(import_gather, 2, 2, "axis")},
    {"GatherElements",  MOVE(import_gather_elements, 2, 2, "axis")},
    {"Identity",        MOVE(import_identity, 1, 1, NULL)},
    {"Pad",             MOVE(import_pad, 1, 4, "mode=constant|reflect|edge|wrap pads value"),
                        .known_inputs = SECOND | FOURTH},
    {"Range",           import_range, 3, 3, NUMBERS, STASH, .known_inputs = FIRST | SECOND | THIRD},
    {"Reshape",         MOVE(import_reshape, 2, 2, "allowzero"), .known_inputs = SECOND},
    {"Shape",           MOVE(import_shape, 1, 1, "start end"), .unread_inputs = FIRST},
    {"Size",            MOVE(import_size, 1, 1, NULL), .unread_inputs = FIRST},
    {"Slice",           MOVE(import_slice, 1, 5, "starts ends axes"),
                        .known_inputs = SECOND | THIRD | FOURTH | FIFTH},
    {"SpaceToDepth",    MOVE(import_space_to_depth, 1, 1, BLOCKS)},
    {"Split",           MOVE(import_split, 1, 2, "axis split num_outputs"), .known_inputs = SECOND},
    {"Squeeze",         MOVE(import_squeeze, 1, 2, "axes"), .known_inputs = SECOND},
    {"Tile",            MOVE(import_tile, 2, 2, NULL), .known_inputs = SECOND},
    {"Transpose",       MOVE(import_transpose, 1, 1, "perm")},
    {"Unsqueeze",       MOVE(import_unsqueeze, 1, 2, "axes"), .known_inputs = SECOND},

    {"AveragePool",     import_average_pool, 1, 1, FLOATS,
                        .attributes = WINDOWS " ceil_mode count_include_pad"},
    {"Conv",            import_conv, 2, 3, FLOATS, .attributes = WINDOWS " group"},
    {"ConvTranspose",   import_conv_transpose, 2, 3, FLOATS,
                        .attributes = WINDOWS " group output_padding output_shape"},
    {"Gemm",            import_gemm, 2, 3, NUMBERS, .attributes = "alpha beta transA transB"},
    {"LRN",             import_lrn, 1, 1, FLOATS, .attributes = "alpha beta bias size"},
    {"MatMul",          import_matmul, 2, 2, .types = NUMBERS},
    {"MaxPool",         import_max_pool, 1, 1, NUMBERS,
                        .attributes = WINDOWS " ceil_mode storage_order=0|1"},

    {"ConvInteger",           import_conv_integer, 2, 4, INTEGERS, .attributes = WINDOWS " group"},
    {"DequantizeLinear",      import_dequantize, 2, 3, INTEGERS, QUANTISING, .keeps_halves = true},
    {"DynamicQuantizeLinear", import_dynamic_quantize, 1, 1, .types = FLOATS},
    {"MatMulInteger",         import_matmul_integer, 2, 4, .types = INTEGERS},
    {"QLinearConv",           import_qlinear_conv, 8, 9, INTEGERS, .attributes = WINDOWS " group"},
    {"QLinearMatMul",         import_qlinear_matmul, 8, 8, .types = INTEGERS},
    {"QuantizeLinear",        import_quantize, 2, 3, NUMBERS,
                              .attributes = QUANTISING " saturate precision=0|1"},

    {"ArgMax",            import_arg_extreme, 1, 1, NUMBERS, "axis keepdims select_last_index",
                          .detail = RVX_REDUCE_ARG_MAX},
    {"ArgMin",            import_arg_extreme, 1, 1, NUMBERS, "axis keepdims select_last_index",
                          .detail = RVX_REDUCE_ARG_MIN},
    {"CumSum",            import_cumsum, 2, 2, NUMBERS, "exclusive reverse", .known_inputs = SECOND},
    {"GlobalAveragePool", import_global_pool, 1, 1, FLOATS, .detail = RVX_REDUCE_MEAN},
    {"GlobalMaxPool",     import_global_pool, 1, 1, FLOATS, .detail = RVX_REDUCE_MAX},
    {"LogSoftmax",        import_softmax, 1, 1, FLOATS, "axis", .detail = STEP_LOG_SOFTMAX},
    {"ReduceL2",          REDUCTION(SUM_SQUARE, NUMBERS), .formula = "v: sqrt(v)"},
    {"ReduceLogSum",      REDUCTION(SUM, FLOATS), .formula = "v: log(v)"},
    {"ReduceMax",         REDUCTION(MAX, ANY_TYPE)},
    {"ReduceMean",        REDUCTION(MEAN, NUMBERS)},
    {"ReduceMin",         REDUCTION(MIN, ANY_TYPE)},
    {"ReduceProd",        REDUCTION(PROD, NUMBERS)},
    {"ReduceSum",         REDUCTION(SUM, NUMBERS)},
    {"ReduceSumSquare",   REDUCTION(SUM_SQUARE, NUMBERS)},
    {"Softmax",           import_softmax, 1, 1, FLOATS, "axis", .detail = STEP_SOFTMAX},
    {"TopK",              import_topk, 1, 2, NUMBERS, "axis k largest sorted", .known_inputs = SECOND},

    {"BatchNormalization",    import_batch_normalization, 5, 5, FLOATS,
                              "epsilon momentum spatial=1 training_mode=0|1", .oldest_opset = 7},
    {"GroupNormalization",    import_group_normalization, 3, 3, FLOATS,
                              .attributes = "epsilon num_groups " STASH},
    {"InstanceNormalization", import_instance_normalization, 3, 3, FLOATS, .attributes = "epsilon"},
    {"LayerNormalization",    import_layer_normalization, 2, 3, FLOATS,
                              .attributes = "axis epsilon " STASH},

    {"GridSample", import_grid_sample, 2, 2, ANY_TYPE,
                   .attributes = "align_corners mode=linear|nearest|cubic|bilinear|bicubic "
                                 "padding_mode=zeros|border|reflection"},
    {"Resize",     import_resize, 1, 4, ANY_TYPE,
                   "antialias axes cubic_coeff_a exclude_outside extrapolation_value "
                   "coordinate_transformation_mode=half_pixel|half_pixel_symmetric|"
                   "pytorch_half_pixel|align_corners|asymmetric|tf_half_pixel_for_nn|"
                   "tf_crop_and_resize keep_aspect_ratio_policy=stretch|not_larger|not_smaller "
                   "mode=nearest|linear|cubic "
                   "nearest_mode=round_prefer_floor|round_prefer_ceil|floor|ceil",
                   .known_inputs = SECOND | THIRD | FOURTH},
    {"Upsample",   import_resize, 1, 2, ANY_TYPE, "mode=nearest|linear scales",
                   .known_inputs = SECOND, .oldest_opset = 7},
};
// clang-format on

const struct onnx_operator *find_operator(const char *name)
{
    for (const struct onnx_operator *op = operators; op < operators + ARRAY_COUNT(operators);
         op++) {
        if (strcmp(op->name, name) == 0)
            return op;
    }
    return NULL;
}
