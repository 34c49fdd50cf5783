/* From names to values: who writes each, which are needed, and in what order. */
#include "base/nearest.h"
#include "onnx/model.h"

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct model_value *)a)->name, ((const struct model_value *)b)->name);
}

static int find_value(const struct onnx_model *model, const char *name)
{
    struct model_value key = {.name = text_or_empty(name)};
    const struct model_value *found =
        model->values.count
            ? bsearch(&key, model->values.at, model->values.count, sizeof key, by_name)
            : NULL;
    return found ? (int)(found - model->values.at) : -1;
}

/* Values */

static bool add_value(struct onnx_model *model, struct model_value value)
{
    return !value.name || !*value.name || VEC_PUSH(model->values, value);
}

/* A Constant is no more than a stored value. */
static struct model_value written_by(const Onnx__NodeProto *node, int index, size_t output)
{
    struct model_value value = {.name = node->output[output], .writer = -1};
    const Onnx__AttributeProto *only = node->n_attribute == 1 ? node->attribute[0] : NULL;
    if (only && !*text_or_empty(node->domain) &&
        strcmp(text_or_empty(node->op_type), "Constant") == 0 && output == 0) {
        value.dense = only->t;
        value.sparse = only->t ? NULL : only->sparse_tensor;
        if (!value_is_stored(&value) && starts_with(text_or_empty(only->name), "value_"))
            value.literal = only;
    }
    if (!value_is_stored(&value))
        value.writer = index;
    return value;
}

static bool list_values(struct onnx_model *model)
{
    const Onnx__GraphProto *graph = model->proto->graph;
    bool ok = true;
    for (size_t i = 0; i < graph->n_input && ok; i++)
        ok = add_value(
            model, (struct model_value){graph->input[i]->name, -1, .declaration = graph->input[i]});
    for (size_t i = 0; i < graph->n_initializer && ok; i++)
        ok = add_value(model, (struct model_value){graph->initializer[i]->name, -1,
                                                   .dense = graph->initializer[i]});
    for (size_t i = 0; i < graph->n_sparse_initializer && ok; i++) {
        const Onnx__SparseTensorProto *sparse = graph->sparse_initializer[i];
        ok = !sparse->values ||
             add_value(model, (struct model_value){sparse->values->name, -1, .sparse = sparse});
    }
    for (size_t i = 0; i < graph->n_node && ok; i++) {
        for (size_t k = 0; k < graph->node[i]->n_output && ok; k++)
            ok = add_value(model, written_by(graph->node[i], (int)i, k));
    }
    return ok;
}

/* An input that has an initializer is that constant. */
static vx_status sort_values(struct onnx_model *model, struct diag *diag)
{
    struct model_value *values = model->values.at;
    int count = 0;
    if (values)
        qsort(values, model->values.count, sizeof *values, by_name);
    VEC_EACH(value, model->values) {
        struct model_value *last = count > 0 ? &values[count - 1] : NULL;
        if (!last || by_name(last, value) != 0)
            values[count++] = *value;
        else if (last->declaration && value_is_stored(value))
            *last = *value;
        else if (!value->declaration || !value_is_stored(last))
            return model_damaged(model, diag, "the tensor '%.200s' is defined twice", value->name);
    }
    model->values.count = count;
    return VX_SUCCESS;
}

/* Nodes */

static vx_status link_node(struct onnx_model *model, const Onnx__NodeProto *proto,
                           struct diag *diag)
{
    struct model_node node = {proto, text_or_empty(proto->name), NULL, model->links.count};
    if (!*node.name && proto->n_output > 0)
        node.name = proto->output[0];
    for (size_t i = 0; i < proto->n_input + proto->n_output; i++) {
        const char *name = i < proto->n_input ? proto->input[i] : proto->output[i - proto->n_input];
        int value = find_value(model, name);
        if (value < 0 && *name)
            return model_damaged(model, diag, "node '%.200s' reads '%.200s', which nothing defines",
                                 node.name, name);
        if (!VEC_PUSH(model->links, value))
            return diag_no_memory(diag);
    }
    return VEC_PUSH(model->nodes, node) ? VX_SUCCESS : diag_no_memory(diag);
}

