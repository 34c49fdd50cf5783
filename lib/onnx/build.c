/* Adding tensors and steps to a network, within its limits. */
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/arith.h"
#include "onnx/operators.h"

enum {
    MAX_TENSORS = 1 << 19,
    MAX_HELD_BYTES = 1 << 29,
    MAX_FOLDED_TABLE = 4096, /* elements, of a constant that is more than a list */
};

tensor_id refuse(struct importer *im, const char *format, ...)
{
    struct text cause = {0};
    va_list args;
    va_start(args, format);
    text_vprintf(&cause, format, args);
    va_end(args);
    if (!im->is_refused && im->node)
        gaps_add(&im->gaps, im->node->name, "%s: %s", im->node->op->name, text_string(&cause));
    else if (!im->is_refused)
        gaps_add(&im->gaps, NULL, "%s", text_string(&cause));
    text_free(&cause);
    im->is_refused = true;
    return 0;
}

tensor_id run_out_of_memory(struct importer *im)
{
    im->is_out_of_memory = im->is_refused = true;
    return 0;
}

int64_t extents_product(const struct extents *shape, int first, int end)
{
    int64_t product = 1;
    for (int i = first; i < end; i++)
        product *= shape->at[i];
    return product;
}

struct shape_text extents_text(struct extents shape)
{
    struct shape_text out = {"["};
    size_t length = 1;
    for (int i = 0; i < shape.rank; i++)
        length += snprintf(out.text + length, sizeof out.text - length, "%s%" PRId64, i ? "," : "",
                           shape.at[i]);
    (void)snprintf(out.text + length, sizeof out.text - length, "]");
    return out;
}

tensor_id add_tensor(struct importer *im, struct network_tensor tensor)
{
    if (im->is_refused)
        return 0;
    if (!extents_fit(&tensor.shape, tensor.type))
        return refuse(im, "it needs a tensor of %s, and one has at most %d bytes",
                      extents_text(tensor.shape).text, RVX_MAX_DATA_BYTES);
    if (im->network->tensors.count == MAX_TENSORS)
        return refuse(im, "the model needs more than %d tensors", MAX_TENSORS);
    tensor.layer = tensor.is_constant || !im->node ? -1 : im->network->layers.count;
    if (!VEC_PUSH(im->origins, (struct origin){0}) || !VEC_PUSH(im->network->tensors, tensor))
        return run_out_of_memory(im);
    return im->network->tensors.count - 1;
}

static void *give_elements(struct importer *im, tensor_id id)
{
    int64_t size = count_of(im, id) * tensor_element_size(stored_type(type_of(im, id)));
    if (im->held_bytes + size > MAX_HELD_BYTES)
        refuse(im, "the model's tables and ranges take more than %d bytes", MAX_HELD_BYTES);
    void *elements = im->is_refused ? NULL : calloc(1, size + 1);
    if (!im->is_refused && (!elements || !VEC_PUSH(im->imported->blocks, elements))) {
        free(elements);
        run_out_of_memory(im);
    }
    if (im->is_refused)
        return NULL;
    im->held_bytes += size;
    tensor_at(im, id)->elements = elements;
    return elements;
}

void *new_constant(struct importer *im, vx_enum type, struct extents shape, tensor_id *out)
{
    *out = add_tensor(im, (struct network_tensor){type, shape, .is_constant = true});
    return *out ? give_elements(im, *out) : NULL;
}

tensor_id real(struct importer *im, float number)
{
    tensor_id id;
    float *element = new_constant(im, VX_TYPE_FLOAT32, (struct extents){0}, &id);
    if (element)
        *element = number;
    return id;
}

tensor_id integer(struct importer *im, vx_enum type, int64_t number)
{
    tensor_id id;
    void *element = new_constant(im, type, (struct extents){0}, &id);
    if (element) /* its low bytes come first */
        memcpy(element, &number, tensor_element_size(stored_type(type)));
    return id;
}

tensor_id progression(struct importer *im, int64_t first, int64_t step, int64_t count)
{
    tensor_id id;
    int32_t *numbers = new_constant(im, VX_TYPE_INT32, EXTENTS(count), &id);
    for (int64_t i = 0; numbers && i < count; i++)
        numbers[i] = (int32_t)(first + i * step);
    return id;
}

/*
 * Weights are left to the device. Only the step's own shape may decide, since the arithmetic of a
 * quantised layer depends on whether its scales and its bias are known.
 */
