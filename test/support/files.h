/* Files for tests. A name is relative to the running test's own folder, which is deleted after. */
#pragma once

#include "support/test.h"

/* The two arguments `bytes, size`, for a string that may have zeros in it. */
#define BYTES(literal) (literal), (sizeof(literal) - 1)

const char *temp_folder(void);
const char *temp_path(const char *name);

/* These make any missing folders, and return the file's absolute path. */
const char *write_file(const char *name, const void *bytes, size_t size);
const char *write_text(const char *name, const char *text);

/* The contents, followed by a zero byte. `size` may be NULL, and `name` an absolute path. */
char *read_file(const char *name, size_t *size) __attribute__((returns_nonnull));
bool file_exists(const char *name);
size_t file_size(const char *name);
void copy_file(const char *from, const char *to);

/* The paths that match a glob, which may have braces, and then NULL. There must be at least one. */
char **find_files(const char *pattern);
size_t count_files(const char *pattern);

/* The file holds this, and no more. */
#define assert_file_bytes(name, ...) test_assert_file_bytes(name, __VA_ARGS__, __FILE__, __LINE__)
#define assert_file_text(name, text) test_assert_file_text(name, text, __FILE__, __LINE__)
#define assert_same_file(name, other) \
    assert_file_bytes(name, read_file(other, NULL), file_size(other))
void test_assert_file_bytes(const char *name, const void *bytes, size_t size, const char *file,
                            int line);
void test_assert_file_text(const char *name, const char *text, const char *file, int line);

/* The absolute path of a file of the repository, such as "samples/edges.gdf". */
const char *source_path(const char *name);
