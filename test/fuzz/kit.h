/* What the targets share. Besides crashes and leaks, they look for faults that go unreported. */
#pragma once

#include "fuzz/sandbox.h"
#include "run/run.h"

/* A failure has an error message, and a success has none. Empties the list. */
void expect_reported(enum status status, struct faults *faults);

/* As `runvx check` does, with these descriptions of $1, $2, ... */
void check_script(const char *name, const char *const *objects, int object_count);

/*
 * Keeps what follows a line of four dashes as the files data, data.npy and data.png, for the text
 * before it to name. Returns the size of that text.
 */
size_t split_off_data(const uint8_t *data, size_t size);

/* Reads the bytes as an input and as a golden, at their own size and format and at others. */
void read_as_frames(const char *name, const uint8_t *data, size_t size);
