/* The command line. */
#pragma once

#include "script/run.h"

enum action {
    ACTION_RUN, /* also checks and explanations */
    ACTION_DEVICES,
    ACTION_KERNELS,
    ACTION_HELP,
    ACTION_VERSION,
};

struct options {
    enum action action;
    struct run_request run; /* its `target` is also the kernel to describe */
    bool markdown, source, dot, pause;
    VEC(const char *) operands;
};

/* Strings stay in `argv`. Free the options also after a failure. */
enum status options_parse(struct options *options, int argc, char **argv, struct place place);
void options_free(struct options *options);

void print_help(FILE *out);
