#include "fuzz/sandbox.h"

#include <dlfcn.h>
#include <errno.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <sonames.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MAX_BLOCK = 1 << 20,
};

static char folder[PATH_MAX];

struct confined {
    char path[PATH_MAX + 1 + NAME_MAX];
};

/* Only the last part of a name counts, and the folder has no links, so nothing leads out of it. */
static struct confined confine(const char *path)
{
    const char *name = basename(path);
    struct confined confined;
    (void)snprintf(confined.path, sizeof confined.path, "%s/%.*s", folder, NAME_MAX,
                   strcmp(name, "..") == 0 ? "." : name);
    return confined;
}

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    perror(what);
    abort();
}

void sandbox_put(const char *name, const void *bytes, size_t size)
{
    /* A file system may flush a file that is written over, which is slow. */
    unlink(confine(name).path);
    FILE *file = sandbox_fopen(name, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, name);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    const char *parent = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/runvx-fuzz-XXXXXX", parent ? parent : P_tmpdir);
    require(mkdtemp(folder) && atexit(remove_folder) == 0, folder);
    require(freopen(confine("empty").path, "w+", stdin) != NULL, "standard input");
    return 0;
}

/* A script may rightly ask for gigabytes. A refusal is fast, and tries other paths. */
static bool is_granted(size_t count, size_t size)
{
    if (size == 0 || count <= MAX_BLOCK / size)
        return true;
    errno = ENOMEM;
    return false;
}

void *sandbox_malloc(size_t size)
{
    return is_granted(1, size) ? malloc(size) : NULL;
}

void *sandbox_calloc(size_t count, size_t size)
{
    return is_granted(count, size) ? calloc(count, size) : NULL;
}

void *sandbox_aligned_alloc(size_t alignment, size_t size)
{
    return is_granted(1, size) ? aligned_alloc(alignment, size) : NULL;
}

void *sandbox_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset)
{
    return is_granted(1, size) ? mmap(address, size, protection, flags, file, offset) : MAP_FAILED;
}

FILE *sandbox_fopen(const char *path, const char *mode)
{
    return fopen(confine(path).path, mode);
}

int sandbox_access(const char *path, int mode)
{
    return access(confine(path).path, mode);
}

int sandbox_stat(const char *path, struct stat *info)
{
    return stat(confine(path).path, info);
}

char *sandbox_realpath(const char *path, char *resolved)
{
    return realpath(confine(path).path, resolved);
}

ssize_t sandbox_readlink(const char *path, char *target, size_t size)
{
    return readlink(confine(path).path, target, size);
}

int sandbox_glob(const char *pattern, int flags, const void *on_error, const void *found)
{
    (void)pattern, (void)flags, (void)on_error, (void)found;
    return GLOB_NOMATCH;
}

/* Only the libraries of picture formats. */
void *sandbox_dlopen(const char *path, int flags)
{
    static const char *const allowed[] = {SONAME_tiff, SONAME_webp, SONAME_webpdemux,
                                          SONAME_OpenEXRCore, SONAME_exif};
    for (size_t i = 0; i < sizeof allowed / sizeof *allowed; i++) {
        if (strcmp(path, allowed[i]) == 0)
            return dlopen(path, flags);
    }
    return NULL;
}

const char *sandbox_dlerror(void)
{
    return "there are no modules here";
}

/* As if ffmpeg were not installed. */
int sandbox_posix_spawnp(const pid_t *child, const char *program, const void *actions,
                         const void *attributes, char *const *arguments, char *const *environment)
{
    (void)child, (void)program, (void)actions, (void)attributes, (void)arguments, (void)environment;
    return ENOENT;
}

void sandbox_forbidden(void)
{
    (void)fputs("a parser reached for a file, a process or a device\n", stderr);
    abort();
}
