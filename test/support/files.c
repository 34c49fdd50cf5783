#include "support/files.h"

#include <errno.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *folder;
static char repository[PATH_MAX];

/* Before any test can change the working folder. */
__attribute__((constructor)) static void find_repository(void)
{
    if (!getcwd(repository, sizeof repository))
        abort();
}

const char *source_path(const char *name)
{
    return scratch_printf("%s/%s", repository, name);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    folder = NULL;
}

const char *temp_folder(void)
{
    if (!folder) {
        char *path = scratch_printf("%s/runvx-test-XXXXXX", P_tmpdir);
        if (!mkdtemp(path))
            FAIL("%s: %s", path, strerror(errno));
        defer(remove_folder, path);
        folder = path;
    }
    return folder;
}

const char *temp_path(const char *name)
{
    return name[0] == '/' ? name : scratch_printf("%s/%s", temp_folder(), name);
}

const char *write_file(const char *name, const void *bytes, size_t size)
{
    const char *path = temp_path(name);
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(scratch_printf("%.*s", (int)(slash - path), path), 0777);

    FILE *file = fopen(path, "wb");
    if (!file)
        FAIL("%s: %s", path, strerror(errno));
    size_t written = size ? fwrite(bytes, 1, size, file) : 0;
    if (fclose(file) != 0 || written != size)
        FAIL("%s: %s", path, strerror(errno));
    return path;
}

const char *write_text(const char *name, const char *text)
{
    return write_file(name, text, strlen(text));
}

char *read_file(const char *name, size_t *size)
{
    const char *path = temp_path(name);
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file)
        FAIL("%s: %s", path, strerror(errno));
    char *bytes = scratch_alloc(status.st_size + 1);
    size_t count = fread(bytes, 1, status.st_size, file);
    fclose(file);
    assert_int_equal(count, status.st_size);
    if (size)
        *size = count;
    return bytes;
}

bool file_exists(const char *name)
{
    return access(temp_path(name), F_OK) == 0;
}

size_t file_size(const char *name)
{
    size_t size;
    read_file(name, &size);
    return size;
}

void copy_file(const char *from, const char *to)
{
    size_t size;
    const char *bytes = read_file(from, &size);
    write_file(to, bytes, size);
}

static void free_glob(void *found)
{
    globfree(found);
}

char **find_files(const char *pattern)
{
    glob_t *found = scratch_alloc(sizeof *found);
    if (glob(temp_path(pattern), GLOB_BRACE, NULL, found) != 0)
        FAIL("no file matches %s", pattern);
    defer(free_glob, found);
    return found->gl_pathv;
}

size_t count_files(const char *pattern)
{
    size_t count = 0;
    for (char **path = find_files(pattern); *path; path++)
        count++;
    return count;
}

void test_assert_file_bytes(const char *name, const void *bytes, size_t size, const char *file,
                            int line)
{
    size_t found, same = 0;
    const char *contents = read_file(name, &found), *expected = bytes;
    while (same < found && same < size && contents[same] == expected[same])
        same++;
    if (same != found || same != size)
        test_fail(file, line, "%s differs at byte %zu; it has %zu:\n%s\n-- expected %zu:\n%.*s",
                  name, same, found, contents, size, (int)size, expected);
}

void test_assert_file_text(const char *name, const char *text, const char *file, int line)
{
    test_assert_file_bytes(name, text, strlen(text), file, line);
}
