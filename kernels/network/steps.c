/* Expands a network, step by step. Each tensor is a view of a buffer, so most moves are free. */
#include <string.h>

#include "network/along.h"
#include "network/contract.h"
#include "network/map.h"
#include "network/softmax.h"
#include "op/floats.h"

struct expansion {
    struct op_call *call;
    const struct network *network;
    struct strided *places; /* for each tensor; it has no type until it is known */
};

static struct strided model_of(const struct network_tensor *tensor)
{
    struct strided model = {.buffer = NO_BUFFER, .type = stored_type(tensor->type)};
    struct tensor_shape shape = extents_as_shape(&tensor->shape);
    for (int i = 0; i < STRIDED_DIMS; i++)
        model.dims[i] = (int)shape.dims[i];
    return model;
}

static struct strided constant_buffer(struct op_call *call, const struct network_tensor *tensor)
{
    struct op_arg *arg = &call->args[0];
    *arg = (struct op_arg){.name = tensor->name, .whole = extents_as_shape(&tensor->shape)};
    arg->meta.format = stored_type(tensor->type);
    arg->meta.tensor.shape = arg->whole;
    int64_t size =
        tensor_buffer_size(extents_count(&tensor->shape), tensor_element_size(arg->meta.format));
    arg->storage[0] = (struct op_storage){tensor->buffer, size, PLANE_MARGIN, 0};
    return op_strided_own(call, 0);
}

static struct strided place_of(struct expansion *expansion, tensor_id id)
{
    if (!expansion->places[id].type)
        expansion->places[id] =
            constant_buffer(expansion->call, &expansion->network->tensors.at[id]);
    return expansion->places[id];
}

static const struct network_tensor *input_tensor(const struct network *network,
                                                 const struct step *step, int index)
{
    return &network->tensors.at[network->operands.at[step->first_input + index]];
}

static struct strided input_of(struct expansion *expansion, const struct step *step, int index)
{
    return place_of(expansion, expansion->network->operands.at[step->first_input + index]);
}

/* A lone number is an argument of the kernel, so that layers which differ in it share a program. */
static struct operand as_number(struct op_call *call, const struct network_tensor *tensor)
{
    struct operand none = {.kind = OPERAND_NONE};
    if (!tensor->elements || extents_count(&tensor->shape) != 1)
        return none;
    int64_t number = tensor_element(tensor, 0);
    if (tensor->type != VX_TYPE_FLOAT32 && number != (int32_t)number)
        return none;
    struct operand word = op_int(call, (int32_t)number);
    word.lane = tensor->type == VX_TYPE_FLOAT32 ? LANE_F32 : LANE_S32;
    return word;
}

static struct strided map(struct expansion *expansion, const struct step *step,
                          struct strided model)
{
    struct map_input inputs[MAP_MAX_INPUTS] = {0};
    bool has_elements = false;
    for (int i = step->input_count - 1; i >= 0; i--) {
        if (has_elements || i > 0)
            inputs[i].number =
                as_number(expansion->call, input_tensor(expansion->network, step, i));
        if (inputs[i].number.kind)
            continue;
        inputs[i].elements = input_of(expansion, step, i);
        inputs[i].elements.type = formula_type(inputs[i].elements.type);
        has_elements = true;
    }
    vx_enum type = model.type;
    model.type = formula_type(type);
    model = map_elements(expansion->call, step->formula, inputs, step->input_count, model);
    model.type = type;
    return model;
}

static struct strided view(const struct step_view *view, struct strided input, int input_rank,
                           struct strided model, int rank)
{
    model.buffer = input.buffer;
    model.first = input.first;
    for (int axis = 0; axis < input_rank; axis++)
        model.first += view->starts[axis] * input.strides[input_rank - 1 - axis];
    for (int axis = 0; axis < rank; axis++) {
        if (view->steps[axis] && model.dims[rank - 1 - axis] > 1)
            model.strides[rank - 1 - axis] =
                view->steps[axis] * input.strides[input_rank - 1 - view->axes[axis]];
    }
    return model;
}

/* The result lies as its longest piece does. */
static struct strided concat(struct expansion *expansion, const struct step *step, int dimension,
                             struct strided model)
{
    struct strided longest = input_of(expansion, step, 0);
    for (int i = 1; i < step->input_count; i++) {
        if (input_of(expansion, step, i).dims[dimension] > longest.dims[dimension])
            longest = input_of(expansion, step, i);
    }
    struct strided whole = op_scratch_in_order(expansion->call, model, order_in_memory(&longest));
    struct strided place = whole;
    for (int i = 0; i < step->input_count; i++) {
        struct strided piece = input_of(expansion, step, i);
        place.dims[dimension] = piece.dims[dimension];
        op_strided_copy(expansion->call, place, piece);
        place.first += place.dims[dimension] * place.strides[dimension];
    }
    return whole;
}

