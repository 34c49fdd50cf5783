#include "script/verify.h"

#include <VX/vx_ext_runvx.h>

#include "report/activity.h"
#include "script/attribute.h"
#include "script/colours.h"
#include "script/data.h"
#include "script/device.h"
#include "script/dot.h"
#include "script/node.h"
#include "script/objects.h"

static void report_at_node(const struct node *node, const struct log_entry *entry,
                           enum severity severity)
{
    bool has_argument = entry->parameter >= 0 && entry->parameter < node->arguments.count;
    const struct argument *argument = has_argument ? &node->arguments.at[entry->parameter] : NULL;
    bool follows_from_earlier = argument && argument->object && argument->object->lost_writer;
    if (follows_from_earlier)
        return;
    fault_report(argument ? argument->word.place : node->name.place, severity, "%s", entry->text);
    if (argument && node->kernel && severity == SEVERITY_ERROR)
        note_signature(node);
}

static const struct object *largest_object(const struct graph *graph)
{
    const struct object *largest = NULL;
    uint64_t most = 0;
    VEC_EACH(node, graph->nodes) {
        VEC_EACH(argument, node->arguments) {
            uint64_t bytes = argument->object ? rough_size(argument->ref) : 0;
            if (bytes > most) {
                largest = argument->object;
                most = bytes;
            }
        }
    }
    return largest;
}

static void report_entry(const struct session *session, const struct graph *graph,
                         struct place place, const struct log_entry *entry)
{
    enum severity severity = entry->status == VX_SUCCESS ? SEVERITY_WARNING : SEVERITY_ERROR;
    VEC_EACH(node, graph->nodes) {
        if (entry->ref == (vx_reference)node->handle) {
            report_at_node(node, entry, severity);
            return;
        }
    }
    VEC_EACH(object, session->objects) {
        if (entry->ref && entry->ref == (*object)->ref) {
            fault_report((*object)->place, severity, "%s", entry->text);
            return;
        }
    }
    /* Memory is taken when a graph first needs it, long after the line that asked for it. */
    const struct object *largest =
        entry->status == VX_ERROR_NO_MEMORY ? largest_object(graph) : NULL;
    if (largest)
        fault_report(largest->place, severity, "%s; '%s' is the graph's largest object",
                     entry->text, largest->name);
    else
        fault_report(place, severity, "%s", entry->text);
}

enum status report_graph_log(struct session *session, const struct graph *graph, struct place place,
                             vx_status status, const char *action)
{
    /* Reporting asks the library for signatures, which must not disturb the list. */
    struct library_log log = session->log;
    session->log = (struct library_log){0};
    VEC_EACH(entry, log.entries)
        report_entry(session, graph, place, entry);

    bool is_described = log.entries.count > 0;
    library_log_clear(&log);
    return is_described ? status_from_vx(status) : check_vx(place, status, action);
}

static enum status print_explanation(struct session *session, const struct graph *graph,
                                     struct place place, vx_enum what)
{
    char *text = NULL;
    vx_status status = rvxExplainGraph(graph->handle, what, &text);
    if (status == VX_SUCCESS && *graph->name)
        console_printf(&session->console, "%sgraph %s\n", what == RVX_EXPLAIN_SOURCE ? "// " : "",
                       graph->name);
    if (status == VX_SUCCESS)
        console_printf(&session->console, "%s", text);
    free(text);
    return report_graph_log(session, graph, place, status, "explain the graph");
}

enum status print_plan(struct session *session, const struct graph *graph, struct place place)
{
    return print_explanation(session, graph, place, RVX_EXPLAIN_PLAN);
}

static enum status compile(struct session *session, const struct graph *graph, struct place place)
{
    enum status status = session->hooks->before_compiling(session);
    if (status == STATUS_OK)
        status = open_device(session);
    if (status != STATUS_OK)
        return status;
    if (session->mode == MODE_EXPLAIN)
        return print_plan(session, graph, place);
    if (session->mode == MODE_EXPLAIN_SOURCE)
        return print_explanation(session, graph, place, RVX_EXPLAIN_SOURCE);

    activity_begin("preparing the graph");
    vx_status verified = vxVerifyGraph(graph->handle);
    activity_end();
    status = report_graph_log(session, graph, place, verified, "verify the graph");
    if (status == STATUS_OK && session->mode == MODE_EXPLAIN_DOT)
        print_dot(&session->console, graph);
    else if (status == STATUS_OK && session->settings.dump_gdf)
        status = print_plan(session, graph, place);
    return status;
}

/* A script may just read, and then compare, write or view what it has read. */
static bool only_moves_data(const struct session *session)
{
    bool fills = session->lets != NULL, uses = false;
    VEC_EACH(each, session->attachments) {
        fills |= verb_fills((*each)->transfer.request.verb);
        uses |= !verb_fills((*each)->transfer.request.verb);
    }
    return fills && uses && session->graphs.count == 1 && !*session->graph->name;
}

enum status verify_graph(struct session *session, struct graph *graph, struct place place)
{
    if (session->mode == MODE_SURVEY)
        return STATUS_OK;
    bool only_checks = is_dry(session);
    if (graph->nodes.count == 0 && only_checks && graph->lost_node)
        return STATUS_BAD_INPUT;
    if (graph->nodes.count == 0 && !graph->has_expectations && !only_moves_data(session))
        return fail_input(place, "the graph has no nodes%s",
                          session->graphs.count > 1 && !*graph->name
                              ? "; to run a saved one, say: graph launch NAME"
                              : "");
    enum status status = session->mode == MODE_RUN ? follow_clip_colours(session) : STATUS_OK;
    if (status != STATUS_OK || graph->verified_nodes == graph->nodes.count)
        return status;

    /* Checking first finds a wrong script on a machine with no device, too. */
    library_log_clear(&session->log);
    status =
        report_graph_log(session, graph, place, rvxCheckGraph(graph->handle), "verify the graph");
    if (status == STATUS_OK)
        status = complete_borders(session, graph);
    if (session->mode == MODE_INFER)
        record_shapes(session, graph);
    if (status == STATUS_OK && !only_checks)
        status = compile(session, graph, place);
    if (status == STATUS_OK || only_checks)
        graph->verified_nodes = graph->nodes.count;
    return status;
}
