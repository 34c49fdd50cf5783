#include "cl/cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/text.h"

struct header {
    char magic[8];
    uint64_t key[2];
    uint64_t size;
    uint64_t checksum;
};

static struct header header_for(const uint64_t key[2], const unsigned char *binary, size_t size)
{
    return (struct header){"runvx 1", {key[0], key[1]}, size, XXH3_64bits(binary, size)};
}

static char *entry_path(const uint64_t key[2], const char *suffix)
{
    const char *own = getenv("RUNVX_CACHE_DIR");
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
    text_printf(&path, "/%016" PRIx64 "%016" PRIx64 "%s", key[0], key[1], suffix);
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

unsigned char *cache_load(const uint64_t key[2], size_t *size)
{
    char *path = entry_path(key, ".bin");
    FILE *file = path ? fopen(path, "rbe") : NULL;
    free(path);
    if (!file)
        return NULL;
    unsigned char *binary = read_entry(file, key, size);
    fclose(file);
    return binary;
}

static void make_parents(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

void cache_store(const uint64_t key[2], const unsigned char *binary, size_t size)
{
    char *path = entry_path(key, ".bin"), *temporary = entry_path(key, ".XXXXXX");
    if (path && temporary) {
        make_parents(path);
        int file = mkostemp(temporary, O_CLOEXEC);
        if (file >= 0) {
            struct header header = header_for(key, binary, size);
            bool is_whole = write(file, &header, sizeof header) == sizeof header &&
                            write(file, binary, size) == (ssize_t)size;
            if (close(file) != 0 || !is_whole || rename(temporary, path) != 0)
                unlink(temporary);
        }
    }
    free(temporary);
    free(path);
}
