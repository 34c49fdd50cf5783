#include "op/family.h"

const char *op_family_title(enum op_family family)
{
    static const char *const titles[] = {
        [OP_GEOMETRY] = "Size and geometry",
        [OP_COLOUR] = "Colour and formats",
        [OP_FILTERS] = "Filters",
        [OP_MASKS] = "Masks",
        [OP_MORPHOLOGY] = "Morphology and shapes",
        [OP_EDGES] = "Edges",
        [OP_FEATURES] = "Features and tracking",
        [OP_STATISTICS] = "Contrast and statistics",
        [OP_PIXEL_ARITHMETIC] = "Pixel arithmetic",
        [OP_PYRAMIDS] = "Pyramids",
        [OP_CONTROL] = "Control flow",
        [OP_TENSOR_ARITHMETIC] = "Tensor arithmetic",
        [OP_TENSOR_SHAPES] = "Tensor shapes",
        [OP_TENSOR_REDUCTIONS] = "Tensor reductions",
        [OP_NETWORK_LAYERS] = "Layers of a network",
        [OP_AROUND_NETWORKS] = "Before and after a network",
    };
    return titles[family];
}
