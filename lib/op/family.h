/* The headings under which `runvx kernels` lists operations, in this order. */
#pragma once

enum op_family {
    OP_GEOMETRY = 1,
    OP_COLOUR,
    OP_FILTERS,
    OP_MASKS,
    OP_MORPHOLOGY,
    OP_EDGES,
    OP_FEATURES,
    OP_STATISTICS,
    OP_PIXEL_ARITHMETIC,
    OP_PYRAMIDS,
    OP_CONTROL,
    OP_TENSOR_ARITHMETIC,
    OP_TENSOR_SHAPES,
    OP_TENSOR_REDUCTIONS,
    OP_NETWORK_LAYERS,
    OP_AROUND_NETWORKS,
};

/* NULL for 0, the family of an operation that is not listed. */
const char *op_family_title(enum op_family family);
