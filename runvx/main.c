/* The program never sets a locale, so numbers are read and printed alike everywhere. */
#include <VX/vx_ext_runvx.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/pocl_folder.h"
#include "base/signals.h"
#include "cli/commands.h"
#include "suite/report_guard.h"

static enum status act(struct options *options, struct place place)
{
    switch (options->action) {
    case ACTION_HELP:
        print_help(stdout);
        return STATUS_OK;
    case ACTION_VERSION:
        printf("runvx %s\n", RVX_VERSION);
        return STATUS_OK;
    case ACTION_RUN:
        return command_run(options, place);
    case ACTION_TEST:
        return command_test(options, place);
    case ACTION_ACCEPT:
        return command_accept(options, place);
    case ACTION_DIFF:
        return command_diff(options, place);
    case ACTION_DEVICES:
        return command_devices(options, place);
    default:
        return command_kernels(options, place);
    }
}

/*
 * A closed standard stream would pass its descriptor to the next file opened, and messages could
 * land in a golden. Each is opened the wrong way round, so that using it still fails.
 */
static void plug_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

/* Each input and golden stays open. The soft limit is low only for the sake of select(). */
static void allow_open_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        (void)setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

int main(int argc, char **argv)
{
    if (rvxServeAsCompiler(argc, argv))
        return 0;
    plug_closed_streams();
    allow_open_files();
    signals_watch();
    (void)pocl_folder_replace(); /* it sets a variable, which must precede any thread */

    struct faults faults = {.stream = stderr};
    struct place nowhere = {.faults = &faults};
    struct options options;
    enum status status = options_parse(&options, argc, argv, nowhere);
    if (status == STATUS_OK) {
        status = act(&options, nowhere);
    } else {
        struct reports others = reports_but(&options.reports, options.suite.failed);
        retract_reports(&others, NULL, nowhere);
    }
    if (status == STATUS_OK && (fflush(stdout) != 0 || ferror(stdout)))
        status = fail_with(nowhere, STATUS_SYSTEM, "cannot write to standard output");

    options_free(&options);
    faults_free(&faults);
    signals_postpone(POSTPONE_NONE);
    return status;
}
