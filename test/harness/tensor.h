/* Tensors as values. element() and set_element() take indices, in which dimension 0 is fastest. */
#pragma once

#include "harness/value.h"

struct indices {
    int at[MAX_DIMS];
};

/* 1 beyond the tensor's rank. */
int extent(const struct value *tensor, int dimension);
int tensor_rank(const struct value *tensor);

/* ONNX counts axes from the slowest, or if they are negative, from the fastest. */
int dimension_of(const struct value *tensor, int64_t onnx_axis);

struct indices position_of(const struct value *tensor, int index);
int index_of(const struct value *tensor, struct indices position);
double element_at(const struct value *tensor, struct indices position);

/* The element that meets the output's `index`, where dimensions of 1 repeat. */
double broadcast_element(const struct value *tensor, const struct value *output, int index);

/* The rest is for the harness. */

const char *tensor_describe(const struct value *tensor);

/* A view begins here in every dimension of its parent, and has elements of its own. */
enum {
    VIEW_START = 1
};
struct value *tensor_new_parent(const struct value *view);
void tensor_copy_into(struct value *parent, const struct value *view);

/* As the API takes it. */
struct tensor_layout {
    vx_size rank, dims[MAX_DIMS], strides[MAX_DIMS];
};
struct tensor_layout tensor_layout(const struct value *tensor);
