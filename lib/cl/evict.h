/* Keeps a cache's folder to its size. A file's time of change is when it was last used. */
#pragma once

#include <stdbool.h>

enum {
    CACHE_MAX_BYTES = 512 << 20,
    CACHE_MAX_FILES = 8192,
};

/* The folder may hold other people's files, which neither count nor go. */
struct cache_files {
    bool (*has_name)(const char *name);
    bool (*is_ours)(int folder, const char *name); /* may be slow; NULL if the name is enough */
    void (*forget)(const char *folder, const char *name); /* before the file goes; may be NULL */
};

/*
 * If the files exceed either limit, deletes the least recently used until a quarter of it is free.
 * Of all the processes that share a folder, only one a minute looks.
 */
void evict(const char *folder, const struct cache_files *files);
