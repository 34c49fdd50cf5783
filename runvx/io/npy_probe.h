/* What the header of a .npy file says, for an object that takes its size from there. */
#pragma once

#include "io/data_file.h"
#include "io/frame.h"
#include "io/tensor.h"

/* The whole array as one tensor. NumPy's usual float64 becomes FLOAT32, as expressions have it. */
enum status npy_probe_tensor(const struct data_file *file, struct tensor_layout *layout);

/* Sets the size for the format that `shape` has. Reading will tell if the rest does not fit. */
enum status npy_probe_size(const struct data_file *file, struct frame_shape *shape);
