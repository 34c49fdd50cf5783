/* Files for tests. A name is relative to the running test's own folder, which is deleted after. */
#pragma once

#include "support/test.h"

const char *temp_folder(void);
const char *temp_path(const char *name);

/* These make any missing folders, and return the file's absolute path. */
const char *write_file(const char *name, const void *bytes, size_t size);
const char *write_text(const char *name, const char *text);

/* The contents, followed by a zero byte. `size` may be NULL, and `name` an absolute path. */
char *read_file(const char *name, size_t *size) __attribute__((returns_nonnull));
bool file_exists(const char *name);

/* The absolute path of a file of the repository, such as "samples/edges.gdf". */
const char *source_path(const char *name);
