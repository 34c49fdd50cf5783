/* Which file a name leads to. The caller frees every result; NULL sets errno. */
#pragma once

#include <stdbool.h>

/* Such a name stands for a file that is open already, which a rename would not reach. */
bool location_is_descriptor(const char *path);

/* The one spelling of a file, which need not exist yet: absolute, with every link followed. */
char *location_of(const char *path);

/* Whether it is a regular file, or would be if it were written: no pipe, URL or device. */
bool location_is_file(const char *path);

/* Whether it is a regular file that is not empty. */
bool location_holds_data(const char *path);

/* Whether two names lead to one file, which need not exist yet. */
bool location_is_same(const char *a, const char *b);

/* Up to and including the last slash. */
int location_folder_length(const char *path);