struct walk {
    enum {
        UNSEEN,
        OPEN,
        DONE
    } state;
    size_t next_input;
    int reader;
};

/* Lists a node after all that it depends on. With no recursion, since a chain may be long. */
static vx_status visit(struct onnx_model *model, struct walk *walks, int index, struct diag *diag)
{
    if (walks[index].state == DONE)
        return VX_SUCCESS;
    walks[index] = (struct walk){OPEN, 0, -1};
    while (index >= 0) {
        const struct model_node *node = &model->nodes.at[index];
        if (walks[index].next_input == node->proto->n_input) {
            if (!VEC_PUSH(model->order, index))
                return diag_no_memory(diag);
            walks[index].state = DONE;
            index = walks[index].reader;
            continue;
        }
        int value = node_inputs(model, node)[walks[index].next_input++];
        int writer = value < 0 ? -1 : model->values.at[value].writer;
        if (writer >= 0 && walks[writer].state == OPEN)
            return model_damaged(model, diag, "node '%.200s' is in a cycle, through '%.200s'",
                                 node->name, model->values.at[value].name);
        if (writer >= 0 && walks[writer].state == UNSEEN) {
            walks[writer] = (struct walk){OPEN, 0, index};
            index = writer;
        }
    }
    return VX_SUCCESS;
}

/* The file's own order, wherever that will do. */
static vx_status order_nodes(struct onnx_model *model, struct diag *diag)
{
    struct walk *walks = calloc(model->nodes.count + 1, sizeof *walks);
    vx_status status = walks ? VX_SUCCESS : diag_no_memory(diag);
    for (int i = 0; i < model->nodes.count && status == VX_SUCCESS; i++)
        status = visit(model, walks, i, diag);
    free(walks);
    return status;
}

static bool is_needed(const struct onnx_model *model, int index)
{
    const struct model_node *node = &model->nodes.at[index];
    for (size_t i = 0; i < node->proto->n_output; i++) {
        int value = node_outputs(model, node)[i];
        if (value >= 0 && model->values.at[value].is_needed && model->values.at[value].writer >= 0)
            return true;
    }
    return false;
}

static void drop_unneeded(struct onnx_model *model)
{
    for (int i = model->order.count - 1; i >= 0; i--) {
        const struct model_node *node = &model->nodes.at[model->order.at[i]];
        for (size_t k = 0; k < node->proto->n_input && is_needed(model, model->order.at[i]); k++) {
            if (node_inputs(model, node)[k] >= 0)
                model->values.at[node_inputs(model, node)[k]].is_needed = true;
        }
    }
    int count = 0;
    VEC_EACH(index, model->order) {
        if (is_needed(model, *index))
            model->order.at[count++] = *index;
    }
    model->order.count = count;
}

/* Ports */

static void describe_port(struct onnx_port *port, const Onnx__ValueInfoProto *declaration)
{
    const Onnx__TypeProto *type = declaration ? declaration->type : NULL;
    if (!type || type->value_case != ONNX__TYPE_PROTO__VALUE_TENSOR_TYPE)
        return;
    port->type = stored_type(type_from_onnx(type->tensor_type->elem_type));
    const Onnx__TensorShapeProto *shape = type->tensor_type->shape;
    if (!shape || shape->n_dim > TENSOR_MAX_DIMS)
        return;
    struct extents extents = {.rank = (int)shape->n_dim};
    for (int i = 0; i < extents.rank; i++) {
        const Onnx__TensorShapeProto__Dimension *dim = shape->dim[i];
        bool has_value = dim->value_case == ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_VALUE;
        if (has_value)
            extents.at[i] = dim->dim_value > 0 ? dim->dim_value : 0;
        port->is_empty_list = extents.rank == 1 && has_value && dim->dim_value == 0;
    }
    port->shape = extents_as_shape(&extents);
}

