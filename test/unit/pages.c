#include "cl/pages.h"

#include <string.h>

#include "support/test.h"

/* Sizes around half, one and one and a half huge pages, each at every offset that it may get. */
TEST(pages_are_aligned_zeroed_and_writable_to_the_end)
{
    static const size_t sizes[] = {1, (1 << 20) - 1, 1 << 20, 2 << 20, (3 << 20) + 1};
    static char zeros[4 << 20];
    for (size_t i = 0; i < 8 * ARRAY_COUNT(sizes); i++) {
        struct pages pages;
        size_t size = sizes[i / 8];
        char *bytes = pages_allocate(&pages, size);
        assert_non_null(bytes);
        assert_int_equal((uintptr_t)bytes % 128, 0);
        assert_int_equal(memcmp(bytes, zeros, size), 0);
        memset(bytes, 1, size);
        pages_free(&pages);
        assert_null(pages.start);
    }
}