static struct strided expand_step(struct expansion *expansion, const struct step *step)
{
    struct op_call *call = expansion->call;
    const struct network_tensor *output = &expansion->network->tensors.at[step->output];
    struct strided model = model_of(output);
    if (step->kind == STEP_MAP)
        return map(expansion, step, model);

    struct strided first = input_of(expansion, step, 0);
    struct strided last = input_of(expansion, step, step->input_count - 1);
    struct strided wanted =
        expansion->places[step->output].type ? expansion->places[step->output] : model;
    int rank = output->shape.rank;
    switch (step->kind) {
    case STEP_RESHAPE:
        return reshaped(call, first, model.dims);
    case STEP_VIEW:
        return view(&step->view, first, input_tensor(expansion->network, step, 0)->shape.rank,
                    model, rank);
    case STEP_CONCAT:
        return concat(expansion, step, rank - 1 - step->axis, model);
    case STEP_GATHER:
        return gather_along(call, first, rank - 1 - step->axis, last, wanted);
    case STEP_RESAMPLE:
        return resample_along(call, first, rank - 1 - step->axis, input_of(expansion, step, 1),
                              last, wanted);
    case STEP_WINDOW:
        return contract_windows(call, &step->window, rank - 2, first, last, model);
    case STEP_PRODUCT:
        return contract_rows(call, first, last, model);
    case STEP_REDUCE:
        return reduce_along(call, first, step->operation);
    case STEP_RANK:
        return rank_along(call, first, step->operation, model.dims[1]);
    case STEP_SCAN:
        return scan_along(call, first);
    default:
        return softmax_rows(call, first, step->kind == STEP_LOG_SOFTMAX);
    }
}

static bool has_floats(const struct network *network)
{
    VEC_EACH(tensor, network->tensors) {
        if (tensor_is_float(tensor->type))
            return true;
    }
    return false;
}

/* Reports why, if it cannot. */
static bool begin(struct expansion *expansion)
{
    struct op_call *call = expansion->call;
    if (call->target->flushes_denormals && has_floats(expansion->network)) {
        floats_check_formula(call);
        return false;
    }
    expansion->places = calloc(expansion->network->tensors.count, sizeof *expansion->places);
    if (!expansion->places)
        (void)diag_no_memory(call->diag);
    return expansion->places != NULL;
}

static vx_status end(struct expansion *expansion)
{
    free(expansion->places);
    return expansion->call->ir->failed ? diag_no_memory(expansion->call->diag) : VX_SUCCESS;
}

/* Until its step is expanded, an output's place is where it is wanted. */
static void place_ports(struct expansion *expansion, const struct network_port *ports)
{
    const struct network *network = expansion->network;
    for (int i = 0; i < network->inputs.count + network->outputs.count; i++) {
        const struct network_tensor *tensor = &network->tensors.at[ports[i].tensor];
        expansion->call->args[0] = ports[i].arg;
        if (!tensor->is_constant && i < network->inputs.count)
            expansion->places[ports[i].tensor] = op_strided(expansion->call, 0);
        else if (!tensor->is_constant && tensor->is_computed)
            expansion->places[ports[i].tensor] = op_strided_own(expansion->call, 0);
    }
}

static void store_port(struct expansion *expansion, const struct network_port *port)
{
    struct op_call *call = expansion->call;
    struct strided elements = place_of(expansion, port->tensor);
    call->args[0] = port->arg;
    struct strided own = op_strided_own(call, 0);
    if (memcmp(&own, &elements, sizeof own) != 0)
        op_tensor_move(call, 0, elements);
}

vx_status network_expand(struct op_call *call, const struct network *network,
                         const struct network_port *ports, int port_count)
{
    struct expansion expansion = {call, network, NULL};
    if (!begin(&expansion))
        return call->diag->status;
    place_ports(&expansion, ports);

    int first_layer = call->node + 1;
    VEC_EACH(step, network->steps) {
        const struct network_tensor *output = &network->tensors.at[step->output];
        call->node = first_layer + output->layer;
        if (!output->is_constant && !call->ir->failed)
            expansion.places[step->output] = expand_step(&expansion, step);
    }
    for (int i = network->inputs.count; i < port_count && !call->ir->failed; i++) {
        call->node = first_layer + network->tensors.at[ports[i].tensor].layer;
        store_port(&expansion, &ports[i]);
    }
    return end(&expansion);
}

vx_status network_expand_constants(struct op_call *call, const struct network *network)
{
    struct expansion expansion = {call, network, NULL};
    if (!begin(&expansion))
        return call->diag->status;
    VEC_EACH(step, network->steps) {
        const struct network_tensor *output = &network->tensors.at[step->output];
        if (!output->is_constant || call->ir->failed)
            continue;
        call->node = ir_add_node(call->ir, "constants");
        expansion.places[step->output] = expand_step(&expansion, step);
        if (output->buffer)
            op_strided_copy(call, constant_buffer(call, output), expansion.places[step->output]);
    }
    return end(&expansion);
}
