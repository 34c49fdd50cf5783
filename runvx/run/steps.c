/* What each step of a frame does when it is started, and when it is finished. */
#include <errno.h>
#include <unistd.h>

#include "golden/renewal.h"
#include "io/location.h"
#include "io/output.h"
#include "run/claims.h"
#include "run/evidence.h"
#include "run/expectations.h"
#include "run/inputs.h"
#include "run/loop.h"
#include "run/profile.h"
#include "run/summary.h"
#include "run/trace/tracer.h"
#include "script/attach.h"
#include "script/let_host.h"
#include "script/verify.h"
#include "transfer/files.h"

static void cue_transfers(const struct loop *loop, int frame, bool of_inputs)
{
    const struct frame_range *range = &loop->range;
    enum cue cue = frame > range->first                   ? CUE_NEXT
                   : range->first > 0 && !range->is_spent ? CUE_SEEK
                                                          : CUE_LAUNCH;
    VEC_EACH(each, loop->session->attachments) {
        if (is_input(*each) == of_inputs)
            (*each)->transfer.cue = cue;
    }
}

static enum status step_transfer(struct attachment *attachment, int frame)
{
    struct transfer *transfer = &attachment->transfer;
    transfer->frame = frame;
    enum status status = transfer->ops->step(transfer, frame);
    transfer->steps += status == STATUS_OK && !transfer->ended;
    attachment->failed |= status != STATUS_OK;
    return status;
}

/* Inputs */

static enum status read_input(const struct loop *loop, struct step *step,
                              struct attachment *attachment)
{
    struct transfer *transfer = &attachment->transfer;
    bool had_ended = transfer->ended;
    enum status status = had_ended ? STATUS_OK : step_transfer(attachment, step->frame);
    if (status == STATUS_OK && transfer->ended && !had_ended)
        status = check_input_end(transfer);
    if (status != STATUS_OK || !transfer->ended || (loop->range.loop && transfer->steps > 0))
        return status;

    step->exhausted = transfer;
    if (step->frame > loop->range.first)
        return STATUS_OK;
    return fail_input(transfer->request.place, "input '%s' has no data %sfor frame %d",
                      transfer->request.argument.text, transfer->steps > 0 ? "left " : "",
                      step->frame);
}

static enum status start_inputs(struct loop *loop, struct step *step)
{
    if (loop->range.kind == FRAMES_DEFAULT && step->frame == loop->range.first + 1) {
        enum status status = check_not_self_fed(loop->session);
        if (status != STATUS_OK)
            return status;
    }
    cue_transfers(loop, step->frame, true);
    VEC_EACH(each, loop->session->attachments) {
        enum status status =
            is_active(*each) && is_input(*each) ? read_input(loop, step, *each) : STATUS_OK;
        if (status != STATUS_OK || step->exhausted)
            return status;
    }
    return set_frame_number(loop->session, step->frame);
}

static enum status finish_inputs(struct loop *loop, struct step *step)
{
    return step->status == STATUS_OK && !step->exhausted ? claim_frame(loop->session, step->frame)
                                                         : step->status;
}

/* Snapshots */

static enum status take_snapshot(const struct loop *loop, struct step *step,
                                 struct references *objects, bool is_complete)
{
    vx_status status = !is_complete ? VX_ERROR_NO_MEMORY
                       : objects->count > 0
                           ? rvxTakeSnapshot(objects->at, objects->count, &step->snapshot)
                           : VX_SUCCESS;
    VEC_FREE(*objects);
    return check_vx(loop->place, status, "keep the frame's results");
}

/* Does the work while the objects are as they were when the step started. */
static enum status look_back(struct loop *loop, const struct step *step,
                             enum status (*work)(struct loop *, const struct step *))
{
    if (!step->snapshot)
        return work(loop, step);
    enum status status = check_vx(loop->place, rvxSwapSnapshot(step->snapshot), "recall a frame");
    if (status != STATUS_OK)
        return status;
    status = work(loop, step);
    return first_failure(status,
                         check_vx(loop->place, rvxSwapSnapshot(step->snapshot), "recall a frame"));
}

/* Graphs */

static struct graph *graph_of(const struct loop *loop, const struct step *step)
{
    return loop->graphs[step->index - 1];
}

