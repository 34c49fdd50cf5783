/* The program never sets a locale, so numbers are read and printed alike everywhere. */
#include <VX/vx_ext_runvx.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "diff.h"
#include "library.h"
#include "options.h"
#include "report/catalogue.h"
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

/*
 * PoCL pins its nth thread to processor n, even one that is not ours. That is right only if there
 * is a thread for every processor, and we may use them all.
 */
static bool has_thread_for_each(long processors)
{
    static const char *const counts[] = {"POCL_MAX_PTHREAD_COUNT", "POCL_PTHREAD_MIN_THREADS",
                                         "POCL_CPU_MAX_CU_COUNT", "POCL_CPU_MIN_CU_COUNT"};
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 ||
        sched_setaffinity(0, sizeof allowed, &allowed) != 0) /* PoCL aborts if that is refused */
        return false;
    for (long i = 0; i < processors; i++) {
        if (!CPU_ISSET(i, &allowed))
            return false;
    }
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        const char *count = getenv(counts[i]);
        if (count && strtol(count, NULL, 10) != processors)
            return false;
    }
    return true;
}

/* Whether a processor would be idle without us. Unlike the load average, this is up to date. */
static bool has_spare(long processors)
{
    char runnable[16];
    FILE *file = fopen("/proc/loadavg", "re");
    if (!file)
        return false;
    bool is_known = fscanf(file, "%*s %*s %*s %15s", runnable) == 1;
    (void)fclose(file);
    return is_known && strtol(runnable, NULL, 10) <= processors;
}

/*
 * Left to Linux, PoCL's threads often wake on one processor, and preempt the thread that wakes them
 * while it holds their locks. Pinning and the batch policy cure that, but lose on a busy machine.
 */
static void place_threads(void)
{
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    if (getenv("POCL_AFFINITY") || !has_thread_for_each(processors) || !has_spare(processors))
        return;
    setenv("POCL_AFFINITY", "1", false);
    if (sched_getscheduler(0) == SCHED_OTHER)
        (void)sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
}

int main(int argc, char **argv)
{
    /* A closed pipe and a file at its size limit are then failed writes, which get a message. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    /* PoCL would compile each kernel again, inside the first frame, for a group of one item. */
    setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", false);

    struct faults faults = {.stream = stderr};
    struct place nowhere = {.faults = &faults};
    struct options options;
    enum status status = options_parse(&options, argc, argv, nowhere);
    if (status == STATUS_OK && options.action == ACTION_RUN)
        place_threads();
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
    return status;
}
