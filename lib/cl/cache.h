/*
 * Program binaries on disk, in $RUNVX_CACHE_DIR, $XDG_CACHE_HOME/runvx or ~/.cache/runvx. Processes
 * may share the folder. It is only ever a short cut: a damaged entry is a miss, and a failed write
 * is dropped. Storing an entry may evict others: see evict.h.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/uio.h>

/* `spare` is a folder for entries that the usual one will not take, or NULL. */

/* The caller frees the result. NULL on a miss. */
unsigned char *cache_load(const char *spare, const uint64_t key[2], size_t *size);

void cache_store(const char *spare, const uint64_t key[2], const unsigned char *binary,
                 size_t size);

/* Makes the file's folders, and replaces it in one step, since other processes may be reading. */
bool cache_replace_file(const char *path, const struct iovec *parts, int count);
