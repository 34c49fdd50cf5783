/* The structs that kernels take in a scalar, such as NN_CONVOLUTION_PARAMS, as lists of fields. */
#pragma once

#include "gdf/value.h"

enum {
    MAX_PARAMETER_FIELDS = 10
};

struct parameters {
    char bytes[MAX_PARAMETER_FIELDS * sizeof(vx_size)];
};

/* In bytes; 0 for any other type. */
size_t parameters_size(vx_enum type);

/* `type` must be such a struct. Its padding is cleared. */
enum status parse_parameters(struct word list, vx_enum type, struct parameters *parameters);
