/*
 * ONNX models. A model is read once, and becomes a network for each set of input shapes: all that
 * follows from those is worked out on the way.
 */
#pragma once

#include "op/network.h"

enum {
    ONNX_MAX_PORTS = 64,               /* inputs and outputs together */
    ONNX_MAX_KNOWN_ELEMENTS = 1 << 16, /* of a constant that is worked out on import */
};

struct onnx_model;

/* An input or an output, as the model declares it. */
struct onnx_port {
    const char *name;
    vx_enum type;              /* as it is stored; 0 if it is not declared */
    struct tensor_shape shape; /* 0 for an extent or a rank that is open */
    bool is_input;
    bool decides_shape; /* so its elements must be known on import */
    bool is_empty_list; /* as declared. No tensor is, so it may be left out */
};

/*
 * `names` are the tensors to give, or none for the model's own outputs; nodes that those do not
 * need are left out. Whatever cannot run is reported at once, a line for each thing.
 */
vx_status onnx_open(const char *path, const char *const *names, int name_count, struct diag *diag,
                    struct onnx_model **out);

/* Accepts NULL. */
void onnx_close(struct onnx_model *model);

/* Inputs come first. NULL beyond the last. */
const struct onnx_port *onnx_port(const struct onnx_model *model, int index);

/* See rvxListNetworkFiles(). */
vx_status onnx_list_files(const char *path, rvx_file_f visit, void *user, struct diag *diag);

struct onnx_input {
    vx_enum type; /* 0 if it is left out */
    struct tensor_shape shape;
    const void *elements; /* packed, if it decides a shape */
};

/* The network borrows from the model. Sets `culprit` to the input at fault, or -1. */
vx_status onnx_import(const struct onnx_model *model, const struct onnx_input *inputs,
                      struct diag *diag, int *culprit, struct network **out);

/* Accepts NULL. */
void onnx_network_free(struct network *network);
