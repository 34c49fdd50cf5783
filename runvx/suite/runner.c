#include "suite/runner.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>

#include "base/arith.h"
#include "base/clock.h"
#include "base/signals.h"
#include "base/task.h"
#include "report/gallery.h"
#include "report/progress.h"
#include "report/record.h"
#include "suite/worker.h"

enum {
    DEFAULT_MAX_JOBS = 8, /* each has a context on the device, and a CPU device has threads too */
    POLL_MS = 100,
};

struct runner {
    const struct suite *suite;
    struct place place;
    struct progress progress;
    json_t *records; /* in the order of the tests */
    int begun, pictures;

    int jobs;
    struct worker workers[MAX_JOBS];
};

static enum status hand_out_tests(struct runner *runner)
{
    enum status status = STATUS_OK;
    int pictures = runner->pictures < GALLERY_PER_SUITE ? GALLERY_PER_TEST : 1;
    for (int i = 0; status == STATUS_OK && i < runner->jobs; i++) {
        struct worker *worker = &runner->workers[i];
        if (!worker->test && runner->begun < runner->suite->tests.count)
            status = worker_begin(worker, &runner->suite->tests.at[runner->begun++], pictures);
    }
    return status;
}

static enum status collect(struct runner *runner, struct worker *worker)
{
    size_t index = worker->test - runner->suite->tests.at;
    json_t *record = worker_collect(worker);
    if (json_array_set_new(runner->records, index, record) != 0)
        return fail_memory(runner->place);
    runner->pictures += record_picture_count(record);
    progress_add(&runner->progress, record);
    return STATUS_OK;
}

static enum status await_workers(struct runner *runner)
{
    struct pollfd channels[MAX_JOBS];
    const struct worker *slowest = NULL;
    for (int i = 0; i < runner->jobs; i++) {
        const struct worker *worker = &runner->workers[i];
        channels[i] = (struct pollfd){worker->test ? fileno(worker->channel) : -1, POLLIN, 0};
        if (worker->test && (!slowest || worker->start < slowest->start))
            slowest = worker;
    }
    progress_show(&runner->progress, slowest ? slowest->test->name : "");
    if (poll(channels, runner->jobs, POLL_MS) < 0 && errno != EINTR)
        return fail_with(runner->place, STATUS_SYSTEM, "cannot wait for tests: %s",
                         strerror(errno));

    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < runner->jobs; i++) {
        struct worker *worker = &runner->workers[i];
        if (worker->test && channels[i].revents)
            status = collect(runner, worker);
        else if (worker->test && clock_now() >= worker->deadline)
            worker_interrupt(worker);
    }
    return status;
}

static enum status run_all(struct runner *runner, const struct reports *reports)
{
    /* Were it inherited as ignored, waitpid could not tell how a worker ended. */
    (void)signal(SIGCHLD, SIG_DFL);
    for (int i = 0; i < runner->suite->tests.count; i++) {
        if (json_array_append_new(runner->records, json_null()) != 0)
            return fail_memory(runner->place);
    }
    for (int i = 0; i < runner->jobs; i++)
        runner->workers[i] =
            (struct worker){.suite = runner->suite, .reports = reports, .place = runner->place};

    /* When this process is seen to have ended, so have its workers, and their files are gone. */
    signals_postpone(POSTPONE_ALL);
    enum status status = STATUS_OK;
    while (status == STATUS_OK && runner->progress.done < runner->progress.total &&
           !signals_pending()) {
        status = hand_out_tests(runner);
        if (status == STATUS_OK)
            status = await_workers(runner);
    }
    for (int i = 0; i < runner->jobs; i++)
        worker_stop(&runner->workers[i]);
    signals_postpone(POSTPONE_NONE);
    return status;
}

static enum status run_and_report(const struct suite *suite, const struct suite_request *request,
                                  struct place place)
{
    const struct reports *reports = request->reports;
    enum status status = reports_prepare(reports, place);
    if (status != STATUS_OK)
        return status;

    struct runner runner = {
        .suite = suite,
        .place = place,
        .progress = progress_begin(reports_take_stdout(reports) ? stderr : stdout,
                                   suite->tests.count, request->settings.verbose),
        .records = json_array(),
        .jobs = request->options.jobs ? request->options.jobs
                                      : min_of(processor_count(), DEFAULT_MAX_JOBS),
    };
    uint64_t start = clock_now();
    status = run_all(&runner, reports);
    if (status != STATUS_OK) {
        json_decref(runner.records);
        return status;
    }

    json_t *document = document_of(runner.records, clock_now() - start);
    if (!document)
        return fail_memory(place);
    progress_end(&runner.progress, document);
    status = first_failure(record_status(document), reports_write(reports, document, place));
    json_decref(document);
    return status;
}

enum status run_suite(const struct suite_request *request, struct place place)
{
    struct suite suite = {0};
    enum status status = suite_find(&suite, request, place);
    if (status == STATUS_OK && request->options.only_list) {
        VEC_EACH(test, suite.tests)
            puts(test->name);
    } else if (status == STATUS_OK) {
        status = run_and_report(&suite, request, place);
    }
    suite_free(&suite);
    return status;
}
