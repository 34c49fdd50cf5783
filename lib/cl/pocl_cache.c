#include "cl/pocl_cache.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/pocl_folder.h"
#include "base/text.h"
#include "base/vec.h"
#include "cl/cache.h"
#include "cl/evict.h"

#define UNCACHED     "_UNCACHED_"
#define HASH_LETTERS "ABCDEFGHIJKLMNOP"

/* Holds an empty file for each folder that is ours, under its name without the slash. */
#define OUR_FOLDERS "runvx-folders"

enum {
    HEADER_BYTES = 128, /* the folder's name is within these, in every version */
    MIN_FOLDER_NAME = 32,
    MAX_DEPTH = 4,
};

struct span {
    const char *at;
    size_t size;
};

char *pocl_cache_find(const char *platform)
{
    if (strcmp(platform, "Portable Computing Language") != 0)
        return NULL;
    char folder[PATH_MAX];
    pocl_folder_find(folder);
    return strdup(folder);
}

/*
 * A hash in the letters A to P, with a slash after the second; or a temporary name, if PoCL was
 * told to keep no cache. Its size is 0 if there is neither.
 */
static struct span find_folder(struct span binary)
{
    char header[HEADER_BYTES + 1] = "";
    memcpy(header, binary.at, binary.size < HEADER_BYTES ? binary.size : HEADER_BYTES);
    for (size_t i = 0; i + MIN_FOLDER_NAME < HEADER_BYTES; i++) {
        size_t size = strspn(header + i, HASH_LETTERS "/");
        if (size >= MIN_FOLDER_NAME && header[i + 2] == '/')
            return (struct span){binary.at + i, size};
        if (starts_with(header + i, UNCACHED))
            return (struct span){binary.at + i, strlen(header + i)};
    }
    return (struct span){0};
}

/* Takes a length of 32 bits, and that many bytes, off the front. */
static bool take_counted(struct span *rest, struct span *out)
{
    uint32_t size;
    if (rest->size < sizeof size)
        return false;
    memcpy(&size, rest->at, sizeof size);
    if (size > rest->size - sizeof size)
        return false;
    *out = (struct span){rest->at + sizeof size, size};
    *rest = (struct span){out->at + size, rest->size - sizeof size - size};
    return true;
}

static bool is_file_name(struct span name)
{
    if (name.size < sizeof "/.so" || name.size > PATH_MAX || name.at[0] != '/')
        return false;
    const char *ending = name.at + name.size - strlen(".so");
    return (strncmp(ending, ".so", 3) == 0 || strncmp(ending, ".bc", 3) == 0) &&
           !memchr(name.at, '\0', name.size) && !memmem(name.at, name.size, "..", 2);
}

/* A file is its counted name and contents. What lies between files differs between versions. */
static bool take_file(struct span *rest, struct span *name, struct span *contents)
{
    for (; rest->size > 0; rest->at++, rest->size--) {
        struct span after = *rest;
        if (take_counted(&after, name) && is_file_name(*name) && take_counted(&after, contents)) {
            *rest = after;
            return true;
        }
    }
    return false;
}

static bool holds(const char *path, struct span contents)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    char *found = file >= 0 ? malloc(contents.size + 1) : NULL;
    bool is_same = found && read(file, found, contents.size + 1) == (ssize_t)contents.size &&
                   memcmp(found, contents.at, contents.size) == 0;
    free(found);
    if (file >= 0)
        close(file);
    return is_same;
}

/*
 * PoCL may add a kernel for one size of work-group, which the binary lacks. If that is cut short,
 * its table of sections, which comes last, is missing; PoCL makes it again once it is gone.
 */
static int remove_if_cut(const char *path, const struct stat *info, int kind, struct FTW *place)
{
    const char *ending = strrchr(path + place->base, '.');
    if (kind != FTW_F || !ending || strcmp(ending, ".so") != 0)
        return 0;
    ElfW(Ehdr) header;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool is_whole =
        file >= 0 && read(file, &header, sizeof header) == sizeof header &&
        memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
        header.e_shoff + (uint64_t)header.e_shnum * header.e_shentsize <= (uint64_t)info->st_size;
    if (file >= 0)
        close(file);
    return is_whole ? 0 : unlink(path);
}

bool pocl_cache_mend(const char *cache, const unsigned char *binary, size_t size)
{
    struct span rest = {(const char *)binary, size}, hash = find_folder(rest), name, contents;
    if (hash.size == 0)
        return true;
    struct text folder = {0};
    text_printf(&folder, "%s/%.*s", cache, (int)hash.size, hash.at);

    bool is_sound = !folder.failed;
    while (is_sound && take_file(&rest, &name, &contents)) {
        struct text path = {0};
        text_printf(&path, "%s%.*s", text_string(&folder), (int)name.size, name.at);
        struct iovec part = {(void *)contents.at, contents.size};
        is_sound = !path.failed && (holds(text_string(&path), contents) ||
                                    cache_replace_file(text_string(&path), &part, 1));
        text_free(&path);
    }
    is_sound = is_sound && nftw(text_string(&folder), remove_if_cut, MAX_DEPTH, FTW_PHYS) == 0;
    text_free(&folder);
    return is_sound;
}

char *pocl_cache_use(const char *cache, const unsigned char *binary, size_t size)
{
    struct span name = find_folder((struct span){(const char *)binary, size});
    if (name.size == 0)
        return NULL;
    struct text path = {0};
    if (name.at[2] == '/') {
        text_printf(&path, "%s/" OUR_FOLDERS "/%.2s%.*s", cache, name.at, (int)name.size - 3,
                    name.at + 3);
        if (!path.failed && utimensat(AT_FDCWD, text_string(&path), NULL, 0) != 0)
            cache_replace_file(text_string(&path), NULL, 0);
        text_free(&path);
    }
    text_printf(&path, "%s/%.*s", cache, (int)name.size, name.at);
    return text_take(&path);
}

static bool is_hash(const char *name)
{
    return strlen(name) >= MIN_FOLDER_NAME && name[strspn(name, HASH_LETTERS)] == '\0';
}

static int remove_each(const char *path, const struct stat *info, int kind, struct FTW *place)
{
    (void)info, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(const char *our_folders, const char *hash)
{
    struct text path = {0};
    text_printf(&path, "%.*s%.2s/%s", (int)(strlen(our_folders) - strlen(OUR_FOLDERS)), our_folders,
                hash, hash + 2);
    if (!path.failed)
        (void)nftw(text_string(&path), remove_each, MAX_DEPTH, FTW_DEPTH | FTW_PHYS);
    text_free(&path);
}

void pocl_cache_evict(const char *cache)
{
    struct text path = {0};
    text_printf(&path, "%s/" OUR_FOLDERS, cache);
    if (!path.failed)
        evict(text_string(&path), &(struct cache_files){is_hash, NULL, remove_folder});
    text_free(&path);
}

void pocl_cache_share_kernel(const char *folder, const char *kernel, const size_t group_size[2])
{
    static const char *const grids[] = {"", "-smallgrid"};
    if (getenv("POCL_WORK_GROUP_SPECIALIZATION"))
        return;
    for (size_t i = 0; i < ARRAY_COUNT(grids); i++) {
        struct text path = {0};
        text_printf(&path, "%s/%s/%zu-%zu-1-goffs0%s", folder, kernel, group_size[0], group_size[1],
                    grids[i]);
        if (!path.failed)
            (void)!symlink("0-0-0", text_string(&path));
        text_free(&path);
    }
}
