#include "cl/evict.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/vec.h"

#define STAMP ".last-looked"

enum {
    SECONDS_BETWEEN_LOOKS = 60,
};

struct file {
    char name[48];
    int64_t size, used;
};

typedef VEC(struct file) file_list;

static bool is_due(int folder)
{
    struct stat stamp;
    if (fstatat(folder, STAMP, &stamp, 0) == 0 &&
        llabs(time(NULL) - stamp.st_mtime) < SECONDS_BETWEEN_LOOKS)
        return false;
    (void)mknodat(folder, STAMP, S_IFREG | S_IRUSR | S_IWUSR, 0);
    (void)utimensat(folder, STAMP, NULL, AT_SYMLINK_NOFOLLOW);
    return true;
}

static bool describe(int folder, const char *name, struct file *file)
{
    struct stat info;
    if (strlen(name) >= sizeof file->name ||
        fstatat(folder, name, &info, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(info.st_mode))
        return false;
    *file = (struct file){.size = info.st_size,
                          .used = info.st_mtime * INT64_C(1000000000) + info.st_mtim.tv_nsec};
    memcpy(file->name, name, strlen(name));
    return true;
}

static int newest_first(const void *a, const void *b)
{
    const struct file *first = a, *second = b;
    return (first->used < second->used) - (first->used > second->used);
}

static void keep_newest(const char *path, int folder, const struct cache_files *files,
                        file_list *found)
{
    qsort(found->at, found->count, sizeof *found->at, newest_first);
    int64_t bytes = 0, count = 0;
    VEC_EACH(file, *found) {
        if (files->is_ours && !files->is_ours(folder, file->name))
            continue;
        bytes += file->size;
        if (++count <= CACHE_MAX_FILES / 4 * 3 && bytes <= CACHE_MAX_BYTES / 4 * 3)
            continue;
        struct file now; /* another process may have used it meanwhile */
        if (!describe(folder, file->name, &now) || now.used != file->used)
            continue;
        if (files->forget)
            files->forget(path, file->name);
        (void)unlinkat(folder, file->name, 0);
    }
}

void evict(const char *folder, const struct cache_files *files)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    file_list found = {0};
    int64_t bytes = 0;
    if (is_due(dirfd(listing))) {
        struct file file;
        for (const struct dirent *entry; (entry = readdir(listing));) {
            if (files->has_name(entry->d_name) && describe(dirfd(listing), entry->d_name, &file) &&
                VEC_PUSH(found, file))
                bytes += file.size;
        }
    }
    if (found.count > CACHE_MAX_FILES || bytes > CACHE_MAX_BYTES)
        keep_newest(folder, dirfd(listing), files, &found);
    VEC_FREE(found);
    closedir(listing);
}
