/* From a model and the shapes of its inputs to a network: inputs, then nodes, then outputs. */
#include <inttypes.h>

#include "base/names.h"
#include "cl/buffer.h"
#include "onnx/operators.h"

/* Inputs */

static const Onnx__TypeProto__Tensor *declared_tensor(const struct onnx_model *model, int port)
{
    const Onnx__TypeProto *type = model->values.at[model->port_values[port]].declaration->type;
    return type ? type->tensor_type : NULL;
}

/* The name that the model gives a dimension of an input, from the fastest; or NULL. */
static const char *symbol_of(const struct onnx_model *model, int port, size_t dimension)
{
    const Onnx__TypeProto__Tensor *tensor = declared_tensor(model, port);
    if (!tensor || !tensor->shape || dimension >= tensor->shape->n_dim)
        return NULL;
    const Onnx__TensorShapeProto__Dimension *dim =
        tensor->shape->dim[tensor->shape->n_dim - 1 - dimension];
    bool is_named = dim->value_case == ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_PARAM &&
                    *dim->dim_param && strcmp(dim->dim_param, "?") != 0;
    return is_named ? dim->dim_param : NULL;
}

/* As a script writes a shape, with ? where it is open. */
static void print_expected(const struct onnx_model *model, int port, struct text *text)
{
    const struct tensor_shape *shape = &model->ports[port].shape;
    for (size_t i = 0; i < shape->rank; i++) {
        const char *symbol = symbol_of(model, port, i);
        if (shape->dims[i])
            text_printf(text, "%s%zu", i ? "," : "{", shape->dims[i]);
        else
            text_printf(text, "%s%.40s", i ? "," : "{", symbol ? symbol : "?");
    }
    text_printf(text, "}");
    make_printable(text->chars);
}

static vx_status check_input(const struct onnx_model *model, int index,
                             const struct onnx_input *given, struct diag *diag)
{
    const struct onnx_port *port = &model->ports[index];
    if (!given->type)
        return VX_SUCCESS;
    if (port->type && given->type != port->type)
        return diag_error(diag, VX_ERROR_INVALID_TYPE, "is %s, but the model takes %s",
                          name_of(given->type).text, name_of(port->type).text);
    if (port->decides_shape && !given->elements)
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS,
                          "decides a shape, and so must be a real tensor of at most %d elements",
                          ONNX_MAX_KNOWN_ELEMENTS);
    struct tensor_shape shape = given->shape;
    if (!tensor_shape_complete(&shape, &port->shape)) {
        struct text expected = {0};
        print_expected(model, index, &expected);
        diag_report(diag, VX_ERROR_INVALID_DIMENSION, "is %s, but the model takes %s",
                    tensor_shape_text(&given->shape).text, text_string(&expected));
        text_free(&expected);
    }
    return diag->status;
}

static tensor_id add_input(struct importer *im, int index, const struct onnx_input *given)
{
    const Onnx__TypeProto__Tensor *declared = declared_tensor(im->model, index);
    struct network_tensor tensor = {.type = given->type, .name = im->model->ports[index].name};
    tensor.shape.rank =
        (int)(declared && declared->shape ? declared->shape->n_dim : given->shape.rank);
    for (int i = 0; i < tensor.shape.rank; i++)
        tensor.shape.at[i] = (int64_t)given->shape.dims[tensor.shape.rank - 1 - i];

    tensor_id id = 0;
    void *copy = given->elements ? new_constant(im, tensor.type, tensor.shape, &id) : NULL;
    if (copy)
        memcpy(copy, given->elements, count_of(im, id) * tensor_element_size(tensor.type));
    else if (!given->type)
        new_constant(im, im->model->ports[index].type, EXTENTS(0), &id);
    else
        id = add_tensor(im, tensor);
    if (!VEC_PUSH(im->network->inputs, id))
        return run_out_of_memory(im);
    bool is_truth = declared && type_from_onnx(declared->elem_type) == VX_TYPE_BOOL;
    return is_truth ? cast(im, id, VX_TYPE_BOOL) : id;
}

/* Nodes */

