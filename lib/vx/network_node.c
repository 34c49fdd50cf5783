#include "base/names.h"
#include "cl/buffer.h"
#include "cl/job.h"
#include "compile/compile.h"
#include "vx/context.h"
#include "vx/device_node.h"
#include "vx/graph.h"
#include "vx/handle.h"
#include "vx/network.h"
#include "vx/object_class.h"

/* What a node's model has become, for the inputs that it last had. */
struct network_state {
    atomic_int holders;
    struct network *network; /* NULL after a fault */
    struct onnx_input inputs[ONNX_MAX_PORTS];
    const struct device *constants_device; /* where they were computed; NULL until they are */

    /* For each of the layers' outputs. Tensors are held, and last from one import to the next. */
    VEC(vx_tensor) tensors;
    VEC(const char *) names;
};

static size_t size_of_input(const struct onnx_input *input)
{
    return tensor_count(&input->shape) * tensor_element_size(input->type);
}

static void free_inputs(struct onnx_input *inputs)
{
    for (int i = 0; i < ONNX_MAX_PORTS; i++)
        free((void *)inputs[i].elements);
}

void network_node_free(vx_node node)
{
    struct network_state *state = node->network;
    VEC_FREE(node->layer_perfs);
    if (!state || --state->holders > 0)
        return;
    VEC_EACH(tensor, state->tensors)
        reference_drop(*tensor);
    VEC_FREE(state->tensors);
    VEC_FREE(state->names);
    free_inputs(state->inputs);
    onnx_network_free(state->network);
    free(state);
}

void network_node_share(vx_node copy, vx_node original)
{
    copy->network = original->network;
    if (copy->network)
        copy->network->holders++;
}

/* Checking */

static vx_status read_input(vx_node node, int param, int replica, struct diag *diag,
                            struct onnx_input *input)
{
    struct object *object = node_object(node, param, replica);
    if (!object)
        return VX_SUCCESS;
    if (meta_lacks(&object->meta))
        return diag_error(diag, VX_ERROR_INVALID_FORMAT, "has no %s", meta_lacks(&object->meta));
    *input = (struct onnx_input){object->meta.format, object->meta.tensor.shape, NULL};
    if (!node->kernel->params[param].is_baked || object->is_virtual || object->root ||
        tensor_count(&input->shape) > ONNX_MAX_KNOWN_ELEMENTS)
        return VX_SUCCESS;

    void *elements = malloc(size_of_input(input));
    input->elements = elements;
    if (!elements)
        return diag_no_memory(diag);
    handle_count_reader(object, 1);
    vx_status status = handle_import(object, diag);
    if (status == VX_SUCCESS)
        status =
            buffer_read(object->buffers[0], PLANE_MARGIN, size_of_input(input), diag, elements);
    handle_count_reader(object, -1);
    return status;
}

static bool are_same_inputs(const struct onnx_input *a, const struct onnx_input *b, int count)
{
    for (int i = 0; i < count; i++) {
        if (a[i].type != b[i].type || memcmp(&a[i].shape, &b[i].shape, sizeof a->shape) != 0 ||
            !a[i].elements != !b[i].elements ||
            (a[i].elements && memcmp(a[i].elements, b[i].elements, size_of_input(&a[i])) != 0))
            return false;
    }
    return true;
}

static struct meta meta_of(const struct network *network, tensor_id id)
{
    const struct network_tensor *tensor = &network->tensors.at[id];
    return (struct meta){VX_TYPE_TENSOR, stored_type(tensor->type),
                         .tensor.shape = extents_as_shape(&tensor->shape)};
}

