#include "cl/cache.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/folders.h"
#include "base/text.h"
#include "cl/evict.h"

#define MAGIC "runvx 1"

struct header {
    char magic[8];
    uint64_t key[2];
    uint64_t size;
    uint64_t checksum;
};

static struct header header_for(const uint64_t key[2], const unsigned char *binary, size_t size)
{
    return (struct header){MAGIC, {key[0], key[1]}, size, XXH3_64bits(binary, size)};
}

/* In the usual folder, if `folder` is NULL. */
static char *entry_path(const char *folder, const uint64_t key[2])
{
    const char *own = folder ? folder : getenv("RUNVX_CACHE_DIR");
    const char *xdg = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    struct text path = {0};
    if (own && *own)
        text_printf(&path, "%s", own);
    else if (xdg && *xdg == '/')
        text_printf(&path, "%s/runvx", xdg);
    else if (home && *home)
        text_printf(&path, "%s/.cache/runvx", home);
    else
        return NULL;
    text_printf(&path, "/%016" PRIx64 "%016" PRIx64 ".bin", key[0], key[1]);
    return text_take(&path);
}

static unsigned char *read_entry(FILE *file, const uint64_t key[2], size_t *size)
{
    struct stat status;
    struct header header;
    if (fstat(fileno(file), &status) != 0 || fread(&header, sizeof header, 1, file) != 1 ||
        header.size != status.st_size - sizeof header)
        return NULL;

    unsigned char *binary = malloc(header.size);
    if (binary && fread(binary, header.size, 1, file) == 1) {
        struct header expected = header_for(key, binary, header.size);
        if (memcmp(&header, &expected, sizeof header) == 0) {
            *size = header.size;
            return binary;
        }
    }
    free(binary);
    return NULL;
}

static unsigned char *load_from(const char *folder, const uint64_t key[2], size_t *size)
{
    char *path = entry_path(folder, key);
    FILE *file = path ? fopen(path, "rbe") : NULL;
    free(path);
    if (!file)
        return NULL;
    unsigned char *binary = read_entry(file, key, size);
    if (binary)
        (void)futimens(fileno(file), NULL);
    fclose(file);
    return binary;
}

unsigned char *cache_load(const char *spare, const uint64_t key[2], size_t *size)
{
    unsigned char *binary = load_from(NULL, key, size);
    return binary || !spare ? binary : load_from(spare, key, size);
}

bool cache_replace_file(const char *path, const struct iovec *parts, int count)
{
    struct text name = {0};
    text_printf(&name, "%s.XXXXXX", path);
    char *temporary = text_take(&name);
    if (!temporary)
        return false;
    make_parents(temporary);

    ssize_t size = 0;
    for (int i = 0; i < count; i++)
        size += (ssize_t)parts[i].iov_len;
    int file = mkostemp(temporary, O_CLOEXEC);
    bool is_done = file >= 0 && writev(file, parts, count) == size;
    is_done = file >= 0 && close(file) == 0 && is_done && rename(temporary, path) == 0;
    if (file >= 0 && !is_done)
        unlink(temporary);
    free(temporary);
    return is_done;
}

/* Also that of one which a process was writing as it died. */
static bool has_entry_name(const char *name)
{
    size_t digits = strspn(name, "0123456789abcdef");
    const char *ending = name + digits;
    return digits == 2 * sizeof(uint64_t[2]) &&
           (strcmp(ending, ".bin") == 0 || fnmatch(".bin.??????", ending, 0) == 0);
}

static bool is_entry(int folder, const char *name)
{
    char magic[sizeof MAGIC];
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    bool is_read = read(file, magic, sizeof magic) == sizeof magic;
    close(file);
    return is_read && memcmp(magic, MAGIC, sizeof magic) == 0;
}

static bool store_in(const char *folder, const uint64_t key[2], const unsigned char *binary,
                     size_t size)
{
    struct header header = header_for(key, binary, size);
    struct iovec parts[] = {{&header, sizeof header}, {(void *)binary, size}};
    char *path = entry_path(folder, key);
    bool is_stored = path && cache_replace_file(path, parts, 2);
    if (is_stored)
        evict(dirname(path), &(struct cache_files){has_entry_name, is_entry, NULL});
    free(path);
    return is_stored;
}

void cache_store(const char *spare, const uint64_t key[2], const unsigned char *binary, size_t size)
{
    if (!store_in(NULL, key, binary, size) && spare)
        store_in(spare, key, binary, size);
}
