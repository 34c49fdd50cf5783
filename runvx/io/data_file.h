/* A file of numbers: those of a tensor, of a list of items, or of a scalar. */
#pragma once

#include "base/fault.h"

struct data_file {
    struct place place;
    const char *name; /* "-", "-.npy" and the like are standard input or output */
    bool is_golden;   /* one that is missing or does not fit is a failed comparison */
    bool is_tolerant; /* the comparison allows some error, so the golden may be rounded */
};

static inline enum status data_file_unfit(const struct data_file *file)
{
    return file->is_golden ? STATUS_MISMATCH : STATUS_BAD_INPUT;
}

/* Refuses a Git LFS pointer. Close the stream also after a failure. */
enum status data_file_open(const struct data_file *file, FILE **stream);
void data_file_close(FILE **stream);

/* Whether this run writes the file, so that more may come after its end. */
bool data_file_may_grow(const char *name);

/* Whether there is another byte, which stays unread. */
enum status data_file_peek(const struct data_file *file, FILE *stream, bool *has_more);

enum status data_file_unreadable(const struct data_file *file);

/* The name to give to output_open. */
const char *data_file_output(const char *name);
