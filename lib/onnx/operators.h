/* The operators that can be imported. operators.c is the table, and operators/ has their work. */
#pragma once

#include <limits.h>

#include "onnx/importer.h"

enum {
    ANY_INPUTS = INT_MAX
};

enum type_kinds {
    FLOATS = 1 << 0,
    INTEGERS = 1 << 1,
    TRUTHS = 1 << 2,
    NUMBERS = FLOATS | INTEGERS,
    ANY_TYPE = NUMBERS | TRUTHS,
};

/* Gives the node's first output, and sets any others. */
typedef tensor_id import_operator(struct importer *im);

/* One row serves all versions, which differ only in their attributes, inputs and types. */
struct onnx_operator {
    const char *name;
    import_operator *import;
    int least_inputs, most_inputs;
    enum type_kinds types;  /* of its first input */
    const char *attributes; /* all that it knows: "axis mode=nearest|linear" */

    /* For its import. An element-wise formula takes the inputs, and then the attributes. */
    const char *formula;
    float defaults[2];
    vx_enum detail;

    unsigned known_inputs;  /* a bit for each that decides a shape */
    unsigned unread_inputs; /* and for each of which only the shape or the type counts */
    int oldest_opset;       /* before which it meant something else */
    bool keeps_halves;      /* it is given FLOAT16 as it is */
    bool takes_empty;       /* tensors with no elements */
};

const struct onnx_operator *find_operator(const char *name);

/* elementwise.c */
import_operator import_formula, import_series, import_mean, import_mod, import_pow, import_clip,
    import_gelu, import_where, import_cast, import_cast_like, import_is_inf;

/* shapes.c */
import_operator import_identity, import_dropout, import_shape, import_size, import_reshape,
    import_flatten, import_squeeze, import_unsqueeze, import_transpose, import_expand,
    import_depth_to_space, import_space_to_depth, import_constant_of_shape, import_range;

/* pieces.c */
import_operator import_slice, import_split, import_concat, import_gather, import_gather_elements,
    import_tile, import_pad;

/* products.c, convolution.c and pooling.c */
import_operator import_matmul, import_gemm, import_conv, import_conv_transpose, import_max_pool,
    import_average_pool, import_lrn;

/* quantised.c */
import_operator import_quantize, import_dequantize, import_dynamic_quantize, import_conv_integer,
    import_matmul_integer, import_qlinear_conv, import_qlinear_matmul;

/* reductions.c and normalisation.c */
import_operator import_reduce, import_global_pool, import_arg_extreme, import_topk, import_cumsum,
    import_softmax, import_batch_normalization, import_layer_normalization,
    import_instance_normalization, import_group_normalization;

/* resize.c and grid_sample.c */
import_operator import_resize, import_grid_sample;
