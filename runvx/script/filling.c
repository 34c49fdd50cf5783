#include "script/filling.h"

#include <string.h>

#include "script/attach.h"
#include "script/site.h"
#include "transfer/files.h"
#include "transfer/scalar.h"

/* As a delay ages, what is written to one slot reaches them all. */
static bool reaches(struct region_set *written, struct region wanted)
{
    if (wanted.root->is_aged)
        wanted.axes[AXIS_SLOT] = (struct extent){0};
    return region_set_overlaps(written, &wanted);
}

static bool is_filled(const struct region *region)
{
    return reaches(&region->root->filled, *region);
}

enum status note_filled(const struct region *region, struct place place)
{
    return region_set_add(&region->root->filled, region) ? STATUS_OK : fail_memory(place);
}

static bool is_written(const struct argument *argument)
{
    return argument->object && argument->direction != VX_INPUT;
}

static bool is_read(const struct argument *argument)
{
    return argument->object && !is_written(argument);
}

static enum status note_written(struct graph *graph)
{
    for (; graph->noted_nodes < graph->nodes.count; graph->noted_nodes++) {
        VEC_EACH(argument, graph->nodes.at[graph->noted_nodes].arguments) {
            if (is_written(argument) && !region_set_add(&graph->written, &argument->region))
                return fail_memory(argument->word.place);
        }
    }
    return STATUS_OK;
}

static bool graph_feeds(struct graph *from, const struct graph *to)
{
    VEC_EACH(node, to->nodes) {
        VEC_EACH(argument, node->arguments) {
            if (is_read(argument) && reaches(&from->written, argument->region))
                return true;
        }
    }
    return false;
}

/* The graphs of a launch, from the one whose inputs are being checked. */
struct lineup {
    struct graph *const *graphs;
    int count;
    int traced; /* how many of them have their `is_downstream` */
};

static bool is_downstream(struct lineup *lineup, int index)
{
    struct graph *const *graphs = lineup->graphs;
    for (; lineup->traced <= index; lineup->traced++) {
        struct graph *graph = graphs[lineup->traced];
        bool is_fed = graph == graphs[0];
        for (int i = lineup->traced - 1; i >= 0 && !is_fed; i--)
            is_fed = graphs[i]->is_downstream && graph_feeds(graphs[i], graph);
        graph->is_downstream = is_fed;
    }
    return graphs[index]->is_downstream;
}

/*
 * Whether a later graph fills an input of the first one for the next frame: through a delay, or as
 * the end of a loop. Otherwise the two are only launched in the wrong order.
 */
static bool is_fed_back(struct lineup *lineup, const struct region *input)
{
    for (int i = 1; i < lineup->count; i++) {
        if (reaches(&lineup->graphs[i]->written, *input) &&
            (input->root->is_aged || is_downstream(lineup, i)))
            return true;
    }
    return false;
}

static enum status note_outputs(const struct graph *graph)
{
    enum status status = STATUS_OK;
    for (int i = graph->launched_nodes; i < graph->nodes.count; i++) {
        const struct node *node = &graph->nodes.at[i];
        VEC_EACH(argument, node->arguments) {
            if (status == STATUS_OK && is_written(argument))
                status = note_filled(&argument->region, argument->word.place);
        }
    }
    return status;
}

/* The library sees to virtual objects, and a scalar has the value of its description. */
static bool needs_filling(const struct argument *argument)
{
    return is_read(argument) && !argument->object->scope &&
           type_of(argument->ref) != VX_TYPE_SCALAR;
}

