/* A file for formats that are read or written out of order. Memory stands in for a pipe. */
#pragma once

#include "io/file.h"

/* Offsets count from where the picture starts in the file. */
struct seekable {
    int descriptor;
    off_t start;
    uint64_t reached; /* the end of the furthest bytes that were read or written */
    bool is_cut;      /* a read went beyond the end */
    int error;        /* the errno of a read or a write that failed, or 0 */
    FILE *own;        /* when writing */
};

enum status seekable_to_read(struct seekable *seekable, struct frame_file *file);

/* What is written can be read back. A regular file has it at once, and a pipe when finished. */
enum status seekable_to_write(struct seekable *seekable, struct frame_file *file);

/* Each returns how many bytes it moved. */
size_t seekable_read(struct seekable *seekable, uint64_t offset, void *bytes, size_t size);
size_t seekable_write(struct seekable *seekable, uint64_t offset, const void *bytes, size_t size);

uint64_t seekable_size(const struct seekable *seekable);

/* Moves the file's stream to what follows the picture. */
void seekable_pass(const struct seekable *seekable, struct frame_file *file);

/* As file_damaged and file_unwritable. */
enum status seekable_damaged(const struct seekable *seekable, const struct frame_file *file,
                             const char *reason);
enum status seekable_unwritable(const struct seekable *seekable, const struct frame_file *file,
                                const char *reason);

enum status seekable_finish(struct seekable *seekable, struct frame_file *file);

/* Accepts a zeroed one. */
void seekable_close(struct seekable *seekable);
