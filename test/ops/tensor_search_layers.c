/* Top-k, and AMD's argmax, top-k and minimum layers. */
#include <VX/vx_ext_runvx.h>
#include <string.h>
#include <sys/param.h>

#include "ops/fibre.h"

#define TIES(...) TENSOR_IN(F32, .fill = fill_with_ties, .dims = {__VA_ARGS__})

/* Selection, one element at a time. `values` may be NULL. */
static void select_best(const struct value *input, int axis, bool wants_greatest,
                        struct value *values, struct value *indices)
{
    int count = element_count(indices) / fibre_count(input, axis);
    struct value picks = *input;
    picks.dims[axis] = count;
    bool *is_taken = scratch_alloc(extent(input, axis));
    for (int i = 0; i < fibre_count(input, axis); i++) {
        struct fibre from = fibre_at(input, axis, i), to = fibre_at(&picks, axis, i);
        memset(is_taken, 0, from.length);
        for (int k = 0; k < count; k++) {
            int best = fibre_best(from, wants_greatest, is_taken);
            is_taken[best] = true;
            set_element(indices, fibre_place(to, k), best);
            if (values)
                set_element(values, fibre_place(to, k), fibre_element(from, best));
        }
    }
}

static void argmax(struct call *call)
{
    struct value *input = call->args[0], *output = call->args[1];
    int axis = tensor_rank(input) == 2 ? 0 : 2;
    if (output->type == VX_TYPE_TENSOR) {
        select_best(input, axis, true, NULL, output);
        return;
    }
    for (int i = 0; i < fibre_count(input, axis); i++)
        set_pixel(output, i % output->width, i / output->width,
                  fibre_best(fibre_at(input, axis, i), true, NULL));
}

static const struct op_case argmax_cases[] = {
    {.args = {TIES(37, 5, 21, 2), IMAGE_OUT(U8, .width = 37, .height = 10)}, ONE_SIZE},
    {.args = {TIES(13, 3, 300), IMAGE_OUT(U16, .width = 13, .height = 3)}, ONE_SIZE},
    {.args = {TENSOR_IN(F32, .dims = {64, 2, 256}), IMAGE_OUT(U8, .width = 64, .height = 2)},
     ONE_SIZE},
    {.args = {TIES(10, 7), IMAGE_OUT(U8, .width = 1, .height = 7)}, ONE_SIZE},
    {.args = {TIES(9, 4, 21, 3), TENSOR_OUT(VX_TYPE_UINT8, .dims = {9, 4, 2, 3})}, ONE_SIZE},
    {.args = {TIES(5, 1, 1), TENSOR_OUT(VX_TYPE_INT16, .dims = {5, 1, 1})}, ONE_SIZE},
    {.args = {TIES(1000, 6), TENSOR_OUT(VX_TYPE_INT64, .dims = {1, 6})}, ONE_SIZE},
    {.args = {TENSOR_IN(VX_TYPE_FLOAT16, .has_specials = true, .dims = {130, 6}),
              TENSOR_OUT(VX_TYPE_UINT16, .dims = {1, 1, 2, 6})},
     ONE_SIZE},
};

OPERATION(argmax_layer, argmax_cases, .kernel = RVX_KERNEL_ARGMAX_LAYER, .reference = argmax)

static void topk(struct call *call)
{
    select_best(call->args[0], dimension_of(call->args[0], integer_arg(call, 2)),
                integer_arg(call, 3), call->args[5], call->args[6]);
}

static void shape_topk(struct call *call)
{
    const struct value *input = call->args[0];
    struct value *k = call->args[1];
    int dimension = dimension_of(input, integer_arg(call, 2));
    double *count = scratch_alloc(sizeof *count);
    *count = MIN(k->high, extent(input, dimension));
    k->values = count;
    for (int i = 5; i <= 6; i++) {
        copy_dims(call->args[i], input);
        call->args[i]->dims[dimension] = (int)*count;
    }
}

#define AT_MOST(k, axis, largest) \
    TENSOR_IN(VX_TYPE_INT64, .dims = {1}, .high = (k)), INT(axis), INT(largest), INT(1)
#define RESULTS(type) TENSOR_OUT(type), TENSOR_OUT(VX_TYPE_INT64)

