/* Trace files, as docs/traces.md describes them. */
#pragma once

#include "io/output.h"
#include "run/trace/graph_run.h"

/* Writing: the start, then each run, then the end. */
enum status trace_write_start(struct output *file);
enum status trace_write_run(struct output *file, const struct graph_run *run);
enum status trace_write_end(struct output *file);

/* Checking. Whatever is wrong with the file is a STATUS_MISMATCH, as it is for a golden. */
struct trace_reader {
    struct reader reader;
    struct statement line; /* the next that is not blank; it has no words if there is none */
};

/* Close it also after a failure. */
enum status trace_reader_open(struct trace_reader *trace, struct place place, const char *path);
void trace_reader_close(struct trace_reader *trace);

enum status trace_check_run(struct trace_reader *trace, const struct graph_run *run);
enum status trace_check_end(struct trace_reader *trace);

/* What must be known of a file before a new trace replaces it. All zero if there is none. */
struct trace_outline {
    bool is_trace; /* of any version, damaged or not */
    int64_t first_frame, end_frame;
    uint64_t hash; /* of its lines' words, and of whether it can be read to the end */
};

struct trace_outline trace_outline(const char *path);
