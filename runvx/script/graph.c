#include "script/graph.h"

#include <string.h>

#include "base/names.h"
#include "gdf/nearest.h"
#include "script/device.h"
#include "script/objects.h"
#include "script/reading.h"
#include "script/site.h"
#include "script/verify.h"

enum status graph_begin(struct session *session)
{
    struct graph *graph = arena_allocate(&session->arena, sizeof *graph);
    if (!graph || !VEC_PUSH(session->graphs, graph))
        return fail_memory(session->nowhere);
    vx_graph handle = vxCreateGraph(session->context);
    enum status status =
        check_vx(session->nowhere, vxGetStatus((vx_reference)handle), "create a graph");
    *graph = (struct graph){
        .name = "",
        .handle = status == STATUS_OK ? handle : NULL,
        .first_object = session->objects.count,
    };

    for (int i = session->graph ? session->graph->first_object : 0; i < graph->first_object; i++)
        session->objects.at[i]->is_hidden |= session->objects.at[i]->scope != NULL;
    session->graph = graph;
    return status;
}

void graph_release(struct graph *graph)
{
    VEC_EACH(node, graph->nodes) {
        vxReleaseNode(&node->handle);
        VEC_FREE(node->arguments);
    }
    if (graph->handle)
        vxReleaseGraph(&graph->handle);
    VEC_FREE(graph->nodes);
    VEC_FREE(graph->aged);
    VEC_FREE(graph->timing.latest);
    region_set_free(&graph->written);
    graph->name = "";
}

vx_status order_nodes(const struct graph *graph, int *order)
{
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < graph->nodes.count && status == VX_SUCCESS; i++) {
        vx_uint32 turn = 0;
        status = vxQueryNode(graph->nodes.at[i].handle, RVX_NODE_TURN, &turn, sizeof turn);
        order[turn] = i;
    }
    return status;
}

static struct graph *look_up(const struct session *session, const char *name)
{
    VEC_EACH(graph, session->graphs) {
        if (strcmp((*graph)->name, name) == 0)
            return *graph;
    }
    return NULL;
}

static enum status find_graph(struct session *session, struct word name, struct graph **found)
{
    *found = look_up(session, name.text);
    if (*found)
        return STATUS_OK;
    struct nearest nearest = {.typo = name.text};
    VEC_EACH(graph, session->graphs)
        nearest_offer(&nearest, (*graph)->name);
    return fail_unknown(&nearest, name.place, "graph", "name one with: graph save-and-reset NAME");
}

/* The graphs that a statement names, or else the current one. The session owns the list. */
static enum status find_graphs(const struct call *call, struct graph ***graphs, int *count)
{
    struct session *session = call->session;
    *count = call->count > 0 ? call->count : 1;
    *graphs = arena_keep(&session->arena, calloc(*count, sizeof **graphs));
    if (!*graphs)
        return fail_memory(call->keyword.place);

    **graphs = session->graph;
    enum status status = STATUS_OK;
    for (int i = 0; i < call->count; i++)
        status = first_failure(status, find_graph(session, call->args[i], *graphs + i));
    return status;
}

static void announce_launch(const struct call *call)
{
    struct console *console = &call->session->console;
    console_printf(console, "> launching graph:");
    for (int i = 0; i < call->count; i++)
        console_printf(console, " %s", call->args[i].text);
    console_printf(console, "\n");
}

static enum status do_launch(const struct call *call)
{
    struct session *session = call->session;
    struct graph **graphs;
    int count;
    enum status status = find_graphs(call, &graphs, &count);
    if (status != STATUS_OK)
        return first_failure(status, session->hooks->launch(session, call->keyword.place, NULL, 0));
    if (call->count > 0 && session->mode == MODE_RUN && session->settings.verbose)
        announce_launch(call);
    return session->hooks->launch(session, call->keyword.place, graphs, count);
}

static enum status do_save_and_reset(const struct call *call)
{
    struct session *session = call->session;
    struct word name = call->args[0];
    if (look_up(session, name.text))
        return fail_input(name.place, "there is already a graph '%s'", name.text);
    enum status status = spend(session, call->keyword.place, RESOURCE_GRAPHS, 1);
    if (status != STATUS_OK)
        return status;

    struct graph *graph = session->graph;
    graph->name = name.text;
    graph->place = name.place;
    status = verify_graph(session, graph, call->keyword.place);
    if (!carries_on(session, status)) {
        graph->name = "";
        return status;
    }
    if (session->mode == MODE_RUN && session->settings.verbose)
        console_printf(&session->console,
                       "> verified current graph as %s and created a new empty graph\n", name.text);
    return first_failure(status, graph_begin(session));
}