static const struct op_case topk_cases[] = {
    {.args = {TIES(0), AT_MOST(5, -1, 1), RESULTS(F32)}},
    {.args = {TENSOR_IN(VX_TYPE_INT8), AT_MOST(70, 0, 0), RESULTS(VX_TYPE_INT8)}},
    {.args = {TIES(0), AT_MOST(1, -1, 0), RESULTS(F32)}},
    {.args = {TENSOR_IN(F32, .has_specials = true, .dims = {3, 333, 2}), AT_MOST(333, 1, 0),
              RESULTS(F32)},
     ONE_SIZE},
    {.args = {TENSOR_IN(VX_TYPE_UINT32, .dims = {1100, 2}), AT_MOST(150, 1, 1),
              TENSOR_OUT(VX_TYPE_UINT32), TENSOR_OUT(VX_TYPE_INT32)},
     ONE_SIZE},
};

OPERATION(topk_layer, topk_cases, .kernel = RVX_KERNEL_TOPK_LAYER, .reference = topk,
          .shape = shape_topk)

static void greatest(struct call *call)
{
    int axis = call->args[2] ? (int)integer_arg(call, 2) : 0;
    select_best(call->args[0], axis, true, call->args[3], call->args[4]);
}

#define GREATEST(...) \
    TENSOR_OUT(F32, .dims = {__VA_ARGS__}), TENSOR_OUT(VX_TYPE_INT32, .dims = {__VA_ARGS__})

static const struct op_case greatest_cases[] = {
    {.args = {TIES(100, 3), INT(5), ABSENT, GREATEST(5, 3)}, ONE_SIZE, BRIEF},
    {.args = {TIES(4, 3, 50), INT(7), INT(2), GREATEST(4, 3, 7)}, ONE_SIZE, BRIEF},
};

OPERATION(topk, greatest_cases, .kernel = RVX_KERNEL_TOPK, .reference = greatest)

/* The array's `range` has a bit for each dimension to reduce; with all four, it holds AMD's 4. */
static void list_axes(struct value *array, struct call *call)
{
    int32_t *axes = array->data;
    array->count = 0;
    for (int d = 0; d < 4; d++)
        if (array->range >> d & 1)
            axes[array->count++] = call->frame == 0 ? 3 - d : -1 - d;
    if (array->count == 4)
        axes[0] = 4, array->count = call->frame;
}

static void reduce_min(struct call *call)
{
    struct value *input = call->args[0], *output = call->args[3], kept = *input;
    for (int d = 0; d < 4; d++)
        kept.dims[d] = call->args[1]->range >> d & 1 ? 1 : input->dims[d];
    for (int i = 0; i < element_count(output); i++)
        set_element(output, i, INFINITY);
    for (int i = 0; i < element_count(input); i++) {
        struct indices position = position_of(input, i);
        for (int d = 0; d < 4; d++)
            position.at[d] %= kept.dims[d];
        int to = index_of(&kept, position);
        if (beats(element(input, i), element(output, to), false))
            set_element(output, to, element(input, i));
    }
}

#define MINIMUM(bits, keeps, ...)                                                            \
    {                                                                                        \
        .args = {TIES(19, 6, 5, 3),                                                          \
                 ARRAY_IN(VX_TYPE_INT32, 4, .range = (bits), .fill = list_axes), INT(keeps), \
                 TENSOR_OUT(F32, .dims = {__VA_ARGS__})},                                    \
        ONE_SIZE                                                                             \
    }

static const struct op_case reduce_min_cases[] = {
    MINIMUM(0x1, 1, 1, 6, 5, 3), MINIMUM(0x8, 0, 19, 6, 5),    MINIMUM(0x6, 1, 19, 1, 1, 3),
    MINIMUM(0x5, 0, 6, 3),       MINIMUM(0xa, 0, 19, 5, 1, 1), MINIMUM(0xd, 1, 1, 6, 1, 1),
    MINIMUM(0xf, 0, 1),
};

OPERATION(reduce_min_layer, reduce_min_cases, .kernel = RVX_KERNEL_REDUCE_MIN_LAYER,
          .reference = reduce_min)
