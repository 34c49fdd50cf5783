/* Operations that only move elements: most are AMD's layers. */
#include <VX/vx_ext_runvx.h>
#include <string.h>

#include "harness/operation.h"

#define FLOATS_IN  TENSOR_IN(VX_TYPE_FLOAT32)
#define FLOATS_OUT TENSOR_OUT(VX_TYPE_FLOAT32)
#define BYTES_IN   TENSOR_IN(VX_TYPE_UINT8)
#define BYTES_OUT  TENSOR_OUT(VX_TYPE_UINT8)
#define VALUES(...)            \
    .values = (const double[]) \
    {                          \
        __VA_ARGS__            \
    }
#define ONLY_AS_GIVEN ONE_SIZE, .shape = keep_shapes

static void keep_shapes(struct call *call)
{
    (void)call;
}

/* Concat and slice */

static int joined_dimension(const struct call *call)
{
    int dimension = 0;
    while (extent(call->args[0], dimension) == extent(call->args[1], dimension))
        dimension++;
    return dimension;
}

static void join_or_split(struct call *call)
{
    struct value *whole = call->args[0];
    int dimension = joined_dimension(call), start = 0;
    for (int arg = 1; arg <= 8; arg++) {
        struct value *piece = call->args[arg];
        for (int i = 0; piece && i < element_count(piece); i++) {
            struct indices position = position_of(piece, i);
            position.at[dimension] += start;
            if (call->operation->kernel == RVX_KERNEL_CONCAT_LAYER)
                set_element(whole, index_of(whole, position), element(piece, i));
            else
                set_element(piece, i, element_at(whole, position));
        }
        start += piece ? extent(piece, dimension) : 0;
    }
}

static void cut_into_pieces(struct call *call)
{
    struct value *whole = call->args[0];
    int rank = tensor_rank(whole);
    int dimension = !whole->is_output ? (int)rng_int(call->rng, 0, rank - 1)
                    : call->args[9]   ? dimension_of(whole, integer_arg(call, 9))
                                      : dimension_of(whole, rank > 1);
    whole->dims[dimension] = 0;
    for (int arg = 1; arg <= 8; arg++)
        if (call->args[arg])
            whole->dims[dimension] += call->args[arg]->dims[dimension] += arg % 3;
}

#define EIGHT(...)                                                                             \
    __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, \
        __VA_ARGS__

static const struct op_case concat_cases[] = {
    {.args = {FLOATS_OUT, FLOATS_IN, FLOATS_IN}},
    {.args = {BYTES_OUT, EIGHT(BYTES_IN), INT(-1)}},
    {.args = {BYTES_OUT, BYTES_IN, BYTES_IN, ABSENT, BYTES_IN, [9] = INT(0)}},
};

static const struct op_case slice_cases[] = {
    {.args = {FLOATS_IN, FLOATS_OUT, FLOATS_OUT}},
    {.args = {BYTES_IN, EIGHT(BYTES_OUT)}},
};

OPERATION(concat_layer, concat_cases, .kernel = RVX_KERNEL_CONCAT_LAYER, .reference = join_or_split,
          .shape = cut_into_pieces)
OPERATION(slice_layer, slice_cases, .kernel = RVX_KERNEL_SLICE_LAYER, .reference = join_or_split,
          .shape = cut_into_pieces)

/* Crop */

static double crop(const struct call *call, int index)
{
    struct indices position = position_of(call->args[2], index);
    for (int axis = (int)integer_arg(call, 3); axis < 4; axis++)
        position.at[3 - axis] += (int)integer_arg(call, 4 + axis);
    return element_at(call->args[0], position);
}

#define CROP(axis, ...)                                        \
    .args = {TENSOR_IN(VX_TYPE_INT16, .dims = {40, 9, 5, 3}),  \
             TENSOR_IN(VX_TYPE_UINT8, .dims = {33, 4, 2, 2}),  \
             TENSOR_OUT(VX_TYPE_INT16, .dims = {__VA_ARGS__}), \
             INT(axis),                                        \
             INT(1),                                           \
             INT(2),                                           \
             INT(5),                                           \
             FIXED(VX_TYPE_UINT32, 3)},                        \
    ONLY_AS_GIVEN

