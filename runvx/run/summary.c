#include "run/summary.h"

#include "gdf/constants.h"
#include "run/expectations.h"
#include "script/attach.h"

/* "OK: image COMPARE " */
static void print_start(struct console *console, const char *label,
                        const struct attachment *compare)
{
    console_printf(console, "%s: %s %s ", label, name_of(compare->object->type).text,
                   compare->transfer.kind);
}

void print_frame_held(struct console *console, const struct attachment *compare)
{
    const struct transfer *transfer = &compare->transfer;
    print_start(console, "OK", compare);
    console_printf(console, "MATCHED for %s with frame#%d of %s\n", transfer->request.name,
                   transfer->frame, transfer->request.argument.text);
}

static void summarize(struct run *run, const struct attachment *compare)
{
    struct session *session = &run->session;
    struct console *console = &session->console;
    const struct transfer *transfer = &compare->transfer;
    const char *name = transfer->request.name;
    session->result->comparisons +=
        is_comparison(compare) && (transfer->steps > 0 || compare->renewal);
    session->result->skipped_comparisons += compare->skipped > 0;

    if (transfer->has_default_tolerance && compare->launched) {
        session->result->default_tolerance = session->settings.default_tolerance;
        print_start(console, "NOTE", compare);
        console_printf(console, "used the default tolerance %s for %s\n",
                       session->settings.default_tolerance, name);
    }
    if (compare->skipped > 0) {
        print_start(console, "WARNING", compare);
        console_printf(console, "was off for %d frame(s) of %s\n", compare->skipped, name);
    }
    if (transfer->mismatches > 0 && !compare->failed) {
        print_start(console, "WARNING", compare);
        console_printf(console, "discarded %d mismatch(es) in %d frame(s) of %s\n",
                       transfer->mismatches, transfer->steps, name);
    } else if (transfer->steps > 0 && !compare->failed && !run->cut_short) {
        print_start(console, "OK", compare);
        console_printf(console, "%s for %lld frame(s) of %s\n",
                       transfer->only_records ? "SAVED" : "MATCHED",
                       (long long)transfer->steps * transfer->units, name);
    }
}

void summarize_comparisons(struct run *run)
{
    struct session *session = &run->session;
    struct console *console = &session->console;
    VEC_EACH(each, session->attachments) {
        if ((*each)->transfer.request.verb == VERB_COMPARE)
            summarize(run, *each);
    }
    summarize_expectations(run);
    session->result->skipped_comparisons += session->dropped_statements;
    if (session->dropped_statements > 0)
        console_printf(console, "WARNING: %d statement(s) that may compare something did not run\n",
                       session->dropped_statements);
    if (session->settings.valid_region && session->result->comparisons > 0)
        console_printf(console,
                       "NOTE: --valid-region left invalid pixels out of the comparisons\n");
}