static enum status call_graph(struct loop *loop, const struct graph *graph,
                              vx_status (*function)(vx_graph))
{
    library_log_clear(&loop->session->log);
    vx_status status = graph->nodes.count > 0 ? function(graph->handle) : VX_SUCCESS;
    return report_graph_log(loop->session, graph, loop->place, status, "run the graph");
}

static enum status start_graph(struct loop *loop, struct step *step)
{
    const struct graph *graph = graph_of(loop, step);
    enum status status = tracer_before(loop->run->tracer, graph, loop->place, step->frame);
    if (status == STATUS_OK)
        status = call_graph(loop, graph, rvxSubmitRun);
    step->is_submitted = status == STATUS_OK;
    if (status != STATUS_OK || !step->is_overtaken)
        return status;

    /* At once, since the next graph may write an object that is judged. */
    struct references judged = {0};
    return take_snapshot(loop, step, &judged, list_judged(loop->session, graph, &judged));
}

static enum status judge(struct loop *loop, const struct step *step)
{
    return check_expectations(loop->session, graph_of(loop, step), step->frame, &loop->mismatched);
}

/* A difference in a trace ends the launch as a golden's does: once the frame is complete. */
static enum status finish_graph(struct loop *loop, struct step *step)
{
    struct graph *graph = graph_of(loop, step);
    enum status status = step->status;
    if (step->is_submitted)
        status = first_failure(status, call_graph(loop, graph, rvxFinishRun));
    step->is_submitted = false;
    if (status == STATUS_OK && !timing_add(&graph->timing, graph->handle))
        return fail_memory(loop->place);
    if (status == STATUS_OK)
        status = tracer_after(loop->run->tracer);
    loop->mismatched |= status == STATUS_MISMATCH;
    return status == STATUS_OK || status == STATUS_MISMATCH ? look_back(loop, step, judge) : status;
}

/* Outputs */

static void advise_on_missing_golden(const struct transfer *transfer)
{
    bool is_missing = false;
    for (int i = 0; i < transfer_file_count(transfer); i++) {
        char *name = transfer_file(transfer, transfer->frame, i);
        is_missing |= name && access(name, F_OK) != 0 && errno == ENOENT;
        free(name);
    }
    if (is_missing)
        note_at(transfer->request.place, "--update records a golden that is missing");
}

static enum status verify_frame(struct loop *loop, struct attachment *attachment)
{
    struct session *session = loop->session;
    const struct transfer *transfer = &attachment->transfer;
    enum compare_mode mode = session->settings.compare;
    const struct findings *findings = &session->result->findings;
    int known = findings->count;
    enum status status = step_transfer(attachment, loop->frame);
    if (status == STATUS_MISMATCH)
        advise_on_missing_golden(transfer);
    if (is_comparison(attachment) && (status == STATUS_OK || status == STATUS_MISMATCH))
        status =
            first_failure(status, note_compared_frame(attachment, status != STATUS_OK ||
                                                                      findings->count > known));
    for (int i = known; i < findings->count; i++) {
        console_printf(&session->console, "%s\n", findings->at[i].line);
        fault_report(transfer->request.place,
                     mode == COMPARE_ON ? SEVERITY_ERROR : SEVERITY_WARNING, "%s",
                     findings->at[i].detail);
    }
    if (findings->count > known && mode == COMPARE_ON)
        loop->mismatched = attachment->failed = true;
    if (findings->count == known && status == STATUS_OK && session->settings.verbose &&
        is_comparison(attachment))
        print_frame_held(&session->console, attachment);
    return status;
}

/* Not a pipe, a device or the run's own product, which are compared as usual. */
static bool is_renewable(const struct loop *loop, const struct attachment *attachment)
{
    char *name = transfer_file(&attachment->transfer, loop->frame, 0);
    bool is_file = name && location_is_file(name);
    free(name);
    return is_file && !attachment->reads_back;
}

static enum status compare(struct loop *loop, struct attachment *attachment)
{
    struct session *session = loop->session;
    if (session->settings.compare == COMPARE_OFF) {
        attachment->skipped++;
        return STATUS_OK;
    }

    if (session->settings.update && is_comparison(attachment) && !attachment->renewal &&
        attachment->transfer.steps == 0 && is_renewable(loop, attachment)) {
        enum status status =
            renewal_open(&attachment->renewal, &loop->run->update, &attachment->transfer);
        if (status != STATUS_OK)
            return status;
    }
    return attachment->renewal ? renewal_step(attachment->renewal, loop->frame)
                               : verify_frame(loop, attachment);
}

