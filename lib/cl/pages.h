/* Zeroed host memory, placed so that kernels stream through it quickly. */
#pragma once

#include <stddef.h>

/* Zeroed, it owns nothing. */
struct pages {
    void *start;
    size_t mapped; /* the size of a mapping, or 0 if `start` is from calloc() */
};

/* Returns `size` bytes inside `owner`, aligned to 128 and not yet touched; or NULL. */
void *pages_allocate(struct pages *owner, size_t size);
void pages_free(struct pages *owner);
