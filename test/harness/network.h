/* Runs a model on values. */
#pragma once

#include "harness/tensor.h"
#include "support/model.h"
#include "support/openvx.h"

/* As ONNX writes a shape, slowest first: ONNX_TENSOR(VX_TYPE_FLOAT32, 1, 3, 8, 8). All zeros. */
#define ONNX_TENSOR(type, ...) onnx_tensor(type, (const int[]){__VA_ARGS__, 0})
struct value *onnx_tensor(vx_enum type, const int *extents);

/* Such as "[1,3,8,8]". */
const char *onnx_shape(const struct value *tensor);

/* Returns the tensor. */
struct value *with_random_elements(struct value *tensor, struct rng *rng);

/*
 * The tensors are the model's inputs, and then what its outputs must be, bit for bit; then NULL.
 * Returns the number of launches.
 */
#define CHECK_MODEL(path, ...) check_model(path, (struct value *[]){__VA_ARGS__, NULL})
int check_model(const char *path, struct value *const *tensors);
