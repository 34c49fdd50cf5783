/* A rectangle of an object's elements, and copying it to and from memory of any layout. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "cl/buffer.h"

/* Elements in host memory. Strides are in bytes. */
struct patch {
    uint8_t *at;
    ptrdiff_t stride_x, stride_y;
};

struct region {
    struct buffer *buffer; /* NULL if the elements are in the program's memory, at `home.at` */
    size_t offset;         /* of the first element in the buffer */
    struct patch home;
    size_t width, height, item_size;
    /* One-bit pixels go by the byte: these bits of a row's end bytes are other pixels'. */
    uint8_t foreign_first, foreign_last;
    bool is_whole; /* nothing else in the buffer matters */
};

/* `count` packed elements, `offset` bytes into a buffer. */
struct region region_of_items(struct buffer *buffer, size_t offset, size_t count, size_t item_size);

/* For copying all of the region, in or out. */
static inline enum access region_access(const struct region *region, bool is_write)
{
    return !is_write ? ACCESS_READ : region->is_whole ? ACCESS_REPLACE : ACCESS_WRITE;
}

/* Brings the elements to the host, at `home.at`, until region_close() with the same `access`. */
vx_status region_open(struct region *region, enum access access, struct diag *diag);
void region_close(const struct region *region, enum access access);

/* Copies as many elements as the region has from one patch to another. */
void region_move(const struct region *region, struct patch to, struct patch from);

/* Opens the region, copies `other` into it or it into `other`, and closes it. */
vx_status region_copy(struct region region, struct patch other, bool is_write, struct diag *diag);
