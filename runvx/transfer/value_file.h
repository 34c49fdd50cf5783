/*
 * A text file with the same few values for each frame, as scalars and thresholds have it. White
 * space parts them, except that a string which has its frame to itself is a whole line.
 */
#pragma once

#include "gdf/value.h"
#include "io/output.h"
#include "transfer/transfer.h"

enum {
    VALUE_FILE_MAX_PER_FRAME = 2,
};

struct value_file {
    char *name;
    FILE *file;            /* opened by the first read */
    struct output *output; /* opened by the first write; closing discards it unless committed */
    vx_enum type;
    int per_frame;
    int frame; /* the next one in the file */
    struct place place;
    enum status if_missing; /* what it means that the file, or part of a frame, is not there */
};

/* Touches no file. Close it also after a failure. */
enum status value_file_prepare(struct value_file *file, const struct transfer_request *request,
                               vx_enum type, int per_frame);

/* Reads `per_frame` values for a step of the transfer whose state the file is, or sets `*ended`. */
enum status value_file_read(const struct transfer *transfer, struct value *values, bool *ended);

/* The same for an input, which also finds out whether it goes on. */
enum status value_file_step(struct transfer *transfer, struct value *values);

/* Whether a value is a whole line, and not a word. */
bool value_file_takes_lines(const struct value_file *file);

/* Whether anything is left to read. */
bool value_file_has_more(struct value_file *file);

/* Writes a line that has the value `per_frame` times. */
enum status value_file_write(struct value_file *file, const struct value *value);

void value_file_close(struct value_file *file);
