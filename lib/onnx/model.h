/* A model that has been read, and the steps of reading one. */
#pragma once

#include "onnx.pb-c.h"
#include "onnx/gaps.h"
#include "onnx/onnx.h"

/* docs/networks.md states these. */
enum {
    NEWEST_OPSET = 29,
    MAX_MODEL_NODES = 65536,
};

/* A tensor of the model's graph. */
struct model_value {
    const char *name;
    int writer; /* the node, or -1 */
    const Onnx__ValueInfoProto *declaration;

    /* Where the file has its elements, if it does. */
    Onnx__TensorProto *dense;
    const Onnx__SparseTensorProto *sparse;
    const Onnx__AttributeProto *literal;
    /* Once they are loaded: elements or a buffer, which it owns. */
    struct network_tensor constant;

    bool is_needed, decides_shape;
    bool is_used_as_is; /* by anything but a cast to FLOAT */
};

struct model_node {
    const Onnx__NodeProto *proto;
    const char *name;
    const struct onnx_operator *op; /* NULL if there is none */
    int first_link;                 /* of its inputs, which its outputs follow */
};

struct onnx_model {
    Onnx__ModelProto *proto;
    int opset;
    char *path;

    VEC(struct model_value) values; /* by name */
    VEC(struct model_node) nodes;   /* as in the file */
    VEC(int) links;                 /* a value, or -1 for one that is left out */
    VEC(int) order;                 /* the nodes that are needed, each after its inputs' */

    struct onnx_port ports[ONNX_MAX_PORTS];
    int port_values[ONNX_MAX_PORTS];
    int input_count, port_count;
};

static inline const int *node_inputs(const struct onnx_model *model, const struct model_node *node)
{
    return model->links.at + node->first_link;
}

static inline const int *node_outputs(const struct onnx_model *model, const struct model_node *node)
{
    return node_inputs(model, node) + node->proto->n_input;
}

static inline bool value_is_stored(const struct model_value *value)
{
    return value->dense || value->sparse || value->literal;
}

/* A field that the file leaves out is NULL. */
static inline const char *text_or_empty(const char *text)
{
    return text ? text : "";
}

/* Reports that the model's file is not what the format says, and returns the status. */
vx_status model_damaged(const struct onnx_model *model, struct diag *diag, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* file.c */

vx_status read_model_file(struct onnx_model *model, struct diag *diag);

/* Fills `bytes` from the file that a tensor names. */
vx_status read_external(const struct onnx_model *model, const Onnx__TensorProto *tensor,
                        void *bytes, size_t size, struct diag *diag);

/* links.c: finds the values, the ports, and the order of the nodes that those need. */
vx_status link_model(struct onnx_model *model, const char *const *names, int name_count,
                     struct diag *diag);

/* support.c: finds each needed node's operator, and notes all that cannot run. */
void check_support(struct onnx_model *model, struct gaps *gaps);

/* constants.c */

/* ONNX's number for a type as ours, or 0; and as its name. */
vx_enum type_from_onnx(int64_t number);
const char *onnx_type_name(int64_t number);

/* That of a stored value. */
int64_t stored_onnx_type(const struct model_value *value);

vx_status load_constant(struct onnx_model *model, struct model_value *value, struct diag *diag);

/* A tensor that is in the model's own file, into `size` bytes. False if it has another size. */
bool decode_tensor(const Onnx__TensorProto *tensor, void *bytes, size_t size);

/* A buffer with the layout of a tensor, and `elements` in it unless they are NULL. */
struct buffer *buffer_for(const struct network_tensor *tensor, const void *elements);

/* Whether a tensor of this shape can exist. */
bool extents_fit(const struct extents *shape, vx_enum type);