static const struct op_case crop_cases[] = {
    {CROP(0, 33, 4, 2, 2)},
    {CROP(2, 33, 4, 5, 3)},
    {.args = {TENSOR_IN(VX_TYPE_INT16, .dims = {13, 7, 3, 2}),
              TENSOR_IN(VX_TYPE_UINT8, .dims = {11, 5, 2, 1}),
              TENSOR_OUT(VX_TYPE_INT16, .dims = {11, 5, 2, 1}), INT(0), INT(1), INT(1), INT(2),
              INT(2)},
     ONLY_AS_GIVEN},
};

OPERATION(crop_layer, crop_cases, .kernel = RVX_KERNEL_CROP_LAYER, .element = crop)

/* Permute and reshape */

static double permute(const struct call *call, int index)
{
    const struct value *input = call->args[0];
    const int32_t *order = call->args[1]->data;
    struct indices to = position_of(call->args[2], index), from = {0};
    for (int axis = 0; axis < tensor_rank(input); axis++)
        from.at[dimension_of(input, order[axis])] = to.at[dimension_of(input, axis)];
    return element_at(input, from);
}

static void channels_last(struct value *order, struct call *call)
{
    (void)call;
    static const int32_t axes[] = {0, 2, 3, 1};
    memcpy(order->data, axes, sizeof axes);
    order->count = ARRAY_COUNT(axes);
}

static const struct op_case permute_cases[] = {
    {.args = {TENSOR_IN(VX_TYPE_FLOAT32, .dims = {70, 9, 3, 2}),
              ARRAY_IN(VX_TYPE_INT32, 4, .fill = channels_last),
              TENSOR_OUT(VX_TYPE_FLOAT32, .dims = {3, 70, 9, 2})},
     ONLY_AS_GIVEN},
    {.args = {TENSOR_IN(VX_TYPE_FLOAT32, .dims = {19, 5, 3, 2}),
              ARRAY_IN(VX_TYPE_INT32, 4, .fill = channels_last),
              TENSOR_OUT(VX_TYPE_FLOAT32, .dims = {3, 19, 5, 2})},
     ONLY_AS_GIVEN},
};

static double reshape(const struct call *call, int index)
{
    return element(call->args[0], index);
}

static void reverse_shape(struct call *call)
{
    for (int d = 0; d < tensor_rank(call->args[0]); d++)
        call->args[1]->dims[d] = call->args[0]->dims[dimension_of(call->args[0], d)];
}

static const struct op_case reshape_cases[] = {
    {.args = {TENSOR_IN(VX_TYPE_INT64), TENSOR_OUT(VX_TYPE_INT64)}, .shape = reverse_shape},
};

OPERATION(permute_layer, permute_cases, .kernel = RVX_KERNEL_PERMUTE_LAYER, .element = permute)
OPERATION(reshape_layer, reshape_cases, .kernel = RVX_KERNEL_RESHAPE_LAYER, .element = reshape)

/* Tile and upsample */

static double tile(const struct call *call, int index)
{
    struct indices position = position_of(call->args[2], index);
    for (int d = 0; d < MAX_DIMS; d++)
        position.at[d] %= extent(call->args[0], d);
    return element_at(call->args[0], position);
}

static void repeat_shape(struct call *call)
{
    struct value *repeats = call->args[1], *output = call->args[2];
    int rank = tensor_rank(output);
    memcpy(repeats->dims, (int[MAX_DIMS]){rank}, sizeof repeats->dims);
    for (int axis = 0; axis < rank; axis++)
        output->dims[dimension_of(output, axis)] *= (int)repeats->values[axis];
}