static bool is_worth_folding(const struct importer *im, const struct step *step)
{
    struct extents shape = shape_of(im, step->output);
    int64_t count = extents_count(&shape), most = MAX_FOLDED_TABLE;
    for (int i = 0; i < shape.rank; i++)
        most = shape.at[i] == count ? ONNX_MAX_KNOWN_ELEMENTS : most;
    return count <= most && step_is_foldable(im->network, step);
}

tensor_id add_step(struct importer *im, struct step step, vx_enum type, struct extents shape,
                   const tensor_id *inputs)
{
    struct network *network = im->network;
    struct network_tensor output = {type, shape, .is_constant = true};
    bool is_known = true, has_empty = false;
    step.first_input = network->operands.count;
    for (; inputs[step.input_count] >= 0; step.input_count++) {
        const struct network_tensor *each = tensor_at(im, inputs[step.input_count]);
        output.is_constant &= each->is_constant;
        is_known &= each->elements != NULL;
        has_empty |= extents_count(&each->shape) == 0;
        if (!VEC_PUSH(network->operands, inputs[step.input_count]))
            return run_out_of_memory(im);
    }
    if (output.is_constant)
        output.name = tensor_at(im, inputs[0])->name;

    if (extents_fit(&shape, type) && extents_count(&shape) == 0) {
        new_constant(im, type, shape, &step.output);
        return step.output;
    }
    if (has_empty)
        return refuse(im, "an input has no elements");
    if (!(step.output = add_tensor(im, output)))
        return 0;

    if (is_known && step.kind == STEP_RESHAPE) {
        tensor_at(im, step.output)->elements = tensor_at(im, inputs[0])->elements;
    } else if (is_known && is_worth_folding(im, &step)) {
        void *elements = give_elements(im, step.output);
        if (elements && !compute_step(network, &step, elements))
            run_out_of_memory(im);
    } else {
        tensor_at(im, step.output)->is_computed = true;
        if (!VEC_PUSH(network->steps, step))
            run_out_of_memory(im);
    }
    return im->is_refused ? 0 : step.output;
}

struct extents broadcast(struct importer *im, struct extents a, struct extents b)
{
    struct extents both = {.rank = (int)max_of(a.rank, b.rank)};
    for (int i = 1; i <= both.rank; i++) {
        int64_t first = i <= a.rank ? a.at[a.rank - i] : 1;
        int64_t second = i <= b.rank ? b.at[b.rank - i] : 1;
        if (first != second && first != 1 && second != 1)
            refuse(im, "the shapes %s and %s do not broadcast", extents_text(a).text,
                   extents_text(b).text);
        both.at[both.rank - i] = first == 1 ? second : first;
    }
    return both;
}

tensor_id map(struct importer *im, vx_enum type, const char *formula, const tensor_id *inputs)
{
    struct extents shape = {0};
    for (const tensor_id *each = inputs; *each >= 0; each++) {
        assert(each - inputs < MAP_MAX_INPUTS);
        shape = broadcast(im, shape, shape_of(im, *each));
    }
    return add_step(im, (struct step){STEP_MAP, .formula = formula}, type, shape, inputs);
}

static const char *conversion(vx_enum type, bool is_from_float)
{
    static const char *const cuts[] = {
        [VX_TYPE_INT8] = "v: _cut(v, 7)",   [VX_TYPE_UINT8] = "v: _cut(v, 8)",
        [VX_TYPE_INT16] = "v: _cut(v, 15)", [VX_TYPE_UINT16] = "v: _cut(v, 16)",
        [VX_TYPE_INT32] = "v: _cut(v, 31)", [VX_TYPE_UINT32] = "v: _cut(v, 32)",
        [VX_TYPE_INT64] = "v: _cut(v, 63)",
    };
    return type == VX_TYPE_BOOL      ? "v: v != 0"
           : type == VX_TYPE_FLOAT32 ? "v: f32(v)"
           : type == VX_TYPE_FLOAT16 ? "v: _to_half(f32(v))"
           : is_from_float           ? cuts[type]
                                     : "v: v";
}

tensor_id cast(struct importer *im, tensor_id id, vx_enum type)
{
    if (type_of(im, id) == VX_TYPE_FLOAT16 && type != VX_TYPE_FLOAT16)
        id = MAP(im, VX_TYPE_FLOAT32, "bits: _from_half(bits)", id);
    if (im->is_refused || type_of(im, id) == type)
        return id;
    return MAP(im, type, conversion(type, type_of(im, id) == VX_TYPE_FLOAT32), id);
}

tensor_id round_back(struct importer *im, tensor_id id, vx_enum type)
{
    if (type_of(im, id) == VX_TYPE_FLOAT32 && !tensor_is_float(type))
        id = MAP(im, VX_TYPE_FLOAT32, "v: round(v)", id);
    return cast(im, id, type);
}
