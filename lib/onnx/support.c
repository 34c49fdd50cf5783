/* What can be known to be missing before any shape is: operators, attributes and types. */
#include <inttypes.h>
#include <stdio.h>

#include "onnx/operators.h"

static bool is_standard(const char *domain)
{
    return !domain || !*domain || strcmp(domain, "ai.onnx") == 0;
}

static void check_opset(struct onnx_model *model, struct gaps *gaps)
{
    int64_t version = 0;
    for (size_t i = 0; i < model->proto->n_opset_import; i++) {
        if (is_standard(model->proto->opset_import[i]->domain))
            version = model->proto->opset_import[i]->version;
    }
    model->opset = version > 0 && version <= NEWEST_OPSET ? (int)version : NEWEST_OPSET;
    if (model->opset != version)
        gaps_add(gaps, NULL, "its opset is %" PRId64 ", and runvx knows 1 to %d", version,
                 NEWEST_OPSET);
}

/* In a list such as "a b=1|2 c", what follows a name; or NULL. */
static const char *find_word(const char *list, const char *name, const char *separators)
{
    size_t length = strlen(name);
    for (const char *at = list; at && *at; at += strspn(at, separators)) {
        if (length > 0 && strcspn(at, "=| ") == length && strncmp(at, name, length) == 0)
            return at + length;
        at += strcspn(at, separators);
    }
    return NULL;
}

static void check_attribute(const struct model_node *node, const Onnx__AttributeProto *attribute,
                            struct gaps *gaps)
{
    const char *name = text_or_empty(attribute->name);
    const char *rest = find_word(node->op->attributes, name, " ");
    if (!rest)
        gaps_add(gaps, node->name, "%s: the attribute '%s' is not supported", node->op->name, name);
    if (!rest || *rest != '=')
        return;

    char value[64], choices[256];
    if (attribute->type == ONNX__ATTRIBUTE_PROTO__ATTRIBUTE_TYPE__STRING)
        (void)snprintf(value, sizeof value, "%.*s", (int)attribute->s.len,
                       attribute->s.len ? (const char *)attribute->s.data : "");
    else
        (void)snprintf(value, sizeof value, "%" PRId64, attribute->i);
    (void)snprintf(choices, sizeof choices, "%.*s", (int)strcspn(rest + 1, " "), rest + 1);
    if (!find_word(choices, value, "|"))
        gaps_add(gaps, node->name, "%s: %s is '%s', and only %s is supported", node->op->name, name,
                 value, choices);
}

static void check_type(int64_t type, const char *node, const char *what, struct gaps *gaps)
{
    if (!type_from_onnx(type))
        gaps_add(gaps, node, "%s of %s is not supported", what, onnx_type_name(type));
}

/* The type that a node's attribute `to` names, or -1. */
static int64_t cast_target(const Onnx__NodeProto *proto)
{
    for (size_t i = 0; i < proto->n_attribute; i++) {
        if (strcmp(text_or_empty(proto->attribute[i]->name), "to") == 0)
            return proto->attribute[i]->i;
    }
    return -1;
}

static void check_node(const struct onnx_model *model, struct model_node *node, struct gaps *gaps)
{
    const Onnx__NodeProto *proto = node->proto;
    const char *name = text_or_empty(proto->op_type);
    const struct onnx_operator *op = is_standard(proto->domain) ? find_operator(name) : NULL;
    if (!op) {
        gaps_add(gaps, node->name, "the operator %s%s%s is not supported",
                 is_standard(proto->domain) ? "" : proto->domain,
                 is_standard(proto->domain) ? "" : ".", name);
        return;
    }
    node->op = op;
    if (model->opset < op->oldest_opset)
        gaps_add(gaps, node->name, "%s is supported from opset %d on", name, op->oldest_opset);
    for (size_t i = 0; i < proto->n_attribute; i++)
        check_attribute(node, proto->attribute[i], gaps);
    if (cast_target(proto) >= 0)
        check_type(cast_target(proto), node->name, "Cast: a result", gaps);
}

/* Goes from the last node to the first, so that it has seen all who read the outputs. */
static void note_uses(struct onnx_model *model, const struct model_node *node)
{
    bool decides_shape = false;
    for (size_t i = 0; i < node->proto->n_output; i++) {
        int output = node_outputs(model, node)[i];
        decides_shape |= output >= 0 && model->values.at[output].decides_shape;
    }
    for (size_t i = 0; i < node->proto->n_input; i++) {
        int input = node_inputs(model, node)[i];
        if (input < 0 || !node->op)
            continue;
        struct model_value *value = &model->values.at[input];
        unsigned bit = i < 32 ? 1U << i : 0;
        value->decides_shape |=
            (decides_shape && !(node->op->unread_inputs & bit)) || node->op->known_inputs & bit;
        value->is_used_as_is |= type_from_onnx(cast_target(node->proto)) != VX_TYPE_FLOAT32;
    }
}

static void check_input(const struct model_value *value, struct gaps *gaps)
{
    const Onnx__TypeProto *type = value->declaration->type;
    if (type && type->value_case != ONNX__TYPE_PROTO__VALUE_TENSOR_TYPE)
        gaps_add(gaps, NULL, "the input '%s' is no plain tensor", value->name);
    else if (type && !type_from_onnx(type->tensor_type->elem_type))
        gaps_add(gaps, NULL, "the input '%s' is of %s, which is not supported", value->name,
                 onnx_type_name(type->tensor_type->elem_type));
    else if (type && type->tensor_type->shape && type->tensor_type->shape->n_dim > TENSOR_MAX_DIMS)
        gaps_add(gaps, NULL, "the input '%s' has more than %d dimensions", value->name,
                 TENSOR_MAX_DIMS);
}

/* Exporters write Python's floats as DOUBLE, and cast them at once. That loses nothing. */
static void check_constant(const struct model_value *value, struct gaps *gaps)
{
    bool is_narrowed = stored_onnx_type(value) == ONNX__TENSOR_PROTO__DATA_TYPE__DOUBLE &&
                       !value->is_used_as_is && value->dense && !value->dense->n_external_data;
    if (!is_narrowed)
        check_type(stored_onnx_type(value), value->name, "a constant", gaps);
}

void check_support(struct onnx_model *model, struct gaps *gaps)
{
    check_opset(model, gaps);
    VEC_EACH(index, model->order)
        check_node(model, &model->nodes.at[*index], gaps);
    for (int i = model->order.count - 1; i >= 0; i--)
        note_uses(model, &model->nodes.at[model->order.at[i]]);

    for (int i = 0; i < model->input_count; i++) {
        const struct model_value *input = &model->values.at[model->port_values[i]];
        model->ports[i].decides_shape = input->decides_shape;
        check_input(input, gaps);
    }
    VEC_EACH(value, model->values) {
        if (value->is_needed && value_is_stored(value))
            check_constant(value, gaps);
    }
}