static const struct op_case tile_cases[] = {
    {.args = {FLOATS_IN, TENSOR_IN(VX_TYPE_INT64, VALUES(2, 3, 1, 2, 2, 3)), FLOATS_OUT}},
    {.args = {BYTES_IN, TENSOR_IN(VX_TYPE_INT32, VALUES(3, 1, 2, 2, 1, 2)), BYTES_OUT}},
};

static double upsample(const struct call *call, int index)
{
    struct indices position = position_of(call->args[1], index);
    for (int d = 0; d < 2; d++)
        position.at[d] = position.at[d] * extent(call->args[0], d) / extent(call->args[1], d);
    return element_at(call->args[0], position);
}

static void enlarge(struct call *call)
{
    call->args[1]->dims[0] *= 2;
    call->args[1]->dims[1] *= 3;
}

static const struct op_case upsample_cases[] = {
    {.args = {TENSOR_IN(VX_TYPE_FLOAT16), TENSOR_OUT(VX_TYPE_FLOAT16)}},
};

OPERATION(tile_layer, tile_cases, .kernel = RVX_KERNEL_TILE_LAYER, .element = tile,
          .shape = repeat_shape)
OPERATION(upsample_nearest_layer, upsample_cases, .kernel = RVX_KERNEL_UPSAMPLE_NEAREST_LAYER,
          .element = upsample, .shape = enlarge)

/* Gather */

static double gather(const struct call *call, int index)
{
    const struct value *input = call->args[0], *indices = call->args[1];
    int dimension = dimension_of(input, integer_arg(call, 3)), added = tensor_rank(indices) - 1;
    struct indices to = position_of(call->args[2], index), from = {0}, which = {0};
    for (int d = 0; d < tensor_rank(input); d++)
        from.at[d] = to.at[d > dimension ? d + added : d];
    for (int d = 0; d <= added; d++)
        which.at[d] = to.at[dimension + d];

    int chosen = (int)element_at(indices, which), length = extent(input, dimension);
    from.at[dimension] = chosen < 0 ? chosen + length : chosen;
    return chosen < -length || chosen >= length ? 0 : element_at(input, from);
}

static void seven_slices(struct call *call)
{
    call->args[2]->dims[dimension_of(call->args[0], integer_arg(call, 3))] = 7;
}

#define INDICES(type, ...) TENSOR_IN(type, .low = -7, .high = 6, .dims = {__VA_ARGS__})

static const struct op_case gather_cases[] = {
    {.args = {FLOATS_IN, INDICES(VX_TYPE_INT64, 7), FLOATS_OUT, INT(0)}},
    {.args = {BYTES_IN, INDICES(VX_TYPE_INT32, 7), BYTES_OUT, INT(-1)}},
    {.args = {TENSOR_IN(VX_TYPE_INT64, .dims = {9, 6, 3}), INDICES(VX_TYPE_INT32, 5, 2),
              TENSOR_OUT(VX_TYPE_INT64, .dims = {9, 5, 2, 3}), INT(1)},
     ONLY_AS_GIVEN},
};

OPERATION(gather_layer, gather_cases, .kernel = RVX_KERNEL_GATHER_LAYER, .element = gather,
          .shape = seven_slices)

/* Our own slice */

static double sliced(const struct call *call, int index)
{
    struct indices position = position_of(call->args[4], index);
    position.at[integer_arg(call, 1)] += (int)integer_arg(call, 2);
    return element_at(call->args[0], position);
}

#define PART(type, axis, start, count, ...)                                              \
    {                                                                                    \
        .args = {TENSOR_IN(type, .dims = {37, 6, 5}), INT(axis), INT(start), INT(count), \
                 TENSOR_OUT(type, .dims = {__VA_ARGS__})},                               \
        ONE_SIZE, BRIEF                                                                  \
    }

static const struct op_case part_cases[] = {
    PART(F32, 0, 4, 33, 33, 6, 5),
    PART(F32, 1, 5, 1, 37, 1, 5),
    PART(VX_TYPE_UINT8, 2, 1, 3, 37, 6, 3),
};

OPERATION(slice, part_cases, .kernel = RVX_KERNEL_SLICE, .element = sliced)
