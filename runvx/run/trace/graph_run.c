#include "run/trace/graph_run.h"

#include <string.h>

#include "script/graph.h"
#include "script/kernels.h"
#include "script/shape.h"

static vx_reference hold_item(vx_reference container, int index)
{
    vx_enum type = type_of(container);
    if (type == VX_TYPE_PYRAMID)
        return (vx_reference)vxGetPyramidLevel((vx_pyramid)container, index);
    if (type == VX_TYPE_OBJECT_ARRAY)
        return vxGetObjectArrayItem((vx_object_array)container, index);
    vx_reference slot = vxGetReferenceFromDelay((vx_delay)container, index);
    vxRetainReference(slot);
    return slot;
}

static void free_output(struct node_output *output)
{
    for (int i = 0; i < COPY_COUNT; i++)
        snapshot_free(&output->copies[i]);
    vxReleaseReference(&output->ref);
    free(output->name);
}

/* Takes over the output's name and reference. */
static enum status add_output(struct graph_run *run, struct node_output *output)
{
    struct place place = output->node->name.place;
    enum status status = output->name ? check_vx(place, vxGetStatus(output->ref), "reach an output")
                                      : fail_memory(place);
    int count = status == STATUS_OK ? part_count(output->ref) : 0;
    if (status == STATUS_OK && count == 0) {
        if (VEC_PUSH(run->outputs, *output))
            return STATUS_OK;
        status = fail_memory(place);
    }

    for (int i = 0; i < count && status == STATUS_OK; i++) {
        int index = type_of(output->ref) == VX_TYPE_DELAY ? -i : i;
        struct text name = {0};
        text_printf(&name, "%s[%d]", output->name, index);
        struct node_output item = *output;
        item.name = text_take(&name);
        item.ref = hold_item(output->ref, index);
        status = add_output(run, &item);
    }
    free_output(output);
    return status;
}

/* A value inside an expression is named after its text, which a trace must not split. */
static char *as_one_word(const char *name)
{
    struct text word = {0};
    for (const char *at = name; *at; at++) {
        if (*at != ' ')
            text_printf(&word, "%c", (unsigned char)*at > ' ' && !strchr("\"#\\", *at) ? *at : '_');
    }
    if (word.length == 0)
        text_printf(&word, "_");
    return text_take(&word);
}

/* A layer's operator stands for its kernel. */
static enum status add_layers_of(struct graph_run *run, const struct node *node)
{
    enum status status = STATUS_OK;
    rvx_layer_info_t layer;
    for (vx_size i = 0;
         status == STATUS_OK && rvxDescribeLayer(node->handle, i, &layer) == VX_SUCCESS; i++) {
        for (vx_size k = 0; k < layer.output_count && status == STATUS_OK; k++) {
            struct node_output output = {
                .node = node,
                .layer = layer.name,
                .name = as_one_word(layer.output_names[k]),
                .ref = (vx_reference)layer.outputs[k],
                .is_virtual = true,
            };
            (void)snprintf(output.kernel, sizeof output.kernel, "%s", layer.operator_name);
            vxRetainReference(output.ref);
            status = add_output(run, &output);
        }
    }
    return status;
}

static enum status add_outputs_of(struct graph_run *run, const struct node *node)
{
    vx_char kernel[VX_MAX_KERNEL_NAME] = "";
    if (node->kernel)
        vxQueryKernel(node->kernel, VX_KERNEL_NAME, kernel, sizeof kernel);
    else
        (void)snprintf(kernel, sizeof kernel, "%s", node->name.text);

