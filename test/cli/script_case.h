/* Tables of runs of the program, and what else the tests of scripts share. */
#pragma once

#include "support/process.h"

struct script_case {
    const char *arguments; /* between blanks; NULL means "t.gdf" */
    const char *script;    /* becomes t.gdf, and is also on standard input */
    int status;
    const char *out;    /* a part of standard output, or NULL */
    const char *err;    /* all of standard error; NULL if there is none */
    const char *absent; /* what standard output must not have, or NULL */
};

void run_cases(const struct script_case *cases, size_t count);

#define RUN_CASES(cases) run_cases(cases, ARRAY_COUNT(cases))

/* Runs the program, checks its status, and returns its standard output. */
#define OUTPUT_OF(status, ...) output_of(RUNVX(__VA_ARGS__), status, __FILE__, __LINE__)
const char *output_of(struct outcome outcome, int status, const char *file, int line);

/* Writes NOT and then the statements to t.gdf, and returns that name. */
const char *write_script(const char *statements);

/* Runs `runvx WORD t.gdf` with only so much address space. */
struct outcome run_capped(int mebibytes, const char *word);

/* Copies samples/ into the test's folder, so that results land there. */
void copy_samples(void);

/* The path of a file that NumPy wrote, given its name in test/cli/npy with no ending. */
const char *numpy_file(const char *name);
/* Copies that to NAME.npy in the test's folder. */
void copy_numpy_file(const char *name);

/* Runs the real ffmpeg, which must succeed. A shell splits the arguments. */
void ffmpeg(const char *arguments);

/* `runvx WORD t.gdf` exits with 2, says this, and leaves no temporary file. */
#define assert_run_refused(word, message) \
    (assert_fails(RUNVX(word, "t.gdf"), 2, message), assert_int_equal(count_temporaries(), 0))

/* How many of runvx's temporary files there are in the test's folder and below. */
int count_temporaries(void);

/* Pieces of scripts. There are few, because each new kind of graph has to be compiled. */
#define IMAGES "data a = image:4,2,U008:init,{0}\ndata b = image:4,2,U008\n"
#define NOT    IMAGES "node not a b\n"
#define SCALAR NOT "data s = scalar:INT32,9\n"
