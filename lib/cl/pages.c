#include "cl/pages.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/arith.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size)   ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

enum {
    ALIGNMENT = 128,
    HUGE_PAGE = 2 << 20,
    /* Buffers that began alike would share cache sets, and loads would wait on unrelated stores. */
    STAGGER = 2560,
    STAGGERS = 8,
};

static char *align(char *address, size_t alignment)
{
    return address + (-(uintptr_t)address & (alignment - 1));
}

/* Tells AddressSanitizer that only `size` bytes of a larger block may be touched. */
static void *fence(char *block, size_t block_size, char *bytes, size_t size)
{
    ASAN_POISON_MEMORY_REGION(block, bytes - block);
    ASAN_POISON_MEMORY_REGION(bytes + size, block + block_size - (bytes + size));
    return bytes;
}

/* A huge page takes one fault and one TLB entry, where small ones take 512. */
static void *map_huge(struct pages *owner, size_t size)
{
    static atomic_uint count;
    size_t offset = (size_t)(count++ % STAGGERS) * STAGGER;
    size_t mapped = round_up(offset + size, HUGE_PAGE) + HUGE_PAGE;
    void *start = mmap(NULL, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    *owner = (struct pages){start, mapped};

    /* The last page is huge only if at least half of it is used. */
    char *first = align(start, HUGE_PAGE);
    madvise(first, (offset + size + HUGE_PAGE / 2) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return fence(start, mapped, first + offset, size);
}

void *pages_allocate(struct pages *owner, size_t size)
{
    if (size >= HUGE_PAGE / 2)
        return map_huge(owner, size);
    char *start = calloc(1, size + ALIGNMENT);
    *owner = (struct pages){start, 0};
    return start ? fence(start, size + ALIGNMENT, align(start, ALIGNMENT), size) : NULL;
}

void pages_free(struct pages *owner)
{
    ASAN_UNPOISON_MEMORY_REGION(owner->start, owner->mapped);
    if (owner->mapped)
        munmap(owner->start, owner->mapped);
    else
        free(owner->start);
    *owner = (struct pages){0};
}
