/* Between a tensor of the library and its copy on the host. */
#pragma once

#include "io/tensor.h"
#include "transfer/transfer.h"

/* What a virtual tensor still leaves open is 0. */
struct tensor_layout tensor_layout_of(vx_reference ref);

/* Does nothing if the copy has its bytes already. The caller frees them. */
enum status tensor_allocate(struct tensor *copy, vx_reference ref, struct place place);

/* Fetching allocates. */
enum status tensor_fetch(struct tensor *copy, vx_reference ref, struct place place);
enum status tensor_store(const struct tensor *copy, vx_reference ref, struct place place);

/* The state of a transfer: a tensor, and the file that it last went to or came from. */
struct tensor_transfer {
    struct tensor tensor;
    struct tensor_file file;
    char *name;
};

/* Points `file` at the file that a pattern names for a frame. */
enum status tensor_transfer_name(struct tensor_transfer *state, const struct transfer *transfer,
                                 const char *pattern, int frame);
void tensor_transfer_close(struct tensor_transfer *state);