static vx_status add_port(struct onnx_model *model, int value,
                          const Onnx__ValueInfoProto *declaration, struct diag *diag)
{
    if (model->port_count == ONNX_MAX_PORTS)
        return diag_error(diag, VX_ERROR_NOT_SUPPORTED,
                          "'%s' cannot run: it has more than %d inputs and outputs", model->path,
                          ONNX_MAX_PORTS);
    struct onnx_port *port = &model->ports[model->port_count];
    *port = (struct onnx_port){.name = model->values.at[value].name};
    describe_port(port, declaration);
    model->port_values[model->port_count++] = value;
    return VX_SUCCESS;
}

static vx_status add_inputs(struct onnx_model *model, struct diag *diag)
{
    const Onnx__GraphProto *graph = model->proto->graph;
    for (size_t i = 0; i < graph->n_input && diag->status == VX_SUCCESS; i++) {
        int value = find_value(model, graph->input[i]->name);
        if (value >= 0 && !value_is_stored(&model->values.at[value]) &&
            add_port(model, value, graph->input[i], diag) == VX_SUCCESS)
            model->ports[model->input_count++].is_input = true;
    }
    return diag->status;
}

/* A tensor by its own name, or else the first that a node of this name writes. */
static vx_status add_chosen(struct onnx_model *model, const char *name, struct diag *diag)
{
    int value = find_value(model, name);
    VEC_EACH(node, model->nodes) {
        if (value < 0 && node->proto->n_output > 0 && strcmp(node->name, name) == 0)
            value = node_outputs(model, node)[0];
    }
    if (value >= 0)
        return add_port(model, value, NULL, diag);

    struct nearest nearest = {.typo = name};
    VEC_EACH(each, model->values)
        nearest_offer(&nearest, each->name);
    return diag_error(diag, VX_ERROR_INVALID_VALUE, "'%s' has no tensor or node '%s'%s%.200s%s",
                      model->path, name, nearest.name ? "; did you mean '" : "",
                      text_or_empty(nearest.name), nearest.name ? "'?" : "");
}

static vx_status add_outputs(struct onnx_model *model, struct diag *diag)
{
    const Onnx__GraphProto *graph = model->proto->graph;
    if (graph->n_output == 0)
        return model_damaged(model, diag, "it has no output");
    for (size_t i = 0; i < graph->n_output && diag->status == VX_SUCCESS; i++) {
        int value = find_value(model, graph->output[i]->name);
        if (value < 0)
            return model_damaged(model, diag, "nothing defines its output '%.200s'",
                                 text_or_empty(graph->output[i]->name));
        add_port(model, value, graph->output[i], diag);
    }
    return diag->status;
}

vx_status link_model(struct onnx_model *model, const char *const *names, int name_count,
                     struct diag *diag)
{
    const Onnx__GraphProto *graph = model->proto->graph;
    if (graph->n_node > MAX_MODEL_NODES)
        return diag_error(diag, VX_ERROR_NOT_SUPPORTED,
                          "'%s' cannot run: it has %zu nodes, and the most is %d", model->path,
                          graph->n_node, MAX_MODEL_NODES);
    vx_status status = list_values(model) ? sort_values(model, diag) : diag_no_memory(diag);
    for (size_t i = 0; i < graph->n_node && status == VX_SUCCESS; i++)
        status = link_node(model, graph->node[i], diag);
    if (status == VX_SUCCESS)
        status = order_nodes(model, diag);
    if (status == VX_SUCCESS)
        status = add_inputs(model, diag);
    if (status == VX_SUCCESS && name_count == 0)
        status = add_outputs(model, diag);
    for (int i = 0; i < name_count && status == VX_SUCCESS; i++)
        status = add_chosen(model, names[i], diag);
    if (status != VX_SUCCESS)
        return status;

    for (int i = model->input_count; i < model->port_count; i++) {
        struct model_value *output = &model->values.at[model->port_values[i]];
        output->is_needed = output->is_used_as_is = true;
    }
    drop_unneeded(model);
    return VX_SUCCESS;
}