/* Lists the inputs that the first of the graphs finds empty. */
static enum status note_empty_inputs(struct session *session, struct graph *const *graphs,
                                     int count)
{
    struct lineup lineup = {.graphs = graphs, .count = count};
    for (int i = graphs[0]->launched_nodes; i < graphs[0]->nodes.count; i++) {
        const struct node *node = &graphs[0]->nodes.at[i];
        VEC_EACH(argument, node->arguments) {
            if (!needs_filling(argument) || is_filled(&argument->region) ||
                is_fed_back(&lineup, &argument->region))
                continue;
            struct empty_input input = {*argument, node->site ? node->site->keyword : "node"};
            if (!VEC_PUSH(session->empty_inputs, input))
                return fail_memory(argument->word.place);
        }
    }
    return STATUS_OK;
}

static const char *advice_for(const struct argument *input)
{
    if (input->region.root->type == VX_TYPE_DELAY)
        return "a delay needs a node that writes it, and graph auto-age";
    switch (type_of(input->ref)) {
    case VX_TYPE_IMAGE:
    case VX_TYPE_PYRAMID:
        return "read it or, if it is meant to be zeros, init it with {0}";
    case VX_TYPE_TENSOR:
        return "read it or, if it is meant to be zeros, init it with @fill~u8~0";
    case VX_TYPE_ARRAY:
        return "read it or, if it is meant to be empty, init it with {}";
    default:
        return "give it its values with init or read";
    }
}

/* Each object is reported once, and a shell gets another try. */
static enum status report_empty_inputs(struct session *session)
{
    enum status status = STATUS_OK;
    for (int i = 0; i < session->empty_inputs.count; i++) {
        const struct argument *input = &session->empty_inputs.at[i].argument;
        if (input->object->reported_in == session->launches)
            continue;
        input->object->reported_in = session->launches;
        status =
            fail_input(input->word.place, "nothing fills '%s' before this %s reads it; %s",
                       input->word.text, session->empty_inputs.at[i].reader, advice_for(input));
    }
    VEC_FREE(session->empty_inputs);
    return status;
}

/* A description's value stands for an init, unless it is only there for a node to replace. */
static bool has_own_value(const struct session *session, const struct object *scalar)
{
    static const struct value zero;
    struct value value;
    scalar_fetch((vx_scalar)scalar->ref, &value);

    VEC_EACH(graph, session->graphs) {
        if (reaches(&(*graph)->written, scalar->region))
            return false;
    }
    return memcmp(value.as.string, zero.as.string, sizeof zero.as.string) != 0;
}

static enum status check_compared(const struct session *session, const struct attachment *compare)
{
    const struct object *object = compare->object;
    struct place place = compare->transfer.request.place;
    bool is_declared_scalar = object->type == VX_TYPE_SCALAR && !object->is_computed;
    if (!is_filled(&object->region) && !(is_declared_scalar && has_own_value(session, object)))
        return fail_input(place, "'%s' is compared, but nothing that runs fills it", object->name);

    for (int i = 0; object->type == VX_TYPE_PYRAMID && i < transfer_file_count(&compare->transfer);
         i++) {
        struct region level = object->region;
        region_narrow(&level, AXIS_LEVEL, i, i + 1);
        if (!is_filled(&level))
            return fail_input(place, "'%s' is compared, but nothing that runs fills its level %d",
                              object->name, i);
    }
    return STATUS_OK;
}

enum status check_filled(struct session *session, struct graph *const *graphs, int count)
{
    for (int i = 0; i < count; i++) {
        VEC_EACH(delay, graphs[i]->aged)
            (*delay)->is_aged = true;
    }
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < session->graphs.count; i++)
        status = note_written(session->graphs.at[i]);
    for (int i = 0; status == STATUS_OK && i < count; i++) {
        status = note_outputs(graphs[i]);
        if (status == STATUS_OK)
            status = note_empty_inputs(session, graphs + i, count - i);
    }
    if (status != STATUS_OK || !is_comparing(session))
        return status;

    status = report_empty_inputs(session);
    VEC_EACH(each, session->attachments) {
        if (is_comparison(*each) && !(*each)->finished && session->settings.compare != COMPARE_OFF)
            status = first_failure(status, check_compared(session, *each));
    }
    return status;
}