static vx_status list_layer_tensors(vx_node node, struct diag *diag)
{
    struct network_state *state = node->network;
    state->names.count = 0;
    VEC_EACH(output, state->network->layer_outputs) {
        struct meta meta = meta_of(state->network, output->tensor);
        struct object *tensor = NULL;
        if (state->names.count < state->tensors.count)
            object_adopt((struct object *)state->tensors.at[state->names.count], &meta, diag);
        else
            object_create_in(node->reference.context, node->graph->scope, &meta, diag, &tensor);
        if (tensor && !VEC_PUSH(state->tensors, (vx_tensor)tensor)) {
            reference_drop(tensor);
            return diag_no_memory(diag);
        }
        if (diag->status != VX_SUCCESS || !VEC_PUSH(state->names, output->name))
            return diag->status ? diag->status : diag_no_memory(diag);
    }
    return VX_SUCCESS;
}

/* Exchanges `inputs` for the state's. */
static vx_status import_anew(vx_node node, struct onnx_input *inputs, struct diag *diag,
                             int *culprit)
{
    struct network_state *state = node->network;
    for (int i = 0; i < ONNX_MAX_PORTS; i++) {
        struct onnx_input old = state->inputs[i];
        state->inputs[i] = inputs[i];
        inputs[i] = old;
    }
    onnx_network_free(state->network);
    state->constants_device = NULL;
    if (onnx_import(node->kernel->network->model, state->inputs, diag, culprit, &state->network) ==
            VX_SUCCESS &&
        list_layer_tensors(node, diag) != VX_SUCCESS) {
        onnx_network_free(state->network);
        state->network = NULL;
    }
    return diag->status;
}

static vx_status import_for_inputs(vx_node node, int replica)
{
    if (!node->network && (node->network = calloc(1, sizeof *node->network)))
        node->network->holders = 1;
    if (!node->network)
        return node_reject(node, -1, VX_ERROR_NO_MEMORY, "out of memory");

    struct diag diag = {0};
    struct onnx_input inputs[ONNX_MAX_PORTS] = {0};
    int count = node->kernel->network->input_count, culprit = 0;
    while (culprit < count &&
           read_input(node, culprit, replica, &diag, &inputs[culprit]) == VX_SUCCESS)
        culprit++;
    bool is_current =
        node->network->network && are_same_inputs(inputs, node->network->inputs, count);
    if (culprit == count && !is_current) {
        culprit = -1;
        if (replica > 0)
            diag_report(&diag, VX_ERROR_NOT_SUPPORTED,
                        "replicas differ in an input that decides a shape");
        else
            import_anew(node, inputs, &diag, &culprit);
    }
    free_inputs(inputs);
    if (diag.status == VX_SUCCESS || culprit < 0)
        return network_report(node, &diag);
    vx_status status = node_reject(node, culprit, diag.status, "%s", text_string(&diag.message));
    diag_free(&diag);
    return status;
}

static vx_status settle_output(vx_node node, int param, int replica, struct meta wanted)
{
    struct object *object = node_object(node, param, replica);
    struct meta meta = output_meta(object);
    if (format_is_open(meta.format))
        meta.format = wanted.format;
    if (meta.format != wanted.format)
        return node_reject(node, param, VX_ERROR_INVALID_TYPE, "is %s, but the model gives %s",
                           name_of(meta.format).text, name_of(wanted.format).text);
    if (!tensor_shape_complete(&meta.tensor.shape, &wanted.tensor.shape))
        return node_reject(node, param, VX_ERROR_INVALID_DIMENSION, "is %s, but the model gives %s",
                           tensor_shape_text(&meta.tensor.shape).text,
                           tensor_shape_text(&wanted.tensor.shape).text);
    struct diag diag = {0};
    output_adopt(object, &meta, &diag);
    return node_report(node, param, &diag);
}

static vx_status settle(vx_node node, int replica)
{
    vx_status status = import_for_inputs(node, replica);
    if (status != VX_SUCCESS)
        return status;
    const struct network *network = node->network->network;
    for (int i = 0; i < network->outputs.count && status == VX_SUCCESS; i++)
        status = settle_output(node, network->inputs.count + i, replica,
                               meta_of(network, network->outputs.at[i]));
    while (status == VX_SUCCESS && node->layer_perfs.count < network->layers.count) {
        if (!VEC_PUSH(node->layer_perfs, (vx_perf_t){0}))
            status = node_reject(node, -1, VX_ERROR_NO_MEMORY, "out of memory");
    }
    return status;
}

