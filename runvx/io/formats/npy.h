/* NumPy's .npy files, versions 1 to 3. Their last axis is our dimension 0. For use within io/. */
#pragma once

#include "io/tensor.h"

/* How a file's elements depart from ours. */
struct npy_order {
    bool is_big_endian, is_fortran;
};

/* 'f', 'i' or 'u' */
char npy_kind(vx_enum type);

/* Checks that the file has this type and, leading ones aside, this shape. */
enum status npy_read_header(FILE *stream, const struct tensor_file *file,
                            const struct tensor_layout *layout, struct npy_order *order);

/* Puts elements that were read as the file has them into our order. */
enum status npy_reorder(struct tensor *tensor, struct npy_order order, struct place place);

enum status npy_write_header(FILE *stream, const struct tensor_layout *layout, struct place place);
