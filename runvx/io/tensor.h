/* A tensor on the host. */
#pragma once

#include <VX/vx_ext_runvx.h>

#include "base/fault.h"
#include "gdf/value.h"

enum {
    TENSOR_MAX_RANK = RVX_MAX_TENSOR_DIMS
};

struct tensor_layout {
    vx_enum type;
    vx_size rank;
    vx_size dims[TENSOR_MAX_RANK]; /* dimension 0 varies fastest */
};

/* It owns its bytes, which hold the elements packed. */
struct tensor {
    struct tensor_layout layout;
    uint8_t *bytes;
};

size_t tensor_elements(const struct tensor_layout *layout);
size_t tensor_bytes(const struct tensor_layout *layout);
void tensor_get(const struct tensor *tensor, size_t index, struct value *value);

/* Appends "{640,480,3} FLOAT32". */
void print_tensor_layout(struct text *text, const struct tensor_layout *layout);
/* Appends an element's place: "{17,2,0}". */
void print_tensor_index(struct text *text, const struct tensor_layout *layout, size_t index);