/* False if one comes from a node that was refused. */
static bool take_arguments(struct importer *im, const tensor_id *tensors)
{
    const Onnx__NodeProto *proto = im->node->proto;
    bool are_known = true;
    im->inputs.count = im->outputs.count = 0;
    for (size_t i = 0; i < proto->n_input; i++) {
        int value = node_inputs(im->model, im->node)[i];
        are_known &= value < 0 || tensors[value];
        if (!VEC_PUSH(im->inputs, value < 0 ? 0 : tensors[value]))
            return run_out_of_memory(im);
    }
    for (size_t i = 0; i < proto->n_output; i++) {
        if (!VEC_PUSH(im->outputs, 0))
            return run_out_of_memory(im);
    }
    return are_known;
}

static bool check_arguments(struct importer *im)
{
    const struct onnx_operator *op = im->node->op;
    if (im->inputs.count < op->least_inputs || im->inputs.count > op->most_inputs)
        return refuse(im, "it has %d input(s)", im->inputs.count);
    for (int i = 0; i < im->inputs.count; i++) {
        bool is_known = i < 32 && op->known_inputs >> i & 1;
        if (!input(im, i) && (i < op->least_inputs || op->most_inputs == ANY_INPUTS))
            return refuse(im, "input %d is missing", i + 1);
        if (input(im, i) && count_of(im, input(im, i)) == 0 && !is_known && !op->takes_empty)
            return refuse(im, "input %d has no elements", i + 1);
    }
    vx_enum type = type_of(im, input(im, 0));
    int kind = type == VX_TYPE_BOOL ? TRUTHS : tensor_is_float(type) ? FLOATS : INTEGERS;
    return op->types & kind || refuse(im, "an input of %s is not supported", name_of(type).text);
}

/* FLOAT16 is only storage: a node works in FLOAT32, and its result is rounded. */
static void run_operator(struct importer *im)
{
    const struct onnx_operator *op = im->node->op;
    bool is_half = !op->keeps_halves && type_of(im, input(im, 0)) == VX_TYPE_FLOAT16;
    VEC_EACH(each, im->inputs) {
        if (!op->keeps_halves && type_of(im, *each) == VX_TYPE_FLOAT16)
            *each = cast(im, *each, VX_TYPE_FLOAT32);
    }
    tensor_id result = im->is_refused ? 0 : op->import(im);
    if (is_half && type_of(im, result) == VX_TYPE_FLOAT32)
        result = cast(im, result, VX_TYPE_FLOAT16);
    set_output(im, 0, result);
    for (int i = 0; i < im->outputs.count; i++) {
        if (wants_output(im, i) && !im->outputs.at[i])
            refuse(im, "its output %d is not supported", i + 1);
    }
}

static void add_layer(struct importer *im, int first_tensor)
{
    struct network *network = im->network;
    struct network_layer layer = {im->node->name, im->node->op->name, network->layer_outputs.count,
                                  0};
    for (int i = 0; i < im->outputs.count; i++) {
        tensor_id id = im->outputs.at[i];
        if (!wants_output(im, i) || tensor_at(im, id)->is_constant)
            continue;
        const char *name = im->model->values.at[node_outputs(im->model, im->node)[i]].name;
        layer.output_count++;
        if (!VEC_PUSH(network->layer_outputs, (struct layer_output){id, name}))
            run_out_of_memory(im);
    }

    bool has_work = layer.output_count > 0;
    for (tensor_id id = first_tensor; id < network->tensors.count; id++)
        has_work |= !tensor_at(im, id)->is_constant;
    if (has_work && !VEC_PUSH(network->layers, layer))
        run_out_of_memory(im);
}

static void import_node(struct importer *im, tensor_id *tensors)
{
    int first_tensor = im->network->tensors.count;
    if (!take_arguments(im, tensors) || !check_arguments(im))
        return;
    run_operator(im);
    if (im->is_refused)
        return;
    add_layer(im, first_tensor);
    for (int i = 0; i < im->outputs.count; i++) {
        int value = node_outputs(im->model, im->node)[i];
        if (!wants_output(im, i))
            continue;
        tensors[value] = im->outputs.at[i];
        if (tensors[value] >= first_tensor)
            tensor_at(im, tensors[value])->name = im->model->values.at[value].name;
    }
}

/* Outputs */