    enum status status = add_layers_of(run, node);
    for (int i = 0; i < node->arguments.count && status == STATUS_OK; i++) {
        const struct argument *argument = &node->arguments.at[i];
        if (!argument->ref || argument->direction == VX_INPUT)
            continue;
        struct node_output output = {
            .node = node,
            .name = node->site ? as_one_word(argument->word.text) : strdup(argument->word.text),
            .is_virtual = argument->object && argument->object->is_virtual,
        };
        (void)snprintf(output.kernel, sizeof output.kernel, "%s", short_kernel_name(kernel));

        vx_parameter parameter = vxGetParameterByIndex(node->handle, i);
        vxQueryParameter(parameter, VX_PARAMETER_REF, &output.ref, sizeof output.ref);
        vxReleaseParameter(&parameter);
        status = add_output(run, &output);
    }
    return status;
}

enum status graph_run_list(struct graph_run *run)
{
    const struct graph *graph = run->graph;
    int *order = calloc(graph->nodes.count, sizeof *order);
    enum status status = order ? check_vx(run->place, order_nodes(graph, order), "order the nodes")
                               : fail_memory(run->place);
    for (int i = 0; i < graph->nodes.count && status == STATUS_OK; i++) {
        const struct node *node = &graph->nodes.at[order[i]];
        /* A copy of the graph does not age the delay, so the run itself fills that slot again. */
        if (!node->is_delay_writer)
            status = add_outputs_of(run, node);
    }
    free(order);
    return status;
}

void graph_run_free(struct graph_run *run)
{
    VEC_EACH(output, run->outputs)
        free_output(output);
    VEC_FREE(run->outputs);
}

enum status graph_run_copy(struct graph_run *run, enum copy copy)
{
    bool is_fused = copy == COPY_OTHER_FUSED || copy == COPY_OWN_FUSED;
    enum status status = STATUS_OK;
    VEC_EACH(output, run->outputs) {
        if (status == STATUS_OK && !(is_fused && output->is_virtual))
            status = snapshot_take(&output->copies[copy], output->ref, output->node->name.place);
    }
    return status;
}

enum status graph_run_restore(struct graph_run *run)
{
    enum status status = STATUS_OK;
    VEC_EACH(output, run->outputs) {
        if (status == STATUS_OK)
            status = snapshot_restore(&output->copies[COPY_BEFORE], output->node->name.place);
    }
    return status;
}

enum status graph_run_digest(struct graph_run *run)
{
    enum status status = STATUS_OK;
    VEC_EACH(output, run->outputs) {
        if (output->copies[COPY_OWN].ref)
            output->digest = snapshot_digest(&output->copies[COPY_OWN]);
        else if (status == STATUS_OK)
            status = object_digest(output->ref, output->node->name.place, &output->digest);
    }
    return status;
}

enum status graph_run_blame(const struct graph_run *run, const struct node_output *output,
                            const char *kind, struct finding finding, const char *detail)
{
    struct session *session = run->session;
    struct place place = output->node->name.place;
    const char *launch = session->launches > 1
                             ? arena_printf(&session->arena, " of launch %d", session->launches)
                             : "";
    finding.line = arena_printf(&session->arena, "ERROR: %s MISMATCHED for %s with frame#%d of %s",
                                kind, output->name, run->frame, finding.golden);
    const char *maker = output->layer         ? arena_printf(&session->arena, "layer '%s' (%s)",
                                                             output->layer, output->kernel)
                        : output->node->label ? output->node->label
                                              : output->kernel;
    finding.detail = arena_printf(&session->arena, "frame %d%s: %s: output '%s' %s", run->frame,
                                  launch ? launch : "", maker ? maker : "", output->name, detail);
    finding.kind = kind;
    finding.node = output->node->handle;
    finding.layer = output->layer;
    finding.object = output->name;
    finding.script = place.file;
    finding.script_line = place.line;
    finding.frame = run->frame;
    if (!finding.line || !finding.detail)
        return fail_memory(place);
    console_printf(&session->console, "%s\n", finding.line);
    fault_report(place, SEVERITY_ERROR, "%s", finding.detail);
    return first_failure(transfers_add_finding(&session->transfers, &finding, place),
                         STATUS_MISMATCH);
}
