/* Running programs in the test's temporary folder. */
#pragma once

#include "support/files.h"

struct outcome {
    int status; /* the exit status, or 128 plus the signal that ended it */
    const char *out, *err;
};

/* RUNVX("-frames:2", "edges.gdf") runs the built program with nothing on its standard input. */
#define RUNVX(...) run_runvx((const char *[]){__VA_ARGS__, NULL}, "")

/* Both lists end with NULL. `input` is the text on standard input. argv[0] is sought in $PATH. */
struct outcome run_runvx(const char *const *arguments, const char *input);
struct outcome run_program(const char *const *argv, const char *input);

/* Runs a shell's commands, in which "$@" is the built program, with SIGINT not ignored. */
struct outcome run_shell_script(const char *commands);

/* Shows both outputs if the status is another. */
#define assert_exit(outcome, status) test_assert_exit(outcome, status, __FILE__, __LINE__)
void test_assert_exit(struct outcome outcome, int status, const char *file, int line);

/* Also looks for a part of standard error. */
#define assert_fails(outcome, status, message) \
    test_assert_fails(outcome, status, message, __FILE__, __LINE__)
void test_assert_fails(struct outcome outcome, int status, const char *message, const char *file,
                       int line);