/* Lowering */

/* The node's arguments and, if they are to be kept, its layers' tensors. NULL if out of memory. */
static struct network_port *list_ports(vx_node node, int replica, int *count)
{
    const struct network_state *state = node->network;
    const struct network *network = state->network;
    int own = node->kernel->param_count, inputs = network->inputs.count;
    *count =
        own + (node->reference.context->keeps_virtuals && replica == 0 ? state->names.count : 0);
    struct network_port *ports = calloc(*count, sizeof *ports);
    for (int i = 0; ports && i < own; i++) {
        ports[i].tensor = i < inputs ? network->inputs.at[i] : network->outputs.at[i - inputs];
        if (node->args[i].object)
            device_node_describe(node, i, replica, &ports[i].arg);
    }
    for (int i = own; ports && i < *count; i++) {
        ports[i].tensor = network->layer_outputs.at[i - own].tensor;
        device_describe_object((struct object *)state->tensors.at[i - own], false, &ports[i].arg);
        ports[i].arg.name = state->names.at[i - own];
    }
    return ports;
}

vx_status network_node_lower(vx_node node, int replica, struct ir *ir, const struct target *target)
{
    vx_status status = settle(node, replica);
    if (status != VX_SUCCESS || !ir)
        return status;

    const struct network *network = node->network->network;
    for (int i = 0; replica == 0 && i < network->layers.count; i++)
        ir_add_node(ir, network->layers.at[i].name);
    struct diag diag = {0};
    struct op_call call = {.diag = &diag, .ir = ir, .target = target};
    call.node = ir->node_names.count - network->layers.count - 1;
    int count;
    struct network_port *ports = list_ports(node, replica, &count);
    if (ports && !ir->failed)
        network_expand(&call, network, ports, count);
    else
        (void)diag_no_memory(&diag);
    free(ports);
    return node_report(node, -1, &diag);
}

static vx_status run_once(const struct ir *ir, struct device *device, const struct target *target,
                          struct diag *diag)
{
    struct plan *plan = NULL;
    struct job *job = NULL;
    if (plan_build(ir, target, diag, &plan) == VX_SUCCESS &&
        job_create(device, plan, diag, &(int){0}, &job) == VX_SUCCESS)
        job_run(job, ir, false, diag, &(struct job_times){0});
    job_free(&job);
    plan_free(&plan);
    return diag->status;
}

vx_status network_node_prepare(vx_node node, struct device *device, const struct target *target)
{
    struct network_state *state = node->network;
    if (state->constants_device == device)
        return VX_SUCCESS;
    struct diag diag = {0};
    struct ir ir = {0};
    struct op_call call = {.diag = &diag, .ir = &ir, .target = target};
    if (network_expand_constants(&call, state->network) == VX_SUCCESS && ir.stages.count > 0)
        run_once(&ir, device, target, &diag);
    ir_free(&ir);
    state->constants_device = diag.status == VX_SUCCESS ? device : NULL;
    return node_report(node, -1, &diag);
}

vx_status rvxDescribeLayer(vx_node node, vx_size index, rvx_layer_info_t *info)
{
    if (!reference_is(node, VX_TYPE_NODE))
        return VX_ERROR_INVALID_REFERENCE;
    const struct network_state *state = node->network;
    if (!info || !state || !state->network || index >= (vx_size)state->network->layers.count ||
        index >= (vx_size)node->layer_perfs.count)
        return VX_ERROR_INVALID_PARAMETERS;
    const struct network_layer *layer = &state->network->layers.at[index];
    *info = (rvx_layer_info_t){
        .name = layer->name,
        .operator_name = layer->operator_name,
        .performance = node->layer_perfs.at[index],
        .output_count = layer->output_count,
        .outputs = layer->output_count ? state->tensors.at + layer->first_output : NULL,
        .output_names = layer->output_count ? state->names.at + layer->first_output : NULL,
    };
    return VX_SUCCESS;
}
