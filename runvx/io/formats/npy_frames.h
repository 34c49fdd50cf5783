/*
 * Frames in .npy files. An array is one frame, or has a leading axis that counts them. Arrays may
 * also follow one another, which is how a pipe takes frames. For use within io/.
 */
#pragma once

#include "io/formats/npy.h"
#include "io/output.h"

struct npy_reader {
    /* The caller sets these, and zeroes the rest. */
    struct data_file file;
    FILE *stream;
    struct npy_array frame; /* what each must be; float64 serves for any float */
    char user[80];          /* what takes them, for messages */
    bool has_one_channel;   /* so there may be a last axis of 1 */
    bool may_grow;          /* frames go on to the end of the file, whatever the header said */

    struct npy_array array;
    size_t frames, taken; /* of that array */
    bool has_started;
    uint8_t *stored; /* a frame to convert or, in Fortran order, all of them */
};

/* Whether there is a next frame. */
enum status npy_peek(struct npy_reader *reader, bool *has_frame);

/* Takes the frame that npy_peek found, packed. */
enum status npy_read(struct npy_reader *reader, uint8_t *bytes);

/* Passes over it unread, if that is possible. */
bool npy_skip(struct npy_reader *reader);

/* Leaves the stream open. */
void npy_reader_free(struct npy_reader *reader);

/* Prepares the output for the elements of a frame, which has `index` frames before it. */
enum status npy_start_frame(struct output *output, const struct npy_array *frame, int index,
                            struct place place);
