/* Open files: looking ahead, fast large reads and writes, and telling that one has changed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>

enum {
    /*
     * For memory that files are read into. On AMD's Zen 3 the kernel copies a tenth as fast to an
     * address just past the start of a page, which is where malloc() puts a large block.
     */
    STREAM_ALIGNMENT = 64,
};

/* The first aligned byte of a block that has STREAM_ALIGNMENT bytes to spare. */
static inline void *stream_align(void *block)
{
    return (char *)block + -(uintptr_t)block % STREAM_ALIGNMENT;
}

/* The next byte, which stays unread, or EOF. */
static inline int stream_peek(FILE *stream)
{
    return ungetc(getc(stream), stream);
}

/* Passes over white space and zero bytes, with which pictures are padded, and then peeks. */
int stream_skip_padding(FILE *stream);

/*
 * Gives a stream that has not been used yet a buffer of many rows. Returns that, perhaps NULL, to
 * be freed once the stream is closed.
 */
void *stream_enlarge_buffer(FILE *stream);

/* Lets the other end of a pipe work ahead by much of a frame. Does nothing to any other file. */
void stream_enlarge_pipe(int descriptor);

/* As fread, but a large part of a regular file is copied by several threads. */
size_t stream_read(FILE *stream, void *bytes, size_t size);

/*
 * Passes over `size` bytes if they equal these. False, with the stream where it was, if they differ
 * or if the file is not a regular one.
 */
bool stream_skip_equal(FILE *stream, const void *bytes, size_t size);

/* Whether both describe one file, and it was not written to in between. */
bool stream_is_same_file(const struct stat *a, const struct stat *b);
