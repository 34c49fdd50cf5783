#include "golden/update.h"

#include <string.h>
#include <unistd.h>

#include "base/signals.h"
#include "io/location.h"
#include "run/guard.h"
#include "run/trace/file.h"
#include "run/trace/tracer.h"
#include "transfer/files.h"

enum outcome {
    OUTCOME_CREATED,
    OUTCOME_CHANGED,
    OUTCOME_REMOVED,
    OUTCOME_UNCHANGED,
    OUTCOME_COUNT,
};

static const char *const outcome_names[OUTCOME_COUNT] = {"created", "changed", "removed",
                                                         "unchanged"};

const char frames_left_out[] =
    "it has frames outside those of this run, which would be lost; run them all, or delete it";

/* What is to become of one file. */
struct change {
    const struct golden *golden;
    const char *name;
    enum outcome outcome;
};

struct plan {
    VEC(struct change) changes;
    int counts[OUTCOME_COUNT];
};

struct golden *goldens_enter(struct goldens *goldens, const struct transfer *compare, int frame)
{
    char *name = transfer_file(compare, frame, 0);
    char *location = name ? location_of(name) : NULL;
    struct golden *golden =
        name ? table_enter(&goldens->by_location, location ? location : name, sizeof *golden)
             : NULL;
    free(location);
    free(name);
    if (!golden || (!golden->owner && !VEC_PUSH(goldens->list, golden))) {
        (void)fail_memory(compare->request.place);
        return NULL;
    }
    if (!golden->owner) {
        golden->owner = compare;
        golden->frame = frame;
    }
    return golden;
}

static bool streams_agree(FILE *a, FILE *b)
{
    char first[BUFSIZ], second[BUFSIZ];
    size_t size;
    do {
        size = fread(first, 1, sizeof first, a);
        if (fread(second, 1, sizeof second, b) != size || memcmp(first, second, size) != 0)
            return false;
    } while (size > 0);
    return !ferror(a) && !ferror(b);
}

static bool files_agree(const char *first, const char *second)
{
    FILE *a = fopen(first, "rbe"), *b = fopen(second, "rbe");
    bool agree = a && b && streams_agree(a, b);
    if (a)
        (void)fclose(a);
    if (b)
        (void)fclose(b);
    return agree;
}

/* `recorded` is the new file, or NULL. */
static enum outcome outcome_of(const struct golden *golden, const char *name, const char *recorded)
{
    if (golden->is_surplus)
        return OUTCOME_REMOVED;
    if (!golden->stale || !recorded || files_agree(name, recorded))
        return OUTCOME_UNCHANGED;
    return access(name, F_OK) == 0 ? OUTCOME_CHANGED : OUTCOME_CREATED;
}

static enum status plan_file(struct session *session, struct plan *plan,
                             const struct golden *golden, const char *name)
{
    struct batch *recorded = &session->goldens.recorded;
    struct place place = golden->owner ? golden->owner->request.argument.place : session->nowhere;
    const char *location = name ? session_keep(session, location_of(name)) : NULL;
    if (!location)
        return fail_memory(place);

    enum outcome outcome = outcome_of(golden, name, batch_find(recorded, location));
    if (!VEC_PUSH(plan->changes, (struct change){golden, name, outcome}))
        return fail_memory(place);
    plan->counts[outcome]++;
    if (outcome != OUTCOME_UNCHANGED)
        return guard_renewal(session, place, name);
    batch_withdraw(recorded, location);
    return STATUS_OK;
}

static enum status plan_golden(struct session *session, struct plan *plan,
                               const struct golden *golden)
{
    if (golden->stale && golden->obstacle) {
        fault_report(golden->obstacle_place, SEVERITY_ERROR, "cannot update '%s': %s",
                     golden->owner->request.argument.text, golden->obstacle);
        note_at(golden->owner->request.place, "it needs updating because %s", golden->stale);
        return STATUS_BAD_INPUT;
    }
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < transfer_file_count(golden->owner); i++) {
        const char *name = session_keep(session, transfer_file(golden->owner, golden->frame, i));
        status = plan_file(session, plan, golden, name);
    }
    return status;
}

static enum status plan_trace(struct session *session, struct plan *plan, struct golden *golden)
{
    const char *name = session->settings.check_trace;
    const char *location = session_keep(session, location_of(name));
    const char *recorded = location ? batch_find(&session->goldens.recorded, location) : NULL;
    if (!recorded)
        return fail_memory(session->nowhere);

    struct trace_outline old = trace_outline(name), new = trace_outline(recorded);
    if (old.end_frame > 0 &&
        (old.first_frame < new.first_frame ||
         (old.end_frame > new.end_frame && session->ending != ENDED_WITH_INPUTS)))
        return fail_input(session->nowhere, "cannot update '%s': %s", name, frames_left_out);
    golden->stale = old.hash == new.hash ? NULL : "the run's trace is another";
    return plan_file(session, plan, golden, name);
}

static enum status carry_out(struct session *session, const struct plan *plan)
{
    signals_hold();
    enum status status = batch_publish(&session->goldens.recorded, session->nowhere);
    VEC_EACH(change, plan->changes) {
        if (status == STATUS_OK && change->outcome == OUTCOME_REMOVED && unlink(change->name) != 0)
            status = fail_file(session->nowhere, STATUS_BAD_INPUT, "remove", change->name);
    }
    signals_release();
    return status;
}

/* Reports and `runvx test` show a run's log, so a change is noted there as well. */
static void print_change(struct session *session, const struct change *change)
{
    struct text line = {0};
    text_printf(&line, "UPDATE: %s %s", outcome_names[change->outcome], change->name);
    if (change->outcome == OUTCOME_CHANGED || change->outcome == OUTCOME_REMOVED)
        text_printf(&line, ": %s", change->golden->stale);
    console_printf(&session->console, "%s\n", text_string(&line));
    if (change->outcome != OUTCOME_UNCHANGED)
        text_printf(&session->result->faults.log, "%s\n", text_string(&line));
    text_free(&line);
}

static void print_plan(struct session *session, const struct plan *plan)
{
    struct console *console = &session->console;
    VEC_EACH(change, plan->changes)
        print_change(session, change);
    console_printf(console, "UPDATE: goldens were updated, not verified");
    for (int i = 0; i < OUTCOME_COUNT; i++)
        console_printf(console, "%s %d %s", i ? "," : ":", plan->counts[i], outcome_names[i]);
    console_printf(console, "\n");
}

enum status goldens_conclude(struct session *session, bool went_well)
{
    const struct goldens *goldens = &session->goldens;
    struct plan plan = {0};
    enum status status = STATUS_OK;
    for (int i = 0; went_well && status == STATUS_OK && i < goldens->list.count; i++)
        status = plan_golden(session, &plan, goldens->list.at[i]);
    struct golden trace = {0};
    if (went_well && status == STATUS_OK && tracer_renews(session))
        status = plan_trace(session, &plan, &trace);

    if (!went_well || status != STATUS_OK)
        console_printf(&session->console, "UPDATE: the run failed, so no golden was changed\n");
    else if ((status = carry_out(session, &plan)) == STATUS_OK)
        print_plan(session, &plan);

    if (status == STATUS_OK)
        session->result->goldens_changed = plan.changes.count - plan.counts[OUTCOME_UNCHANGED];
    VEC_FREE(plan.changes);
    return status;
}

void goldens_free(struct goldens *goldens)
{
    batch_discard(&goldens->recorded);
    VEC_FREE(goldens->list);
    table_free(&goldens->by_location);
}
