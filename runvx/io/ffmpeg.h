/* An ffmpeg child process, with a pipe from its standard output or to its standard input. */
#pragma once

#include <sys/types.h>

#include "base/fault.h"
#include "io/ffmpeg_report.h"

/* A command line under construction. The strings are borrowed. */
struct ffmpeg_command {
    const char *words[40];
    int count;
};

#define FFMPEG_ADD(command, ...) ffmpeg_add(command, (const char *[]){__VA_ARGS__, NULL})
void ffmpeg_add(struct ffmpeg_command *command, const char *const *words);

/* Zeroed, it is not running. */
struct ffmpeg {
    pid_t pid;      /* 0 once it has ended */
    FILE *stream;   /* our end of the pipe */
    FILE *messages; /* its standard error */
    bool is_writer;
    struct place place;
    const char *path; /* the file that it works on, for messages */

    /* Of a reader. */
    FILE *report;
    struct ffmpeg_notes notes;
    int described; /* how many frames the notes have been about */
};

/*
 * The command follows "ffmpeg" and the options that keep it quiet. With an `output` it is a writer,
 * which takes frames from `stream` and has that file as its standard output. `path` must outlast
 * the process.
 */
enum status ffmpeg_start(struct ffmpeg *ffmpeg, struct place place, const char *path, FILE *output,
                         const struct ffmpeg_command *command);

/* Reports a complaint that it has made so far. */
enum status ffmpeg_check(const struct ffmpeg *ffmpeg);

/*
 * Waits for the end and reports a failure in ffmpeg's words; with `strict`, any complaint is one.
 * A writer's `stream` is closed first. A second call does nothing.
 */
enum status ffmpeg_wait(struct ffmpeg *ffmpeg, bool strict);

/* Ends it, if need be, and frees everything. */
void ffmpeg_stop(struct ffmpeg *ffmpeg);
