/* Blocks and strings that are freed all together. Each function returns NULL if memory ran out. */
#pragma once

#include "base/text.h"
#include "base/vec.h"

/* A zeroed arena is empty. */
struct arena {
    VEC(void *) blocks;
};

/* Takes over a block from malloc(), which may be NULL, and returns it. */
void *arena_keep(struct arena *arena, void *block);

/* Zeroed. */
void *arena_allocate(struct arena *arena, size_t size);
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

void arena_free(struct arena *arena);
