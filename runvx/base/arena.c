#include "base/arena.h"

void *arena_keep(struct arena *arena, void *block)
{
    if (block && VEC_PUSH(arena->blocks, block))
        return block;
    free(block);
    return NULL;
}

void *arena_allocate(struct arena *arena, size_t size)
{
    return arena_keep(arena, calloc(1, size));
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    struct text text = {0};
    va_list args;
    va_start(args, format);
    text_vprintf(&text, format, args);
    va_end(args);
    return arena_keep(arena, text_take(&text));
}

void arena_free(struct arena *arena)
{
    VEC_EACH(block, arena->blocks)
        free(*block);
    VEC_FREE(arena->blocks);
}
