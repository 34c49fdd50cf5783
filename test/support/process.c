#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

struct outcome run_program(const char *const *argv, const char *input)
{
    const char *streams[] = {write_text(".stdin", input), write_text(".stdout", ""),
                             write_text(".stderr", "")};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, temp_folder());
    for (int fd = 0; fd < 3; fd++)
        posix_spawn_file_actions_addopen(&actions, fd, streams[fd], fd ? O_WRONLY : O_RDONLY, 0);

    pid_t child;
    int error = posix_spawnp(&child, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        FAIL("%s: %s", argv[0], strerror(error));

    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    struct outcome outcome = {
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .out = read_file(streams[STDOUT_FILENO], NULL),
        .err = read_file(streams[STDERR_FILENO], NULL),
    };
    for (int fd = 0; fd < 3; fd++)
        unlink(streams[fd]);
    return outcome;
}

struct outcome run_runvx(const char *const *arguments, const char *input)
{
    size_t count = 0;
    while (arguments[count])
        count++;
    const char **argv = scratch_alloc((count + 2) * sizeof *argv);
    argv[0] = build_path("bin/runvx");
    memcpy(argv + 1, arguments, count * sizeof *argv);
    return run_program(argv, input);
}

/* A shell makes what it runs in the background ignore SIGINT, which `env` undoes. */
struct outcome run_shell_script(const char *commands)
{
    const char *script = scratch_printf("set -- env --default-signal=INT \"$0\"\n%s", commands);
    return run_program((const char *[]){"sh", "-c", script, build_path("bin/runvx"), NULL}, "");
}

void test_assert_exit(struct outcome outcome, int status, const char *file, int line)
{
    if (outcome.status != status)
        test_fail(file, line, "exit status %d, expected %d\nstdout:\n%s\nstderr:\n%s",
                  outcome.status, status, outcome.out, outcome.err);
}

void test_assert_fails(struct outcome outcome, int status, const char *message, const char *file,
                       int line)
{
    test_assert_exit(outcome, status, file, line);
    test_assert_contains(outcome.err, message, file, line);
}
