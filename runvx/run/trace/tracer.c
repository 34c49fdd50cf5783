#include "run/trace/tracer.h"

#include <inttypes.h>

#include "io/location.h"
#include "run/trace/against.h"
#include "run/trace/file.h"

struct tracer {
    struct session *session;
    struct update *update;       /* NULL unless it renews the checked trace */
    struct output *recording;    /* NULL if there is none */
    struct trace_reader checked; /* its file is NULL if there is none */
    struct against against;      /* its selector is NULL if there is none */

    struct graph_run run;
    int64_t outputs; /* of all runs so far */
    bool has_failed, has_ended;
};

/* A trace hashes virtual objects too. Under --against, a copy of the graph keeps them instead. */
static enum status keep_virtuals(const struct session *session)
{
    vx_bool keep = !session->settings.against;
    vx_status status =
        vxSetContextAttribute(session->context, RVX_CONTEXT_KEEP_VIRTUALS, &keep, sizeof keep);
    return check_vx(session->nowhere, status, "keep virtual objects");
}

/* A trace replaces only its own kind: --record-trace *.gdf would otherwise destroy a script. */
static enum status open_recording(struct tracer *tracer, const char *path)
{
    struct place place = tracer->session->nowhere;
    if (location_is_file(path) && location_holds_data(path) && !trace_outline(path).is_trace)
        return fail_input(place, "'%s' exists and is no trace; give the trace a file of its own",
                          path);
    bool waits_elsewhere = tracer->update && tracer->update->recorded.folder;
    enum status status = waits_elsewhere ? STATUS_OK : output_make_parents(place, path);
    return status == STATUS_OK ? output_open(&tracer->recording, place, path) : status;
}

/* The new trace waits with the new goldens, so that all of them change or none does. */
static enum status open_renewal(struct tracer *tracer)
{
    const struct session *session = tracer->session;
    if (session->settings.record_trace)
        return fail_input(session->nowhere,
                          "--update renews the checked trace; leave out --record-trace");
    struct batch *outer = output_use_batch(&tracer->update->recorded);
    enum status status = open_recording(tracer, session->settings.check_trace);
    output_use_batch(outer);
    return status;
}

enum status tracer_open(struct tracer **opened, struct session *session, struct update *update)
{
    const struct settings *settings = &session->settings;
    bool is_wanted = settings->record_trace || settings->check_trace || settings->against;
    if (!is_wanted || session->mode != MODE_RUN)
        return STATUS_OK;
    struct tracer *tracer = *opened = arena_allocate(&session->arena, sizeof *tracer);
    if (!tracer)
        return fail_memory(session->nowhere);

    tracer->session = session;
    tracer->against.selector = settings->against;
    if (settings->update && settings->check_trace && location_is_file(settings->check_trace))
        tracer->update = update;
    enum status status = keep_virtuals(session);
    if (status == STATUS_OK && settings->check_trace)
        status = tracer->update
                     ? open_renewal(tracer)
                     : trace_reader_open(&tracer->checked, session->nowhere, settings->check_trace);
    if (status == STATUS_OK && settings->record_trace)
        status = open_recording(tracer, settings->record_trace);
    return tracer->recording ? trace_write_start(tracer->recording) : status;
}

void tracer_close(struct tracer *tracer)
{
    if (!tracer)
        return;
    graph_run_free(&tracer->run);
    against_free(&tracer->against);
    trace_reader_close(&tracer->checked);
    output_discard(&tracer->recording);
}

enum status tracer_before(struct tracer *tracer, const struct graph *graph, struct place launch,
                          int frame)
{
    if (!tracer || tracer->has_failed)
        return STATUS_OK;

    graph_run_free(&tracer->run);
    tracer->run = (struct graph_run){
        .session = tracer->session, .graph = graph, .place = launch, .frame = frame};
    enum status status = graph_run_list(&tracer->run);
    if (status == STATUS_OK && tracer->against.selector)
        status = against_rehearse(&tracer->against, &tracer->run);
    tracer->has_failed = status != STATUS_OK;
    return status;
}