/*
 * Whether a replay skips this output. Its files are dropped in the end, but what goes to a pipe or
 * a window cannot be. A timed replay writes nothing at all: it runs too few frames for a later
 * launch to read back, so that launch reads the first run's files.
 */
static bool is_muted(const struct loop *loop, const struct attachment *attachment)
{
    const struct transfer_request *request = &attachment->transfer.request;
    enum replay replay = loop->session->request->replay;
    return replay &&
           (request->verb == VERB_VIEW ||
            (is_output(attachment) && (replay == REPLAY_TIME || !location_is_file(request->path))));
}

/* One that fails does not keep the others from running: they help to explain it. */
static enum status step_all(struct loop *loop, enum verb verb)
{
    enum status status = STATUS_OK;
    VEC_EACH(each, loop->session->attachments) {
        if (is_active(*each) && (*each)->transfer.request.verb == verb && !is_muted(loop, *each))
            status =
                first_failure(status, verb == VERB_COMPARE ? compare(loop, *each)
                                                           : step_transfer(*each, loop->frame));
    }
    return status;
}

static enum status start_outputs(struct loop *loop, struct step *step)
{
    const struct session *session = loop->session;
    struct references outputs = {0};
    bool is_complete = true;
    VEC_EACH(each, session->attachments) {
        const struct transfer_request *request = &(*each)->transfer.request;
        bool is_off = request->verb == VERB_COMPARE && session->settings.compare == COMPARE_OFF;
        if (step->is_overtaken && is_active(*each) && !is_input(*each) && !is_off)
            is_complete &= VEC_PUSH(outputs, request->object);
    }
    return take_snapshot(loop, step, &outputs, is_complete);
}

static enum status deliver(struct loop *loop, const struct step *step)
{
    cue_transfers(loop, step->frame, false);
    enum status status = step_all(loop, VERB_COMPARE);
    status = first_failure(status, step_all(loop, VERB_WRITE));

    /* Views are for watching, so their files do not wait for the end of the run. */
    struct batch *outputs = output_use_batch(NULL);
    status = first_failure(status, step_all(loop, VERB_VIEW));
    output_use_batch(outputs);
    return status;
}

static enum status finish_outputs(struct loop *loop, struct step *step)
{
    struct session *session = loop->session;
    if (step->status != STATUS_OK)
        return step->status;
    if (session->settings.verbose)
        print_csv_frame(&session->console, loop->graphs, loop->graph_count, step->frame);
    loop->has_written = true;
    return look_back(loop, step, deliver);
}

/* Delays */

/* A delay that is named twice, even by two graphs, still ages once. */
static bool is_first_mention(const struct loop *loop, int graph, struct object *const *mention)
{
    for (int i = 0; i <= graph; i++) {
        VEC_EACH(delay, loop->graphs[i]->aged) {
            if (*delay == *mention)
                return i == graph && delay == mention;
        }
    }
    return false;
}

static enum status age_delays(const struct loop *loop)
{
    enum status status = STATUS_OK;
    for (int i = 0; i < loop->graph_count; i++) {
        VEC_EACH(delay, loop->graphs[i]->aged) {
            if (status == STATUS_OK && is_first_mention(loop, i, delay))
                status = check_vx(loop->place, vxAgeDelay((vx_delay)(*delay)->ref), "age a delay");
        }
    }
    return status;
}

/* All of them */

int steps_per_frame(const struct loop *loop)
{
    return loop->graph_count + 3;
}

enum status step_start(struct loop *loop, struct step *step)
{
    if (step->index == 0)
        return start_inputs(loop, step);
    if (step->index <= loop->graph_count)
        return start_graph(loop, step);
    return step->index == loop->graph_count + 1 ? start_outputs(loop, step) : age_delays(loop);
}

enum status step_finish(struct loop *loop, struct step *step)
{
    if (step->index == 0)
        return finish_inputs(loop, step);
    if (step->index <= loop->graph_count)
        return finish_graph(loop, step);
    return step->index == loop->graph_count + 1 ? finish_outputs(loop, step) : step->status;
}

void step_close(struct loop *loop, struct step *step)
{
    if (step->is_submitted) {
        (void)rvxFinishRun(graph_of(loop, step)->handle);
        library_log_clear(&loop->session->log);
    }
    rvxReleaseSnapshot(&step->snapshot);
    faults_free(&step->faults);
}
