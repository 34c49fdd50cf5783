/*
 * Bytes that live on the host, on a device or on both, and move only when the other side asks.
 * Every view of an object (an ROI, a channel) shares its buffer, so that views cannot disagree.
 * A buffer starts as zeros, and takes no memory and makes no OpenCL call until it is used.
 * Whoever needs bytes that a run is using waits for that run, and for no later one.
 * All of this may be called from any thread.
 */
#pragma once

#include <stddef.h>

#include "base/diag.h"

struct buffer;
struct store;

enum access {
    ACCESS_READ = 1,
    ACCESS_WRITE = 2,   /* bytes that are not written keep their value */
    ACCESS_REPLACE = 6, /* every byte that matters will be written: nothing is fetched or awaited */
};

/* NULL if out of memory. */
struct buffer *buffer_create(size_t size);

/* Accepts NULL, and sets the pointer to NULL. */
void buffer_free(struct buffer **buffer);

size_t buffer_size(const struct buffer *buffer);

/*
 * Brings the host's copy up to date and lends it until buffer_unmap(), which takes the same
 * `access`. Maps may overlap, and then share one address, which is aligned to 128 bytes.
 */
vx_status buffer_map(struct buffer *buffer, enum access access, struct diag *diag, void **bytes);
void buffer_unmap(struct buffer *buffer, enum access access);

/* Copies some of the bytes out, and fetches no others from a device. */
vx_status buffer_read(struct buffer *buffer, size_t offset, size_t size, struct diag *diag,
                      void *out);

/*
 * Bring the host's copy up to date, so that a mapping need not wait. The first only has that begin
 * when the runs so far have ended, if the device can do it on its own.
 */
vx_status buffer_start_fetch(struct buffer *buffer, struct diag *diag);
vx_status buffer_fetch(struct buffer *buffer, struct diag *diag);

/*
 * Keeps the contents as they will be once the runs submitted so far have ended. Nothing is copied
 * until the buffer is written, and nothing then if it is replaced. It must not be mapped, and
 * `*kept` must be let go before the buffer is freed. `will_map` starts the way to the host.
 */
vx_status buffer_keep(struct buffer *buffer, bool will_map, struct diag *diag, struct store **kept);

/* Exchanges the contents of a buffer that is not mapped with those that were kept from it. */
void buffer_swap(struct buffer *buffer, struct store **kept);

/* Accepts NULL, and sets the pointer to NULL. */
void buffer_let_go(struct store **kept);

/* Says that the next run will write every byte that matters, before it reads any. */
vx_status buffer_discard(struct buffer *buffer, struct diag *diag);
