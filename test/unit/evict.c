/* A full cache loses what was used longest ago, and nothing that is not ours. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cl/cache.h"
#include "cl/evict.h"
#include "cl/pocl_cache.h"
#include "support/files.h"

#define FOLDER_OF(letter) "AB/" letter "BCDEFGHIJKLMNOPABCDEFGHIJKLMNOPABCDE"

static const char *entry_name(int key)
{
    return scratch_printf("cache/%032x.bin", key);
}

static void store(int key)
{
    cache_store(NULL, (uint64_t[]){0, key}, (const unsigned char *)"binary", sizeof "binary");
}

static void set_last_use(const char *name, time_t seconds)
{
    const struct timespec times[] = {{seconds, 0}, {seconds, 0}};
    assert_int_equal(utimensat(AT_FDCWD, temp_path(name), times, 0), 0);
}

/* It takes no room on the disk. */
static void enlarge(const char *name, int eighths_of_limit)
{
    assert_int_equal(truncate(temp_path(name), CACHE_MAX_BYTES / 8 * (off_t)eighths_of_limit), 0);
}

TEST(the_least_recently_used_entries_go)
{
    scratch_setenv("RUNVX_CACHE_DIR", temp_path("cache"));
    for (int key = 1; key <= 5; key++) {
        store(key);
        if (key > 1)
            enlarge(entry_name(key), 2);
        set_last_use(entry_name(key), key);
    }
    const char *others[] = {entry_name(99), "cache/notes.txt"};
    for (size_t i = 0; i < ARRAY_COUNT(others); i++) {
        write_text(others[i], "not an entry");
        enlarge(others[i], 8);
        set_last_use(others[i], i == 0 ? 10 : 0);
    }

    /* Neither a hit nor a store within the minute looks at the folder. */
    store(6);
    set_last_use("cache/.last-looked", 0);
    free(cache_load(NULL, (uint64_t[]){0, 1}, &(size_t){0}));
    assert_true(file_exists(entry_name(2)));

    store(7);
    for (int key = 1; key <= 7; key++)
        assert_int_equal(file_exists(entry_name(key)), key != 2 && key != 3);
    assert_true(file_exists(others[0]) && file_exists(others[1]));
}

static void use_folder(const char *name)
{
    write_text(scratch_printf("%s/fused/0-0-0/fused.so", name), "code");
    const char *binary = scratch_printf("poclbin %s", name);
    char *path = pocl_cache_use(temp_folder(), (const unsigned char *)binary, strlen(binary));
    defer(free, path);
    assert_string_equal(path, temp_path(name));
    pocl_cache_share_kernel(path, "fused", (size_t[]){1, 1});
}

TEST(only_pocls_folders_that_are_ours_go)
{
    scratch_setenv("POCL_WORK_GROUP_SPECIALIZATION", NULL);
    write_text(FOLDER_OF("A") "/program.bc", "somebody else's");
    use_folder(FOLDER_OF("B"));
    use_folder(FOLDER_OF("C"));
    assert_file_text(FOLDER_OF("B") "/fused/1-1-1-goffs0-smallgrid/fused.so", "code");
    const char *old = scratch_printf("runvx-folders/AB%s", strchr(FOLDER_OF("B"), '/') + 1);
    const char *used = scratch_printf("runvx-folders/AB%s", strchr(FOLDER_OF("C"), '/') + 1);
    set_last_use(old, 1);
    set_last_use(used, 1);
    use_folder(FOLDER_OF("C"));

    /* Links are quicker to make than files. */
    const char *filler = write_text("filler", "");
    set_last_use("filler", 2);
    for (int i = 0; i < CACHE_MAX_FILES; i++) {
        const char *name =
            scratch_printf("runvx-folders/PPPPPPPPPPPPPPPPPPPPPPPPPPPP%c%c%c%c", 'A' + i % 16,
                           'A' + i / 16 % 16, 'A' + i / 256 % 16, 'A' + i / 4096);
        assert_int_equal(link(filler, temp_path(name)), 0);
    }

    pocl_cache_evict(temp_folder());
    assert_false(file_exists(FOLDER_OF("B")) || file_exists(old));
    assert_true(file_exists(FOLDER_OF("A")) && file_exists(FOLDER_OF("C")));
    struct stat info;
    assert_int_equal(stat(filler, &info), 0);
    assert_int_equal(info.st_nlink, CACHE_MAX_FILES / 4 * 3); /* one is `filler`, and one is C's */
}
