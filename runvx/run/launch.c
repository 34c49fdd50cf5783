#include "run/launch.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/signals.h"
#include "golden/renewal.h"
#include "io/location.h"
#include "io/output.h"
#include "run/claims.h"
#include "run/expectations.h"
#include "run/inputs.h"
#include "run/profile.h"
#include "run/summary.h"
#include "run/trace/tracer.h"
#include "script/attach.h"
#include "script/expect.h"
#include "script/filling.h"
#include "script/let_host.h"
#include "script/verify.h"
#include "transfer/files.h"

struct loop {
    struct run *run;
    struct session *session;
    struct place place;
    struct graph *const *graphs;
    int graph_count;

    struct frame_range range;
    int frame;
    struct transfer *exhausted; /* the input that ended the loop */
    bool mismatched;
    bool has_written; /* a frame has reached the outputs */
};

static bool is_active(const struct attachment *attachment)
{
    return !attachment->finished && attachment->transfer.ops->step;
}

/* Only its first frame may show that a file holds more, so this is asked again for each. */
static bool wants_frame(const struct loop *loop)
{
    if (loop->range.kind != FRAMES_DEFAULT)
        return loop->frame < (loop->range.kind == FRAMES_COUNTED ? loop->range.end : INT_MAX);
    VEC_EACH(each, loop->session->attachments) {
        if (is_active(*each) && (*each)->transfer.extends_frames)
            return loop->frame < INT_MAX;
    }
    return loop->frame == 0;
}

static enum status step(struct attachment *attachment, int frame)
{
    struct transfer *transfer = &attachment->transfer;
    transfer->frame = frame;
    enum status status = transfer->ops->step(transfer, frame);
    transfer->steps += status == STATUS_OK && !transfer->ended;
    attachment->failed |= status != STATUS_OK;
    return status;
}

static enum status read_input(struct loop *loop, struct attachment *attachment)
{
    struct transfer *transfer = &attachment->transfer;
    bool had_ended = transfer->ended;
    enum status status = had_ended ? STATUS_OK : step(attachment, loop->frame);
    if (status == STATUS_OK && transfer->ended && !had_ended)
        status = check_input_end(transfer);
    if (status != STATUS_OK || !transfer->ended || (loop->range.loop && transfer->steps > 0))
        return status;

    loop->exhausted = transfer;
    if (loop->frame > loop->range.first)
        return STATUS_OK;
    return fail_input(transfer->request.place, "input '%s' has no data %sfor frame %d",
                      transfer->request.argument.text, transfer->steps > 0 ? "left " : "",
                      loop->frame);
}

static enum status read_inputs(struct loop *loop)
{
    VEC_EACH(each, loop->session->attachments) {
        enum status status =
            is_active(*each) && is_input(*each) ? read_input(loop, *each) : STATUS_OK;
        if (status != STATUS_OK || loop->exhausted)
            return status;
    }
    return STATUS_OK;
}

static enum status run_graph(struct loop *loop, struct graph *graph)
{
    struct session *session = loop->session;
    library_log_clear(&session->log);
    uint64_t start = clock_now();
    vx_status processed = graph->nodes.count > 0 ? vxProcessGraph(graph->handle) : VX_SUCCESS;
    uint64_t elapsed = clock_now() - start;

    enum status status = report_graph_log(session, graph, loop->place, processed, "run the graph");
    if (status == STATUS_OK && !timing_add(&graph->timing, graph->handle, elapsed))
        return fail_memory(loop->place);
    return status;
}

/* A difference ends the launch as a golden's does: once the frame is complete. */
static enum status trace_graph(struct loop *loop, struct graph *graph)
{
    enum status status = tracer_before(loop->run->tracer, graph, loop->place, loop->frame);
    if (status == STATUS_OK)
        status = run_graph(loop, graph);
    if (status == STATUS_OK)
        status = tracer_after(loop->run->tracer);
    loop->mismatched |= status == STATUS_MISMATCH;
    if (status != STATUS_OK && status != STATUS_MISMATCH)
        return status;
    /* At once, since the next graph may write an object that is judged. */
    return check_expectations(loop->session, graph, loop->frame, &loop->mismatched);
}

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
    enum status status = step(attachment, loop->frame);
    if (status == STATUS_MISMATCH)
        advise_on_missing_golden(transfer);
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

