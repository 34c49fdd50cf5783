/* The command line. */
#pragma once

#include "gdf/word.h"
#include "run/run.h"
#include "suite/request.h"

enum action {
    ACTION_RUN, /* also checks and explanations */
    ACTION_TEST,
    ACTION_ACCEPT,
    ACTION_DIFF,
    ACTION_DEVICES,
    ACTION_KERNELS,
    ACTION_HELP,
    ACTION_VERSION,
};

enum {
    MAX_OPTIONS = 64,
};

struct options {
    enum action action;
    struct run_request run;
    bool markdown, source, dot, pause;
    const char *difference; /* the picture that `runvx diff` writes, or NULL */
    struct suite_options suite;
    struct reports reports;
    char **arguments;
    VEC(const char *) operands;
    struct word values[MAX_OPTIONS]; /* the latest of each option that there is */
};

/* Strings stay in `argv`. Free the options also after a failure. */
enum status options_parse(struct options *options, int argc, char **argv, struct place place);
void options_free(struct options *options);

/* For `runvx test` and `runvx accept`. It borrows the options and the paths. */
struct suite_request options_for_suite(const struct options *options, const char *const *paths,
                                       int path_count);

void print_help(FILE *out);

/* Takes one option. `*rest` is the argument after it, and moves on if that is its value. */
enum status option_parse(struct options *options, struct word word, char ***rest);

/* A line for each option, for the help. */
void print_options(FILE *out);
