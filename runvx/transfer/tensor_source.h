/*
 * The tensors of a read or a golden, frame by frame. A numbered file holds one. Any other file
 * holds one for each frame or, unless it is standard input, just one that serves every frame.
 */
#pragma once

#include "io/tensor_file.h"
#include "transfer/transfer.h"

/* A zeroed source is ready. */
struct tensor_source {
    bool is_tolerant; /* the caller may set it, for a golden */

    struct tensor tensor;
    char *name; /* of the file that it came from */
    struct tensor_reader reader;
    bool is_constant; /* the file holds no other, and is closed */
};

enum tensor_supply {
    TENSOR_NEW,
    TENSOR_KEPT, /* as it was after the last step */
    TENSOR_NONE,
};

/* Fills `tensor` for the frame that the transfer is stepping. */
enum status tensor_source_step(struct tensor_source *source, const struct transfer *transfer,
                               enum tensor_supply *supply);

/* Whether an unnumbered file has a tensor after those that were taken. */
enum status tensor_source_peek(struct tensor_source *source, bool *has_more);

void tensor_source_close(struct tensor_source *source);
