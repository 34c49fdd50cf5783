/* The names of a transfer's files, for code that does not know the type of its object. */
#pragma once

#include "io/sequence.h"
#include "transfer/transfer.h"

/* Its object, if that is a pyramid; else NULL. */
vx_pyramid transfer_pyramid(const struct transfer *transfer);

/* Whether each frame has a file of its own. */
bool transfer_is_sequence(const struct transfer *transfer);

/* The frame of its files at which the next launch starts. */
int transfer_first_frame(const struct transfer *transfer);

/* How many files a frame is spread over: 1, or a pyramid's levels. */
int transfer_file_count(const struct transfer *transfer);

/* One of those, through all frames. */
struct sequence transfer_files(const struct transfer *transfer, int index);

/* The same, for one frame. The caller frees it; NULL if out of memory. */
char *transfer_file(const struct transfer *transfer, int frame, int index);
