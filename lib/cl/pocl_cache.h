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
