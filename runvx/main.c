/* The program never sets a locale, so numbers are read and printed alike everywhere. */
#include <VX/vx_ext_runvx.h>
#include <fcntl.h>
#include <unistd.h>

#include "diff.h"
#include "library.h"
#include "options.h"
#include "pocl.h"
#include "report/catalogue.h"
#include "signals.h"
#include "suite/runner.h"
#include "suite/single.h"

static enum status run(struct options *options, struct place place)
{
    struct run_request *request = &options->run;
    request->in = stdin;
    request->out = stdout;
    request->err = stderr;

    struct run_result result = run_with_reports(request, &options->reports, place);
    if (request->mode == MODE_CHECK)
        printf("%s: %d error(s), %d warning(s)\n", request->target, result.faults.errors,
               result.faults.warnings);
    if (options->pause && isatty(STDIN_FILENO)) {
        (void)fputs("Press Enter to exit.", stderr);
        (void)getchar();
    }
    enum status status = result.status;
    run_result_free(&result);
    return status;
}

static enum status list(const struct options *options, struct place place)
{
    struct library_log log = {0};
    vx_context context;
    enum status status = library_open(place, &log, &context);
    if (status == STATUS_OK && options->action == ACTION_DEVICES)
        status = print_devices(stdout, context, place, options->run.settings.device);
    else if (status == STATUS_OK)
        status = print_kernels(stdout, context, (struct word){options->run.target, place},
                               options->markdown);
    library_close(&log, &context);
    return status;
}

static enum status diff(const struct options *options, struct place place)
{
    struct diff_request request = {options->operands.at + 1, options->operands.count - 1,
                                   options->difference, stdout};
    return run_diff(&request, place);
}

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
        return run(options, place);
    case ACTION_TEST:
        return run_suite(options, place);
    case ACTION_DIFF:
        return diff(options, place);
    default:
        return list(options, place);
    }
}

/* The next file to be opened would become the stream, and a golden could take in its lines. */
static void plug_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

int main(int argc, char **argv)
{
    plug_closed_streams();
    signals_watch();
    pocl_configure();

    struct faults faults = {.stream = stderr};
    struct place nowhere = {.faults = &faults};
    struct options options;
    enum status status = options_parse(&options, argc, argv, nowhere);
    if (status == STATUS_OK && options.action == ACTION_RUN)
        pocl_place_threads();
    struct configs configs = {0};
    if (status == STATUS_OK && (options.action == ACTION_RUN || options.action == ACTION_DEVICES))
        status = configure_run(&options.run, &configs, nowhere);
    if (status == STATUS_OK)
        status = act(&options, nowhere);
    if (status == STATUS_OK && (fflush(stdout) != 0 || ferror(stdout)))
        status = fail_with(nowhere, STATUS_SYSTEM, "cannot write to standard output");

    configs_free(&configs);
    options_free(&options);
    faults_free(&faults);
    signals_postpone(POSTPONE_NONE);
    return status;
}
