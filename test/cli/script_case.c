#include "cli/script_case.h"

#include <string.h>

enum {
    MAX_ARGUMENTS = 16,
};

static void run_case(const struct script_case *row)
{
    const char *script = row->script ? row->script : "";
    write_text("t.gdf", script);

    const char *arguments[MAX_ARGUMENTS + 1] = {0};
    const char *line = row->arguments ? row->arguments : "t.gdf";
    char *rest = scratch_printf("%s", line);
    for (int i = 0; i < MAX_ARGUMENTS && rest; i++)
        arguments[i] = strsep(&rest, " ");
    assert_null(rest);

    struct outcome outcome = run_runvx(arguments, script);
    const char *err = row->err ? row->err : "";
    if (outcome.status != row->status || strcmp(outcome.err, err) != 0 ||
        (row->out && !strstr(outcome.out, row->out)) ||
        (row->absent && strstr(outcome.out, row->absent)))
        FAIL("runvx %s\n%s\nexited with %d, expected %d\n-- stdout:\n%s-- expected in it:\n%s\n"
             "-- and not:\n%s\n-- stderr:\n%s-- expected:\n%s",
             line, script, outcome.status, row->status, outcome.out, row->out ? row->out : "",
             row->absent ? row->absent : "", outcome.err, err);
}

void run_cases(const struct script_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        run_case(&cases[i]);
}

const char *output_of(struct outcome outcome, int status, const char *file, int line)
{
    test_assert_exit(outcome, status, file, line);
    return outcome.out;
}

const char *write_script(const char *statements)
{
    write_text("t.gdf", scratch_printf(NOT "%s\n", statements));
    return "t.gdf";
}

/* AddressSanitizer reserves terabytes of addresses, so it runs without the cap. */
struct outcome run_capped(int mebibytes, const char *word)
{
    const char *cap = scratch_printf("--as=%lld", (long long)mebibytes << 20);
    const char *argv[] = {"prlimit", cap, build_path("bin/runvx"), word, "t.gdf", NULL};
#ifdef __SANITIZE_ADDRESS__
    return run_program(argv + 2, "");
#else
    return run_program(argv, "");
#endif
}

void copy_samples(void)
{
    assert_exit(run_program((const char *[]){"cp", "-R", source_path("samples"), ".", NULL}, ""),
                0);
}

const char *numpy_file(const char *name)
{
    return source_path(scratch_printf("test/cli/npy/%s.npy", name));
}

void copy_numpy_file(const char *name)
{
    copy_file(numpy_file(name), scratch_printf("%s.npy", name));
}

void ffmpeg(const char *arguments)
{
    assert_exit(run_shell_script(scratch_printf("ffmpeg -v error -nostdin -y %s", arguments)), 0);
}

int count_temporaries(void)
{
    const char *argv[] = {"find", ".", "-name", ".runvx-*", "-printf", "x", NULL};
    struct outcome outcome = run_program(argv, "");
    assert_exit(outcome, 0);
    return (int)strlen(outcome.out);
}
