#include "cl/pages.h"

#include <string.h>

#include "support/test.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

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

#ifdef __SANITIZE_ADDRESS__
TEST(the_sanitizer_sees_one_byte_too_many)
{
    for (size_t size = 100; size < 3 << 20; size *= 150) {
        struct pages pages;
        char *bytes = pages_allocate(&pages, size);
        assert_null(__asan_region_is_poisoned(bytes, size));
        assert_true(__asan_address_is_poisoned(bytes + size));
        pages_free(&pages);
    }
}
#endif