/* A constant needs memory on the device if a step that is not constant reads it. */
static void give_buffer(struct importer *im, tensor_id id, bool is_read_in_runs)
{
    struct network_tensor *tensor = tensor_at(im, id);
    if (!tensor->is_constant || tensor->buffer || (tensor->is_computed && !is_read_in_runs))
        return;
    struct buffer *buffer = buffer_for(tensor, tensor->elements);
    if (!buffer || !VEC_PUSH(im->imported->buffers, buffer)) {
        buffer_free(&buffer);
        run_out_of_memory(im);
    }
    tensor->buffer = buffer;
}

static void finish(struct importer *im, const tensor_id *tensors)
{
    const struct onnx_model *model = im->model;
    struct network *network = im->network;
    for (int i = model->input_count; i < model->port_count && !im->is_refused; i++) {
        tensor_id id = tensors[model->port_values[i]];
        if (count_of(im, id) == 0)
            refuse(im, "its output '%.200s' is %s, and a tensor cannot be empty",
                   model->ports[i].name, extents_text(shape_of(im, id)).text);
        else if (!VEC_PUSH(network->outputs, id))
            run_out_of_memory(im);
        else
            give_buffer(im, id, true);
    }
    VEC_EACH(step, network->steps) {
        for (int i = 0; i < step->input_count && !im->is_refused; i++)
            give_buffer(im, network->operands.at[step->first_input + i],
                        !tensor_at(im, step->output)->is_constant);
    }
}

/* It goes on after a node is refused, so that one run names all that is wrong. */
static void import_graph(struct importer *im, const struct onnx_input *inputs, tensor_id *tensors)
{
    const struct onnx_model *model = im->model;
    add_tensor(im, (struct network_tensor){.type = VX_TYPE_UINT8, .is_constant = true});
    for (int i = 0; i < model->input_count && !im->is_refused; i++)
        tensors[model->port_values[i]] = add_input(im, i, &inputs[i]);
    for (int i = 0; i < model->values.count; i++) {
        if (model->values.at[i].constant.type)
            tensors[i] = add_tensor(im, model->values.at[i].constant);
    }
    if (im->is_refused)
        return;

    for (int i = 0; i < model->order.count && !im->is_out_of_memory; i++) {
        im->node = &model->nodes.at[model->order.at[i]];
        im->is_refused = false;
        import_node(im, tensors);
    }
    im->node = NULL;
    im->is_refused = im->is_out_of_memory || im->gaps.count > 0;
    finish(im, tensors);
}

vx_status onnx_import(const struct onnx_model *model, const struct onnx_input *inputs,
                      struct diag *diag, int *culprit, struct network **out)
{
    *out = NULL;
    for (*culprit = 0; *culprit < model->input_count; ++*culprit) {
        if (check_input(model, *culprit, &inputs[*culprit], diag) != VX_SUCCESS)
            return diag->status;
    }
    *culprit = -1;

    struct imported *imported = calloc(1, sizeof *imported);
    tensor_id *tensors = calloc(model->values.count, sizeof *tensors);
    struct importer im = {
        .model = model, .imported = imported, .network = (struct network *)imported};
    if (imported && tensors)
        import_graph(&im, inputs, tensors);
    if (!imported || !tensors || im.is_out_of_memory)
        (void)diag_no_memory(diag);
    if (gaps_report(&im.gaps, model->path, diag) == VX_SUCCESS)
        *out = im.network;
    else
        onnx_network_free(im.network);
    free(tensors);
    VEC_FREE(im.origins);
    VEC_FREE(im.inputs);
    VEC_FREE(im.outputs);
    return diag->status;
}

void onnx_network_free(struct network *network)
{
    struct imported *imported = (struct imported *)network;
    if (!imported)
        return;
    VEC_EACH(block, imported->blocks)
        free(*block);
    VEC_EACH(buffer, imported->buffers)
        buffer_free(buffer);
    VEC_FREE(imported->blocks);
    VEC_FREE(imported->buffers);
    VEC_FREE(network->tensors);
    VEC_FREE(network->steps);
    VEC_FREE(network->operands);
    VEC_FREE(network->layers);
    VEC_FREE(network->layer_outputs);
    VEC_FREE(network->inputs);
    VEC_FREE(network->outputs);
    free(imported);
}
