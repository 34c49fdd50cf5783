/*
 * PoCL keeps a folder of files for each program, and trusts what it finds there: a damaged file
 * aborts the process, or runs. A program's binary holds those same files, and our own cache keeps
 * that under a checksum. So PoCL is only ever led to a folder that is new, or has just been mended.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The folder that PoCL uses, or NULL for any other platform. The caller frees it. */
char *pocl_cache_find(const char *platform);

/* Makes the program's files in `cache` equal to those in its binary. False if it cannot. */
bool pocl_cache_mend(const char *cache, const unsigned char *binary, size_t size);

/* Marks the program's folder as ours and in use. The caller frees its path, which may be NULL. */
char *pocl_cache_use(const char *cache, const unsigned char *binary, size_t size);

/* If there are too many such folders, deletes the least recently used. A binary restores one. */
void pocl_cache_evict(const char *cache);

/*
 * At its first launch PoCL would compile a kernel again, for that size of work-group. This has it
 * find the one for any size instead, unless the user has set POCL_WORK_GROUP_SPECIALIZATION.
 */
void pocl_cache_share_kernel(const char *folder, const char *kernel, const size_t group_size[2]);
