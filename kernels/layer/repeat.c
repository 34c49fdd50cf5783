/* Outputs that are a multiple of the input: tile repeats it whole, and upsampling each element. */
#include "layer.h"

enum {
    INPUT,
    REPEATS
};

static int output_of(const struct op_call *call)
{
    return op_param_count(call->op) - 1;
}

/* Only the first `count` dimensions may grow. */
static vx_status require_multiple(struct op_call *call, int count)
{
    int output = output_of(call);
    vx_status status = layer_require_declared(call, output);
    if (status != VX_SUCCESS)
        return status;
    const struct tensor_shape *input = op_shape(call, INPUT), *shape = op_shape(call, output);
    for (int i = 0; i < TENSOR_MAX_DIMS; i++) {
        if (i < count ? shape->dims[i] % input->dims[i] != 0 : shape->dims[i] != input->dims[i])
            return op_reject(call, output, VX_ERROR_INVALID_DIMENSION,
                             "is %s, expected %s%zu in dimension %d for the %s input",
                             tensor_shape_text(shape).text, i < count ? "a multiple of " : "",
                             input->dims[i], i, tensor_shape_text(input).text);
    }
    return op_require_elements_of(call, output, INPUT);
}

static vx_status check_upsample(struct op_call *call)
{
    return require_multiple(call, DIM_C);
}

/* A repeat of 0, as before a file has been read, leaves the extent to the output's own shape. */
static vx_status check_tile(struct op_call *call)
{
    struct tensor_shape shape = *op_shape(call, INPUT);
    const struct tensor_shape *list = op_shape(call, REPEATS);
    if (list->dims[0] != shape.rank || tensor_count(list) != (int64_t)shape.rank)
        return op_reject(call, REPEATS, VX_ERROR_INVALID_DIMENSION,
                         "is %s, expected {%zu}: an element for each of the input's dimensions",
                         tensor_shape_text(list).text, shape.rank);

    const void *contents = call->args[REPEATS].contents;
    bool is_wide = op_format(call, REPEATS) == VX_TYPE_INT64;
    for (size_t axis = 0; axis < shape.rank; axis++) {
        int64_t times = !contents ? 0
                        : is_wide ? ((const int64_t *)contents)[axis]
                                  : ((const int32_t *)contents)[axis];
        if (times < 0 || times > INT32_MAX)
            return op_reject(call, REPEATS, VX_ERROR_INVALID_VALUE, "has %lld, expected 1 to %d",
                             (long long)times, INT32_MAX);
        shape.dims[shape.rank - 1 - axis] *= times;
    }
    vx_status status = op_require_shape(call, output_of(call), &shape);
    return status == VX_SUCCESS ? require_multiple(call, (int)shape.rank) : status;
}

/* A copy that is being described, a dimension at a time. */
struct copy {
    struct strided to, from;
    int rank;
};

static void add_dimension(struct copy *copy, int extent, int to_stride, int from_stride)
{
    if (extent > 1 && copy->rank < TENSOR_MAX_DIMS) {
        copy->to.dims[copy->rank] = extent;
        copy->to.strides[copy->rank] = to_stride;
        copy->from.strides[copy->rank] = from_stride;
    }
    copy->rank += extent > 1;
}

/* A dimension that grows becomes two. Does nothing, and says so, if that makes too many. */
static bool repeat_at_once(struct op_call *call, struct strided to, struct strided from)
{
    bool is_tiled = call->op->id == RVX_KERNEL_TILE_LAYER;
    struct copy copy = {to, from, 0};
    for (int i = 0; i < TENSOR_MAX_DIMS; i++)
        copy.to.dims[i] = 1;
    for (int i = 0; i < TENSOR_MAX_DIMS; i++) {
        int times = to.dims[i] / from.dims[i];
        add_dimension(&copy, from.dims[i], to.strides[i] * (is_tiled ? 1 : times), from.strides[i]);
        add_dimension(&copy, times, to.strides[i] * (is_tiled ? from.dims[i] : 1), 0);
    }
    if (copy.rank <= TENSOR_MAX_DIMS)
        op_strided_copy(call, copy.to, copy.from);
    return copy.rank <= TENSOR_MAX_DIMS;
}

/* Packed elements, as three dimensions of which the given one is the middle. */
static struct strided around(struct strided elements, int dimension)
{
    struct tensor_shape shape = {3, {1, 1, 1, 1, 1, 1}};
    for (int i = 0; i < TENSOR_MAX_DIMS; i++)
        shape.dims[(i >= dimension) + (i > dimension)] *= elements.dims[i];
    return strided_reshaped(elements, &shape);
}

/* Dimensions grow one by one, through scratch, until one copy can do the rest. */
static void expand(struct op_call *call)
{
    struct strided to = op_strided(call, output_of(call)), from = op_strided(call, INPUT);
    struct tensor_shape shape = *op_shape(call, INPUT);
    for (int i = 0; !repeat_at_once(call, to, from); i++) {
        while (i < TENSOR_MAX_DIMS - 1 && to.dims[i] == from.dims[i])
            i++;
        shape.dims[i] = to.dims[i];
        struct strided grown = op_strided_scratch(call, from.type, &shape);
        repeat_at_once(call, around(grown, i), around(strided_packed(call, from), i));
        from = grown;
    }
}

const struct op op_tile_layer = {
    .id = RVX_KERNEL_TILE_LAYER,
    .name = AMD_LAYER("tile_layer"),
    .arithmetic =
        "Copies of the whole input, bit for bit: repeats[i] of them along axis i, where "
        "axis 0 is the slowest dimension. A repeat of 0 means as many as the output holds.",
    .params = {{TENSOR_IN("input", TENSOR_TYPES)},
               {TENSOR_IN("repeats", VX_TYPE_INT64, VX_TYPE_INT32), .is_baked = true},
               {TENSOR_OUT("output", TENSOR_TYPES)}},
    .is_same_when_flushed = true,
    .check = check_tile,
    .expand = expand,
};

const struct op op_upsample_nearest_layer = {
    .id = RVX_KERNEL_UPSAMPLE_NEAREST_LAYER,
    .name = AMD_LAYER("upsample_nearest_layer"),
    .arithmetic = "Each element, bit for bit, repeated along dimensions 0 and 1, in which the "
                  "output is any whole multiple of the input.",
    .params = {{TENSOR_IN("input", TENSOR_TYPES)}, {TENSOR_OUT("output", TENSOR_TYPES)}},
    .is_same_when_flushed = true,
    .check = check_upsample,
    .expand = expand,
};
