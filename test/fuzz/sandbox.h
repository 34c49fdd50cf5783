/*
 * What a target sees of the machine: one temporary folder, into which every file name leads, an
 * empty standard input, and little memory. No device, child process or module. See fuzz.mk.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/types.h>

/* Makes a file that the product finds under this name. */
void sandbox_put(const char *name, const void *bytes, size_t size);

/* Each target defines this. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Called by libFuzzer. */
int LLVMFuzzerInitialize(int *argc, char ***argv);

/* Called by the product, in place of the C library's functions. */
FILE *sandbox_fopen(const char *path, const char *mode);
int sandbox_access(const char *path, int mode);
int sandbox_stat(const char *path, struct stat *info);
char *sandbox_realpath(const char *path, char *resolved);
ssize_t sandbox_readlink(const char *path, char *target, size_t size);
int sandbox_glob(const char *pattern, int flags, const void *on_error, const void *found);
void *sandbox_malloc(size_t size);
void *sandbox_calloc(size_t count, size_t size);
void *sandbox_aligned_alloc(size_t alignment, size_t size);
void *sandbox_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset);
void *sandbox_dlopen(const char *path, int flags);
const char *sandbox_dlerror(void);
int sandbox_posix_spawnp(const pid_t *child, const char *program, const void *actions,
                         const void *attributes, char *const *arguments, char *const *environment);
void sandbox_forbidden(void);
