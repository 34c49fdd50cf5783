/*
 * Program binaries on disk, in $RUNVX_CACHE_DIR, $XDG_CACHE_HOME/runvx or ~/.cache/runvx. Processes
 * may share the folder. It is only ever a short cut: a damaged entry is a miss, and a failed write
 * is dropped.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The caller frees the result. NULL on a miss. */
unsigned char *cache_load(const uint64_t key[2], size_t *size);

void cache_store(const uint64_t key[2], const unsigned char *binary, size_t size);