/* One that fails does not keep the others from running: they help to explain it. */
static enum status step_all(struct loop *loop, enum verb verb)
{
    enum status status = STATUS_OK;
    VEC_EACH(each, loop->session->attachments) {
        if (is_active(*each) && (*each)->transfer.request.verb == verb)
            status = first_failure(status, verb == VERB_COMPARE ? compare(loop, *each)
                                                                : step(*each, loop->frame));
    }
    return status;
}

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

static void cue_transfers(const struct loop *loop)
{
    const struct frame_range *range = &loop->range;
    enum cue cue = loop->frame > range->first             ? CUE_NEXT
                   : range->first > 0 && !range->is_spent ? CUE_SEEK
                                                          : CUE_LAUNCH;
    VEC_EACH(each, loop->session->attachments)
        (*each)->transfer.cue = cue;
}

static enum status run_frame(struct loop *loop)
{
    struct session *session = loop->session;
    cue_transfers(loop);
    enum status status = read_inputs(loop);
    if (loop->exhausted)
        return status;
    if (status == STATUS_OK)
        status = claim_frame(session, loop->frame);
    if (status == STATUS_OK)
        status = set_frame_number(session, loop->frame);
    for (int i = 0; status == STATUS_OK && i < loop->graph_count; i++)
        status = trace_graph(loop, loop->graphs[i]);
    if (status != STATUS_OK)
        return status;

    if (session->settings.verbose)
        print_csv_frame(&session->console, loop->graphs, loop->graph_count, loop->frame);
    loop->has_written = true;
    status = step_all(loop, VERB_COMPARE);
    status = first_failure(status, step_all(loop, VERB_WRITE));

    /* Views are for watching, so their files do not wait for the end of the run. */
    struct batch *outputs = output_use_batch(NULL);
    status = first_failure(status, step_all(loop, VERB_VIEW));
    output_use_batch(outputs);
    return status == STATUS_OK ? age_delays(loop) : status;
}

/* Frames that were asked for and never ran are frames that were never compared. */
static enum status check_frame_count(const struct loop *loop)
{
    if (!loop->exhausted || loop->range.kind != FRAMES_COUNTED)
        return STATUS_OK;
    bool compares = is_comparing(loop->session);
    const struct transfer_request *input = &loop->exhausted->request;
    fault_report(input->place, compares ? SEVERITY_ERROR : SEVERITY_WARNING,
                 "input '%s' ends after %d of the %d frame(s) that were asked for",
                 input->argument.text, loop->frame - loop->range.first,
                 loop->range.end - loop->range.first);
    return compares ? STATUS_MISMATCH : STATUS_OK;
}

/* A live launch may have no other end than the user's, or the going of whoever reads its lines. */
static enum status check_audience(const struct loop *loop)
{
    FILE *console = loop->session->console.stream;
    if (signals_pending())
        return STATUS_QUIT;
    if (console && ferror(console))
        return fail_with(loop->place, STATUS_SYSTEM, "cannot write to standard output");
    return STATUS_OK;
}

/*
 * Ctrl-C ends a live launch as `quit` would, which keeps the outputs. It may have broken the last
 * frame, by ending the programs at the other end of a pipe. The signal takes effect after the run.
 */
static enum status heed_interrupt(struct loop *loop, enum status status)
{
    if (!signals_pending()) {
        signals_postpone(POSTPONE_NONE);
        return status;
    }
    loop->session->abandoned = true;
    note_at(loop->place, "interrupted after %d frame(s)",
            loop->session->result->end_frame - loop->range.first);
    return STATUS_QUIT;
}

static enum status run_frames(struct loop *loop)
{
    struct session *session = loop->session;
    enum status status = STATUS_OK;
    bool is_live = loop->range.kind == FRAMES_LIVE;
    if (is_live)
        signals_postpone(POSTPONE_INTERRUPT);
    for (loop->frame = loop->range.first; wants_frame(loop); loop->frame++) {
        status = run_frame(loop);
        session->result->first_frame = loop->range.first;
        session->result->end_frame = loop->frame + (status == STATUS_OK && !loop->exhausted);
        if (status == STATUS_OK && is_live)
            status = check_audience(loop);
        if (status != STATUS_OK || loop->exhausted ||
            (loop->mismatched && !session->settings.has_reports))
            break;
    }
    if (is_live)
        status = heed_interrupt(loop, status);
    enum status settled = backlog_settle(&loop->run->backlog);
    status =
        status == STATUS_QUIT ? first_failure(settled, status) : first_failure(status, settled);
    if (status == STATUS_OK)
        status = check_frame_count(loop);
    loop->run->ender = loop->range.kind != FRAMES_COUNTED ? loop->exhausted : NULL;
    if (status == STATUS_OK && is_comparing(session))
        status = check_input_lengths(loop->run);
    if (status == STATUS_OK && is_comparing(session) && loop->range.kind == FRAMES_DEFAULT &&
        !loop->exhausted)
        status = check_no_endless_input(session);
    bool may_retry = session->request->form == FORM_SHELL && !loop->has_written;
    loop->run->cut_short |= status != STATUS_OK && status != STATUS_QUIT && !may_retry;
    if (loop->mismatched)
        status = first_failure(STATUS_MISMATCH, status);