enum status tracer_after(struct tracer *tracer)
{
    if (!tracer || tracer->has_failed)
        return STATUS_OK;

    struct graph_run *run = &tracer->run;
    enum status status =
        tracer->against.selector ? against_judge(&tracer->against, run) : STATUS_OK;
    if (status == STATUS_OK && (tracer->checked.reader.file || tracer->recording))
        status = graph_run_digest(run);
    if (status == STATUS_OK && tracer->checked.reader.file)
        status = trace_check_run(&tracer->checked, run);
    if (status == STATUS_OK && tracer->recording)
        status = trace_write_run(tracer->recording, run);
    tracer->outputs += run->outputs.count;
    tracer->has_failed = status != STATUS_OK;
    return status;
}

enum status tracer_expect_end(struct tracer *tracer)
{
    if (!tracer || !tracer->checked.reader.file || tracer->has_ended)
        return STATUS_OK;
    tracer->has_ended = true;
    return trace_check_end(&tracer->checked);
}

static void announce(const struct tracer *tracer, const char *verdict, const char *preposition,
                     const char *where)
{
    console_printf(&tracer->session->console, "OK: %s for %" PRId64 " node output(s) %s %s\n",
                   verdict, tracer->outputs, preposition, where);
}

/* By the rules of a golden: one with the same words stays, and none may lose a frame. */
static enum status offer_renewal(const struct tracer *tracer)
{
    const char *path = tracer->session->settings.check_trace;
    struct golden *golden = update_enter(tracer->update, path, tracer->session->nowhere);
    if (!golden)
        return STATUS_SYSTEM;
    struct trace_outline old = trace_outline(path);
    struct trace_outline new =
        trace_outline(batch_find(&tracer->update->recorded, golden->location));
    bool loses_frames =
        old.end_frame > 0 && (old.first_frame < new.first_frame || old.end_frame > new.end_frame);
    golden->path = path;
    golden->stale = old.hash == new.hash ? NULL : "the run's trace is another";
    golden->obstacle = loses_frames ? frames_left_out : NULL;
    golden->obstacle_place = tracer->session->nowhere;
    return STATUS_OK;
}

static enum status conclude(struct tracer *tracer)
{
    const struct session *session = tracer->session;
    bool compares = session->settings.check_trace || session->settings.against;
    enum status status = tracer_expect_end(tracer);
    if (status == STATUS_OK && tracer->outputs == 0)
        status = fail_input(session->nowhere, "no node wrote anything, so there is nothing to %s",
                            compares ? "compare" : "record");
    if (status == STATUS_OK && tracer->recording)
        status = trace_write_end(tracer->recording);
    if (status == STATUS_OK)
        status = output_commit(&tracer->recording);
    return status == STATUS_OK && tracer->update ? offer_renewal(tracer) : status;
}

enum status tracer_finish(struct tracer *tracer, enum status status)
{
    if (!tracer)
        return status;
    struct session *session = tracer->session;
    const struct settings *settings = &session->settings;
    if (tracer->outputs > 0)
        session->result->comparisons += !!settings->check_trace + !!settings->against;

    if (status == STATUS_OK)
        status = conclude(tracer);
    if (status == STATUS_MISMATCH && settings->record_trace)
        note_at(session->nowhere, "the run failed, so the trace '%s' was not recorded",
                settings->record_trace);
    if (status != STATUS_OK)
        return status;

    if (settings->against)
        announce(tracer, "against MATCHED", "on", tracer->against.other.name);
    if (tracer->checked.reader.file)
        announce(tracer, "trace MATCHED", "in", settings->check_trace);
    if (settings->record_trace)
        announce(tracer, "trace SAVED", "in", settings->record_trace);
    return STATUS_OK;
}
