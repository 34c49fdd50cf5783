/* A tensor on the host, and its files: NumPy's .npy, AMD's .dat, and raw under any other name. */
#pragma once

#include <VX/vx.h>

#include "base/fault.h"
#include "gdf/value.h"

enum {
    TENSOR_MAX_RANK = 6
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

struct tensor_file {
    struct place place;
    const char *name;
    bool is_golden; /* one that is missing or does not fit is a failed comparison */
};

size_t tensor_elements(const struct tensor_layout *layout);
size_t tensor_bytes(const struct tensor_layout *layout);
void tensor_get(const struct tensor *tensor, size_t index, struct value *value);

/* Appends "{640,480,3} FLOAT32". */
void print_tensor_layout(struct text *text, const struct tensor_layout *layout);
/* Appends an element's place: "{17,2,0}". */
void print_tensor_index(struct text *text, const struct tensor_layout *layout, size_t index);

/* The file must hold exactly a tensor of this layout. */
enum status tensor_load(struct tensor *tensor, const struct tensor_file *file);
enum status tensor_save(const struct tensor *tensor, const struct tensor_file *file);

/* For the file formats. */
static inline enum status tensor_file_unfit(const struct tensor_file *file)
{
    return file->is_golden ? STATUS_MISMATCH : STATUS_BAD_INPUT;
}
