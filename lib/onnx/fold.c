/* Small steps of constants, such as those that work out a shape. A device gives the same bits. */
#include "base/arith.h"
#include "onnx/importer.h"
#include "op/formula.h"

struct fold {
    const struct network *network;
    const struct step *step;
    const struct network_tensor *output;
    char *elements;
    size_t size; /* of each */
};

static const struct network_tensor *input_at(const struct fold *fold, int index)
{
    const struct network *network = fold->network;
    return &network->tensors.at[network->operands.at[fold->step->first_input + index]];
}

static void put(const struct fold *fold, int64_t index, int64_t value)
{
    memcpy(fold->elements + index * fold->size, &value, fold->size); /* low bytes come first */
}

/* Moves on to the next element of a shape. */
static void advance(int64_t *position, const struct extents *shape)
{
    for (int i = shape->rank - 1; i >= 0 && ++position[i] == shape->at[i]; i--)
        position[i] = 0;
}

static int64_t element_under(const struct network_tensor *tensor, const int64_t *position, int rank)
{
    int64_t index = 0;
    for (int i = 0; i < tensor->shape.rank; i++) {
        int64_t extent = tensor->shape.at[i];
        index = index * extent + (extent > 1 ? position[rank - tensor->shape.rank + i] : 0);
    }
    return tensor_element(tensor, index);
}

static bool fold_map(const struct fold *fold)
{
    const struct extents *shape = &fold->output->shape;
    vx_enum types[MAP_MAX_INPUTS];
    for (int i = 0; i < fold->step->input_count; i++)
        types[i] = formula_type(input_at(fold, i)->type);
    struct host_formula *formula =
        host_formula_open(fold->step->formula, types, fold->step->input_count);

    int64_t position[TENSOR_MAX_DIMS] = {0}, numbers[MAP_MAX_INPUTS];
    for (int64_t index = 0, count = extents_count(shape); formula && index < count; index++) {
        for (int i = 0; i < fold->step->input_count; i++)
            numbers[i] = element_under(input_at(fold, i), position, shape->rank);
        put(fold, index, host_formula_run(formula, numbers));
        advance(position, shape);
    }
    bool is_done = formula != NULL;
    free(formula);
    return is_done;
}

static void fold_view(const struct fold *fold)
{
    const struct network_tensor *input = input_at(fold, 0);
    const struct step_view *view = &fold->step->view;
    const struct extents *shape = &fold->output->shape;
    int64_t first = 0, strides[TENSOR_MAX_DIMS], position[TENSOR_MAX_DIMS] = {0};
    for (int i = 0; i < input->shape.rank; i++)
        first = first * input->shape.at[i] + view->starts[i];
    for (int i = 0; i < shape->rank; i++)
        strides[i] =
            view->steps[i] * extents_product(&input->shape, view->axes[i] + 1, input->shape.rank);

    for (int64_t index = 0, count = extents_count(shape); index < count; index++) {
        int64_t source = first;
        for (int i = 0; i < shape->rank; i++)
            source += position[i] * strides[i];
        put(fold, index, tensor_element(input, source));
        advance(position, shape);
    }
}

/* Appends slices along the axis, from that of number `first` on. */
static char *copy_slices(const struct fold *fold, char *to, const struct network_tensor *input,
                         int64_t outer, int64_t first, int64_t count)
{
    const struct extents *shape = &input->shape;
    int axis = fold->step->axis;
    size_t size = extents_product(shape, axis + 1, shape->rank) * fold->size;
    if (first >= 0 && first < shape->at[axis])
        memcpy(to, (const char *)input->elements + (outer * shape->at[axis] + first) * size,
               count * size);
    return to + count * size;
}

static void fold_slices(const struct fold *fold)
{
    const struct step *step = fold->step;
    const struct network_tensor *first = input_at(fold, 0);
    char *to = fold->elements;
    for (int64_t outer = 0; outer < extents_product(&first->shape, 0, step->axis); outer++) {
        for (int i = 0; step->kind == STEP_CONCAT && i < step->input_count; i++)
            to = copy_slices(fold, to, input_at(fold, i), outer, 0,
                             input_at(fold, i)->shape.at[step->axis]);
        for (int64_t i = 0; step->kind == STEP_GATHER && i < fold->output->shape.at[step->axis];
             i++) {
            int64_t index = tensor_element(input_at(fold, 1), i);
            to = copy_slices(fold, to, first, outer,
                             index < 0 ? index + first->shape.at[step->axis] : index, 1);
        }
    }
}

/* Products saturate. No sum can, since reduce() adds the halves of an INT64 apart. */
static int64_t combine(vx_enum operation, int64_t a, int64_t b)
{
    if (operation == RVX_REDUCE_MIN || operation == RVX_REDUCE_MAX)
        return operation == RVX_REDUCE_MIN ? min_of(a, b) : max_of(a, b);
    __int128 total = operation == RVX_REDUCE_SUM ? (__int128)a + b : (__int128)a * b;
    return total > INT64_MAX ? INT64_MAX : total < -INT64_MAX ? -INT64_MAX : (int64_t)total;
}

static void fold_reduction(const struct fold *fold)
{
    const struct network_tensor *input = input_at(fold, 0);
    int64_t length = input->shape.at[1], inner = input->shape.at[2];
    for (int64_t index = 0; index < extents_count(&fold->output->shape); index++) {
        int64_t first = index / inner * length * inner + index % inner;
        int64_t total = tensor_element(input, first);
        for (int64_t i = 1; i < length; i++)
            total = combine(fold->step->operation, total, tensor_element(input, first + i * inner));
        put(fold, index, total);
    }
}

/* Running sums wrap. */
static void fold_scan(const struct fold *fold)
{
    const struct network_tensor *input = input_at(fold, 0);
    int64_t length = input->shape.at[1], inner = input->shape.at[2];
    for (int64_t chain = 0; chain < input->shape.at[0] * inner; chain++) {
        int64_t index = chain / inner * length * inner + chain % inner;
        uint64_t total = 0;
        for (int64_t i = 0; i < length; i++, index += inner) {
            total += (uint64_t)tensor_element(input, index);
            put(fold, index, (int64_t)total);
        }
    }
}

bool step_is_foldable(const struct network *network, const struct step *step)
{
    const struct network_tensor *first = input_at(&(struct fold){network, .step = step}, 0);
    switch (step->kind) {
    case STEP_MAP:
    case STEP_VIEW:
    case STEP_CONCAT:
    case STEP_GATHER:
        return true;
    case STEP_SCAN:
        return !tensor_is_float(first->type);
    case STEP_REDUCE:
        return !tensor_is_float(first->type) && step->operation != RVX_REDUCE_SUM_SQUARE &&
               extents_count(&first->shape) <= ONNX_MAX_KNOWN_ELEMENTS;
    default:
        return false;
    }
}

bool compute_step(const struct network *network, const struct step *step, void *elements)
{
    const struct network_tensor *output = &network->tensors.at[step->output];
    struct fold fold = {network, step, output, elements,
                        tensor_element_size(stored_type(output->type))};
    if (step->kind == STEP_MAP)
        return fold_map(&fold);
    if (step->kind == STEP_VIEW)
        fold_view(&fold);
    else if (step->kind == STEP_REDUCE)
        fold_reduction(&fold);
    else if (step->kind == STEP_SCAN)
        fold_scan(&fold);
    else
        fold_slices(&fold);
    return true;
}
