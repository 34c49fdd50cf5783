#include "run/run.h"

#include <string.h>
#include <sys/stat.h>

#include "io/output.h"
#include "run/guard.h"
#include "run/launch.h"
#include "run/trace/tracer.h"
#include "script/attach.h"
#include "script/data.h"
#include "script/graph.h"
#include "script/node.h"
#include "script/reading.h"

static bool is_node_keyword(const char *argument)
{
    struct word word = {.text = argument};
    return word_is(word, "null") || is_attribute(word);
}

/* Declares $1, $2, ... and lists them after the kernel's name, as a node statement would. */
static enum status declare_arguments(struct session *session, struct words *node)
{
    const struct run_request *request = session->request;
    enum status status = STATUS_OK;
    for (int i = 0, number = 0; i < request->object_count && carries_on(session, status); i++) {
        struct word word = {request->objects[i], session->nowhere}, name = word;
        if (request->form != FORM_NODE || !is_node_keyword(word.text)) {
            name.text = session_printf(session, "$%d", ++number);
            if (!name.text)
                return fail_memory(word.place);
            status = first_failure(status, declare_object(session, name, word));
        }
        status = first_failure(status, words_add(node, name, 0, strlen(name.text)));
    }
    return status;
}

static enum status run_form(struct session *session, const struct words *node)
{
    const struct run_request *request = session->request;
    switch (request->form) {
    case FORM_FILE:
        return run_file(session, request->target, session->nowhere);
    case FORM_NODE:
        return add_node(session, node->at, node->count);
    default:
        return run_shell(session);
    }
}

/* What happens when the statements have run out. */
static enum status conclude(struct session *session, enum status status)
{
    bool is_shell = session->request->form == FORM_SHELL;
    struct place end = session->nowhere;
    if (session->request->form == FORM_FILE)
        end.file = session->request->target;

    if (carries_on(session, status) && !is_shell && session->launches == 0)
        status = first_failure(status, launch(session, end, &session->graph, 1, true));
    if (carries_on(session, status) && !is_shell)
        status = first_failure(status, check_all_launched(session));
    if (carries_on(session, status) || (is_shell && status != STATUS_QUIT))
        status = first_failure(status, check_all_attached_ran(session));
    return status;
}

/* Outputs that an error broke off are dropped, which leaves the old files whole. */
static enum status settle(struct session *session, enum status status)
{
    enum status clash = guard_reports(session);
    status = first_failure(clash, status);
    if (!session->cut_short || status == STATUS_MISMATCH) {
        enum status finished = finish_attachments(session, status == STATUS_OK);
        if (status != STATUS_SYSTEM && finished != STATUS_SYSTEM)
            finished = first_failure(finished, batch_publish(&session->outputs, session->nowhere));
        status = first_failure(status, finished);
    }
    summarize_comparisons(session);
    status = tracer_finish(session, status);
    if (session->settings.update && session->mode == MODE_RUN)
        status = first_failure(status, goldens_conclude(session, status == STATUS_OK));
    return status;
}

static enum status run_session(struct session *session)
{
    const struct run_request *request = session->request;
    const char *script = request->form == FORM_FILE ? request->target : "";
    const char *slash = strrchr(script, '/');
    session->settings.folder =
        session_printf(session, "%.*s", slash ? (int)(slash + 1 - script) : 0, script);
    if (!session->settings.folder)
        return fail_memory(session->nowhere);

    struct words node = {0};
    struct word kernel = {request->form == FORM_NODE ? request->target : "", session->nowhere};
    enum status status = words_add(&node, kernel, 0, strlen(kernel.text));
    if (status == STATUS_OK)
        status = declare_arguments(session, &node);
    if (carries_on(session, status))
        status = conclude(session, first_failure(status, run_form(session, &node)));

    words_free(&node);
    return settle(session, status);
}

static struct run_result run_once(const struct run_request *request, struct shapes *shapes)
{
    struct run_result result = {
        .faults = {.stream = request->err, .show_source = request->mode == MODE_CHECK},
    };
    struct session session = {
        .request = request,
        .result = &result,
        .mode = request->mode,
        .settings = request->settings,
        .nowhere = {.faults = &result.faults},
        .console = {.stream = request->out},
        .shapes = shapes,
    };
    if (request->mode == MODE_RUN)
        console_begin(&session.console);

    result.status = session_open(&session);
    struct batch *outer = output_use_batch(&session.outputs);
    if (result.status == STATUS_OK)
        result.status = run_session(&session);
    output_use_batch(outer);
    console_release(&session.console);
    session_close(&session);
    return result;
}

static bool can_be_read_twice(const struct run_request *request)
{
    struct stat file;
    return request->form == FORM_NODE ||
           (request->form == FORM_FILE && !stat(request->target, &file) && S_ISREG(file.st_mode));
}

struct run_result run_script(const struct run_request *request)
{
    struct shapes shapes = {0};
    if (request->settings.disable_virtual && can_be_read_twice(request)) {
        /* A real object needs its size at once. Errors are left for the second pass to report. */
        struct run_request inference = *request;
        inference.mode = MODE_INFER;
        inference.out = inference.err = NULL;
        struct run_result ignored = run_once(&inference, &shapes);
        run_result_free(&ignored);
    }
    struct run_result result = run_once(request, &shapes);
    VEC_FREE(shapes.list);
    return result;
}

void run_result_free(struct run_result *result)
{
    findings_free(&result->findings);
    faults_free(&result->faults);
}
