/*
 * A network as plain data: tensors of known shapes, and steps of a few kinds between them. lib/onnx
 * makes one from a model, and kernels/network expands it.
 *
 * A step says what its result holds, and not where: layouts are chosen as it is expanded.
 */
#pragma once

#include "op/tensor.h"

/* As in ONNX and NumPy, the slowest axis comes first. There may be none, and an extent may be 0. */
struct extents {
    int rank;
    int64_t at[TENSOR_MAX_DIMS];
};

/* An index in the network's tensors. 0 is no tensor. */
typedef int tensor_id;

struct network_tensor {
    vx_enum type; /* of a tensor's elements, or VX_TYPE_BOOL */
    struct extents shape;
    const char *name; /* may be NULL */
    int layer;        /* that makes it, or -1 */

    bool is_constant;
    const void *elements; /* of a small constant that is known before anything runs */
    void *buffer;         /* a struct buffer, for a constant that is large or that a step reads */
    bool is_computed;     /* a step gives it */
};

enum {
    MAP_MAX_INPUTS = 8
};

enum step_kind {
    STEP_MAP, /* `formula`, element by element, with NumPy's broadcasting */
    STEP_RESHAPE,
    STEP_VIEW,
    STEP_CONCAT,   /* along `axis` */
    STEP_GATHER,   /* the slices along `axis` that a list names; zeros for one that is not there */
    STEP_RESAMPLE, /* along `axis`: sums of slices, by indices and weights of [results, taps] */

    /* Weights are in panels, as [blocks or groups, panels, taps, channels, PANEL_COLUMNS]. */
    STEP_WINDOW,  /* a contraction over [N, C, ...] */
    STEP_PRODUCT, /* of [..., rows, terms] and weights */

    /* These work along the middle axis of three. */
    STEP_REDUCE,  /* by `operation`. Integers total to INT64 */
    STEP_RANK,    /* the INT32 indices of the extremes that `operation` names, best first */
    STEP_SCAN,    /* running sums */
    STEP_SOFTMAX, /* the last axis is 1 */
    STEP_LOG_SOFTMAX,
};

/* Axis i of the result takes every steps[i]-th element of axes[i]; a step of 0 repeats one. */
struct step_view {
    int axes[TENSOR_MAX_DIMS], steps[TENSOR_MAX_DIMS];
    int starts[TENSOR_MAX_DIMS]; /* for each axis of the input */
};

/* Each list is for the axes after N and C. */
struct step_window {
    enum contraction_kind kind;
    int taps[CONTRACTION_AXES], steps[CONTRACTION_AXES], dilations[CONTRACTION_AXES];
    int paddings[CONTRACTION_AXES];
};

struct step {
    enum step_kind kind;
    union {
        const char *formula; /* a literal, as for op_formula(). It sees a FLOAT16 as its bits */
        int axis;
        vx_enum operation; /* RVX_REDUCE_* */
        struct step_view view;
        struct step_window window;
    };
    int first_input, input_count; /* in the network's `operands` */
    tensor_id output;
};

/* A node of the model that has work to do in every run. */
struct network_layer {
    const char *name, *operator_name;
    int first_output, output_count; /* in the network's `layer_outputs` */
};

/* A layer that changes nothing has its input's tensor, under another name. */
struct layer_output {
    tensor_id tensor;
    const char *name;
};

/* Steps come after those whose results they read. */
struct network {
    VEC(struct network_tensor) tensors;
    VEC(struct step) steps;
    VEC(tensor_id) operands;
    VEC(struct network_layer) layers;
    VEC(struct layer_output) layer_outputs;
    VEC(tensor_id) inputs, outputs;
};

static inline int64_t extents_count(const struct extents *shape)
{
    int64_t count = 1;
    for (int i = 0; i < shape->rank; i++)
        count *= shape->at[i];
    return count;
}

static inline struct tensor_shape extents_as_shape(const struct extents *extents)
{
    struct tensor_shape shape = {.rank = extents->rank ? extents->rank : 1};
    for (int i = 0; i < TENSOR_MAX_DIMS; i++)
        shape.dims[i] = i < extents->rank ? extents->at[extents->rank - 1 - i] : 1;
    return shape;
}

static inline vx_enum stored_type(vx_enum type)
{
    return type == VX_TYPE_BOOL ? VX_TYPE_UINT8 : type;
}

/* As a formula reads and writes it. */
static inline vx_enum formula_type(vx_enum type)
{
    return type == VX_TYPE_FLOAT16 ? VX_TYPE_UINT16 : stored_type(type);
}

/* An element as a formula has it: an integer, or the bits of a float. */
int64_t tensor_element(const struct network_tensor *tensor, int64_t index);

/* One of the network's tensors, and the object that it is to be read from or stored in. */
struct network_port {
    tensor_id tensor;
    struct op_arg arg;
};

/*
 * Adds the steps of a run. The inputs are the first ports, in order. Layer i is node call->node + 1
 * + i of the IR, and `call` has no operation and no arguments of its own.
 */
vx_status network_expand(struct op_call *call, const struct network *network,
                         const struct network_port *ports, int port_count);

/* Adds the steps that fill the buffers of constants, which must run once before any other. */
vx_status network_expand_constants(struct op_call *call, const struct network *network);
