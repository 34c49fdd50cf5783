/*
 * What the layers of vx_khr_nn share. Most are a few of a network's own steps, so a result lies
 * in whatever order suited those, and the next layer finds it there.
 */
#pragma once

#include "layer/layer.h"
#include "network/map.h"
#include "op/entry.h"

#define NN_LAYER(name) "org.khronos.nn_extension." name
#define NN_TYPES       TENSOR_FLOATS, VX_TYPE_UINT8, VX_TYPE_INT8, VX_TYPE_INT16

#define NN_IN_FLOATS                                                                                \
    "Every type is computed as FLOAT32, where fixed point stands for its value. An integer result " \
    "is rounded to nearest even, and saturated."

/* The first parameter of every layer. */
enum {
    INPUT
};

enum {
    /* So many products of two bytes, or elements of 16 bits, add up to no more than an INT32. */
    MAX_INTEGER_TERMS = INT32_MAX / (255 * 255),
};

static inline bool nn_has_floats(const struct op_call *call)
{
    return tensor_is_float(op_format(call, INPUT));
}

/* For `check` */

vx_status nn_require_rank(struct op_call *call, int param, vx_size least, vx_size most);

/* Layers work in 32 bits or more, so they need this room for each of `count` elements. */
vx_status nn_require_room(struct op_call *call, int param, int64_t count);

/* As layer_require() with the input as the model, and there must be room for both. */
vx_status nn_require_output(struct op_call *call, int param, const struct tensor_shape *shape);

/* Rejects integers, if a result would be the sum of too many. */
vx_status nn_require_exact(struct op_call *call, int param, int64_t terms);

/* For `expand` */

/* The input's values, as FLOAT32. */
struct strided nn_read_floats(struct op_call *call);
void nn_write_floats(struct op_call *call, int param, struct strided floats);