    session->settings.frames.is_spent = true;
    bool count_ended_it = loop->range.kind == FRAMES_COUNTED && !loop->exhausted;
    VEC_EACH(each, session->attachments)
        (*each)->expect_end = status == STATUS_OK && !count_ended_it;
    return status;
}

enum status finish_transfers(struct run *run, bool went_well)
{
    enum status status = went_well ? check_input_lengths(run) : STATUS_OK;
    return status == STATUS_OK ? finish_attachments(&run->session, went_well) : status;
}

static enum status run_loop(struct loop *loop, bool is_last)
{
    struct session *session = loop->session;
    struct console *console = &session->console;
    if (session->settings.dump_profile)
        vxDirective((vx_reference)session->context, VX_DIRECTIVE_ENABLE_PERFORMANCE);
    for (int i = 0; i < loop->graph_count; i++)
        loop->graphs[i]->timing.latest.count = 0;

    console_release(console);
    print_csv_header(console, loop->graphs, loop->graph_count);
    uint64_t start = clock_now();
    enum status status = run_frames(loop);
    if (status == STATUS_OK && is_last)
        status = tracer_expect_end(loop->run->tracer);
    if (status == STATUS_OK && is_last)
        status = finish_transfers(loop->run, true);
    if (status != STATUS_OK)
        return status;

    print_csv_overall(console, loop->graphs, loop->graph_count, clock_now() - start);
    for (int i = 0; session->settings.dump_profile && i < loop->graph_count; i++)
        print_profile(console, loop->graphs[i], session->is_gpu);
    return STATUS_OK;
}

/* Everything that can be known before the first frame. */
static enum status prepare(struct run *run, struct place place, struct graph *const *graphs,
                           int count)
{
    struct session *session = &run->session;
    enum status status = STATUS_OK;
    bool is_whole = count > 0;
    for (int i = 0; i < count; i++) {
        status = first_failure(status, verify_graph(session, graphs[i], place));
        is_whole &= !graphs[i]->lost_node || !is_dry(session);
    }
    if (status == STATUS_OK && is_whole && session->mode != MODE_SURVEY)
        status = check_filled(session, graphs, count);

    enum status claimed = claim_launch(session);
    run->cut_short |= claimed != STATUS_OK;
    status = first_failure(status, claimed);
    if (session->mode == MODE_CHECK)
        status = first_failure(status, check_files_exist(session));
    return status;
}

enum status launch(struct run *run, struct place place, struct graph *const *graphs, int count,
                   bool is_last)
{
    struct session *session = &run->session;
    session->launches++;
    enum status status = prepare(run, place, graphs, count);
    for (int i = 0; i < count; i++) {
        graphs[i]->launched_nodes = graphs[i]->nodes.count;
        VEC_EACH(each, session->expectations)
            (*each)->launched |= (*each)->site->graph == graphs[i];
    }
    VEC_EACH(each, session->attachments) {
        (*each)->launched = true;
        (*each)->transfer.ended = false;
    }
    if (status != STATUS_OK || count == 0 || session->mode != MODE_RUN)
        return status;

    struct loop loop = {
        .run = run,
        .session = session,
        .place = place,
        .graphs = graphs,
        .graph_count = count,
        .range = session->settings.frames,
    };
    run->cut_short |= session->clashed;
    if (run->cut_short)
        warn_at(place, "an error has broken off the outputs, so this shell keeps no more of them");
    status = run_loop(&loop, is_last);

    /* At a prompt, the user may want to look at the files before going on. */
    if (session->request->form == FORM_SHELL && !run->cut_short)
        status = first_failure(status, batch_publish(&run->outputs, place));
    return status;
}
