/* Program binaries on disk: whatever has happened to an entry, it is a hit or a clean miss. */
#include <sys/wait.h>
#include <unistd.h>

#include "cl/cache.h"
#include "support/files.h"

static const uint64_t key[2] = {0x0123456789abcdef, 7}, other_key[2] = {0x0123456789abcdef, 8};
static const char entry[] = "a/b/runvx/0123456789abcdef0000000000000007.bin";
static const unsigned char binary[] = "not really a program";

static bool is_hit(const uint64_t *wanted)
{
    size_t size = 0;
    unsigned char *found = cache_load(NULL, wanted, &size);
    if (!found)
        return false;
    defer(free, found);
    assert_int_equal(size, sizeof binary);
    assert_memory_equal(found, binary, size);
    return true;
}

static void store_in_new_folder(void)
{
    scratch_setenv("XDG_CACHE_HOME", temp_path("a/b"));
    cache_store(NULL, key, binary, sizeof binary);
}

TEST(an_entry_is_found_under_its_own_key_only)
{
    store_in_new_folder();
    assert_true(is_hit(key));
    assert_false(is_hit(other_key));

    copy_file(entry, "a/b/runvx/0123456789abcdef0000000000000008.bin");
    assert_false(is_hit(other_key));
}

TEST(any_changed_or_missing_byte_is_a_miss)
{
    store_in_new_folder();
    size_t size;
    char *bytes = read_file(entry, &size);
    for (size_t i = 0; i < size; i++) {
        write_file(entry, bytes, i);
        assert_false(is_hit(key));
        bytes[i] ^= 0x40;
        write_file(entry, bytes, size);
        assert_false(is_hit(key));
        bytes[i] ^= 0x40;
    }
    cache_store(NULL, key, binary, sizeof binary);
    assert_true(is_hit(key));
}

TEST(a_folder_that_cannot_be_made_is_a_miss)
{
    write_text("a", "a file, not a folder");
    store_in_new_folder();
    assert_false(is_hit(key));
}

TEST(without_xdg_the_home_folder_is_used)
{
    scratch_setenv("XDG_CACHE_HOME", NULL);
    scratch_setenv("HOME", temp_folder());
    cache_store(NULL, key, binary, sizeof binary);
    assert_true(file_exists(".cache/runvx/0123456789abcdef0000000000000007.bin"));
}

TEST(processes_that_share_a_cache_never_see_half_an_entry)
{
    enum {
        WRITERS = 4,
        ROUNDS = 200
    };
    store_in_new_folder();
    for (int i = 0; i < WRITERS; i++) {
        if (fork() != 0)
            continue;
        for (int round = 0; round < ROUNDS; round++)
            cache_store(NULL, key, binary, sizeof binary);
        _exit(0);
    }
    for (int round = 0; round < ROUNDS; round++)
        assert_true(is_hit(key));
    for (int i = 0; i < WRITERS; i++)
        assert_true(wait(NULL) > 0);

    assert_int_equal(count_files("a/b/runvx/*"), 1);
}
