/*
 * Files that are written. The data goes to a temporary name beside the file and is renamed into
 * place by output_commit, so a failed or killed run leaves the old file whole. Symbolic links are
 * followed. Pipes, devices and "-" (standard output) are written directly.
 */
#pragma once

#include <stdio.h>

#include "io/batch.h"

struct output;
struct task;

/* Faults, now and later, are reported at `place`. `*output` is NULL after a failure. */
enum status output_open(struct output **output, struct place place, const char *path);

/* Writes need no checking: output_flush and output_commit report any that failed. */
FILE *output_stream(const struct output *output);
enum status output_flush(struct output *output);

/* False if it is written directly. */
bool output_is_temporary(const struct output *output);

/* Names a task that fills the output, and that output_latest must therefore wait for. */
void output_set_writer(struct output *output, struct task *writer);

/* Both free the output and set the pointer to NULL, and accept one that is NULL already. */
enum status output_commit(struct output **output);
void output_discard(struct output **output);

/*
 * Outputs that are opened from now on join this batch when they are committed, and output_latest
 * sees no others. NULL, as at first, stands for no batch. Returns the one that was in use.
 */
struct batch *output_use_batch(struct batch *batch);

/*
 * The file to open in order to read `path`: the temporary one while this run is writing it, so
 * that a later launch reads what an earlier one wrote, or else `path` itself.
 */
const char *output_latest(const char *path);

/* Whether there is no such file, not even one that this run is writing. */
bool output_is_missing(const char *path);

/*
 * If `path` means standard output, keeps that for the data: whatever the program prints there from
 * now on, or has printed and not flushed, goes to standard error. output_open does this too.
 */
void output_reserve(const char *path);
bool output_is_stdout(const char *path);

/* As mkdir -p: the folder that the first `length` bytes name, or the one that a file is in. */
enum status output_make_folders(struct place place, const char *path, size_t length);
enum status output_make_parents(struct place place, const char *path);
