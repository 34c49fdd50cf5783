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
