/* Feeds libjpeg from a stream, and keeps the bytes, to tell padding from damage. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include <jpeglib.h>

struct jpeg_input {
    struct jpeg_source_mgr manager;
    FILE *stream;
    JOCTET *bytes; /* for the caller to free */
    size_t size, capacity;
    size_t judged; /* up to here, padding has been accounted for */
};

struct jpeg_input jpeg_input_from(FILE *stream);

/* Whether the `count` bytes that libjpeg has just found no use for are harmless. */
bool jpeg_input_is_padding(j_decompress_ptr jpeg, size_t count);

/* Returns to the stream what was read beyond the picture. */
void jpeg_input_give_back(const struct jpeg_input *input);