static enum status do_reset(const struct call *call)
{
    struct graph **graphs;
    int count;
    enum status status = find_graphs(call, &graphs, &count);
    if (status == STATUS_OK && call->count == 0)
        status = spend(call->session, call->keyword.place, RESOURCE_GRAPHS, 1);
    for (int i = 0; status == STATUS_OK && i < count; i++)
        graph_release(graphs[i]);
    return status == STATUS_OK && call->count == 0 ? graph_begin(call->session) : status;
}

static enum status add_aged(struct session *session, struct word name)
{
    struct object *object;
    enum status status = find_whole_object(session, name, &object);
    if (status != STATUS_OK)
        return status;
    if (object->type != VX_TYPE_DELAY)
        return fail_input(name.place, "'%s' is of type %s, expected a delay", name.text,
                          name_of(object->type).text);
    return VEC_PUSH(session->graph->aged, object) ? STATUS_OK : fail_memory(name.place);
}

static enum status do_auto_age(const struct call *call)
{
    enum status status = STATUS_OK;
    for (int i = 0; i < call->count; i++)
        status = first_failure(status, add_aged(call->session, call->args[i]));
    return status;
}

static enum status do_affinity(const struct call *call)
{
    struct session *session = call->session;
    struct affinity *affinity = &session->settings.affinity;
    if (call->count > 0)
        return parse_affinity(call->args[0], affinity);
    if (session->mode == MODE_RUN)
        console_printf(&session->console, "> current graph affinity: %s\n",
                       !affinity->is_set  ? "default"
                       : affinity->is_gpu ? "GPU"
                                          : "CPU");
    return STATUS_OK;
}

static enum status do_optimizer(const struct call *call)
{
    int64_t flags;
    return call->count > 0 ? parse_integer(call->args[0], "the flags", 0, UINT32_MAX, &flags)
                           : STATUS_OK;
}

static enum status do_info(const struct call *call)
{
    struct session *session = call->session;
    struct graph **graphs;
    int count;
    enum status status = find_graphs(call, &graphs, &count);
    for (int i = 0; status == STATUS_OK && session->mode == MODE_RUN && i < count; i++) {
        if (graphs[i]->nodes.count > 0)
            status = verify_graph(session, graphs[i], call->keyword.place);
        if (graphs[i]->nodes.count > 0 && status == STATUS_OK)
            status = print_plan(session, graphs[i], call->keyword.place);
    }
    return status;
}

static const struct command rows[] = {
    {"launch", do_launch, 0, ANY_NUMBER, "[GRAPH...]",
     "Runs the frames through the current graph, or through saved ones in turn."},
    {"save-and-reset", do_save_and_reset, 1, 1, "GRAPH",
     "Verifies and names the current graph, and starts another."},
    {"reset", do_reset, 0, ANY_NUMBER, "[GRAPH...]", "Drops the current graph, or saved ones."},
    {"auto-age", do_auto_age, 0, ANY_NUMBER, "DELAY...",
     "Ages the delays after each frame of the current graph."},
    {"affinity", do_affinity, 0, 1, "[CPU|GPU[N]]",
     "Suggests a device, if no graph has been verified yet."},
    {"optimizer", do_optimizer, 0, 1, "[FLAGS]", "Has no effect."},
    {"info", do_info, 0, ANY_NUMBER, "[GRAPH...]", "Shows the kernels that a graph becomes."},
};

const struct commands graph_commands = {"graph command", "graph ", rows, ARRAY_COUNT(rows)};

enum status check_all_launched(struct session *session)
{
    VEC_EACH(each, session->graphs) {
        const struct graph *graph = *each;
        if (*graph->name && graph->launched_nodes < graph->nodes.count)
            warn_at(graph->place, "the graph '%s' is never launched", graph->name);
    }
    const struct graph *current = session->graph;
    for (int i = current->launched_nodes; i < current->nodes.count; i++) {
        const struct node *node = &current->nodes.at[i];
        const char *keyword = node->site ? node->site->keyword : "node";
        if (strcmp(keyword, "expect") != 0) /* which check_all_expected reports, in any graph */
            return fail_input(node->site ? node->site->place : node->name.place,
                              "this %s never runs, because no launch of its graph follows it",
                              keyword);
    }
    return STATUS_OK;
}
