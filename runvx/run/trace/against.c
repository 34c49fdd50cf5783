#include "run/trace/against.h"

#include "golden/worst.h"
#include "script/verify.h"

static vx_status use_device(vx_context context, const rvx_device_info_t *device)
{
    char selector[16];
    (void)snprintf(selector, sizeof selector, "%u", device->index);
    return rvxSelectDevice(context, selector);
}

static vx_status set_flag(vx_context context, vx_enum attribute, vx_bool value)
{
    return vxSetContextAttribute(context, attribute, &value, sizeof value);
}

/* Unless it is `stepwise`, a graph then runs as it would without --against. */
static enum status configure(const struct session *session, const rvx_device_info_t *device,
                             bool stepwise)
{
    vx_context context = session->context;
    vx_status status = use_device(context, device);
    if (status == VX_SUCCESS)
        status = set_flag(context, RVX_CONTEXT_FUSION, !stepwise && !session->settings.no_fuse);
    if (status == VX_SUCCESS)
        status = set_flag(context, RVX_CONTEXT_KEEP_VIRTUALS, stepwise);
    return check_vx(session->nowhere, status, "change devices");
}

static enum status find_devices(struct against *against, const struct session *session)
{
    vx_context context = session->context;
    vx_status status =
        vxQueryContext(context, RVX_CONTEXT_DEVICE, &against->own, sizeof against->own);
    if (status == VX_SUCCESS)
        status = rvxSelectDevice(context, against->selector);
    if (status == VX_SUCCESS)
        status =
            vxQueryContext(context, RVX_CONTEXT_DEVICE, &against->other, sizeof against->other);
    against->has_devices = status == VX_SUCCESS;
    return check_vx(session->nowhere, status, "open the device of --against");
}

/* NULL if memory ran out. */
static struct understudies *understudies_of(struct against *against, const struct graph *graph)
{
    VEC_EACH(known, against->graphs) {
        if (known->graph == graph && known->node_count == graph->nodes.count)
            return known;
    }
    struct understudies fresh = {.graph = graph, .node_count = graph->nodes.count};
    return VEC_PUSH(against->graphs, fresh) ? &against->graphs.at[against->graphs.count - 1] : NULL;
}

static enum status process_copy(const struct graph_run *run, vx_graph *copy)
{
    if (!*copy)
        *copy = rvxCopyGraph(run->graph->handle);
    vx_status status = vxGetStatus((vx_reference)*copy);
    if (status == VX_SUCCESS)
        status = vxProcessGraph(*copy);
    if (status != VX_SUCCESS)
        return report_graph_log(run->session, run->graph, run->place, status, "run the graph");
    library_log_clear(&run->session->log); /* the graph itself gives the same warnings */
    return STATUS_OK;
}

/* Every output is put back, so that no pass is credited with what the one before it wrote. */
static enum status run_pass(const struct against *against, struct graph_run *run, enum copy copy,
                            vx_graph *graph)
{
    const rvx_device_info_t *device = copy == COPY_OWN ? &against->own : &against->other;
    enum status status = configure(run->session, device, copy != COPY_OTHER_FUSED);
    if (status == STATUS_OK)
        status = process_copy(run, graph);
    if (status == STATUS_OK)
        status = configure(run->session, device, true);
    if (status == STATUS_OK)
        status = graph_run_copy(run, copy);
    return status == STATUS_OK ? graph_run_restore(run) : status;
}

enum status against_rehearse(struct against *against, struct graph_run *run)
{
    struct understudies *understudies = understudies_of(against, run->graph);
    if (!understudies)
        return fail_memory(run->place);
    enum status status = against->has_devices ? STATUS_OK : find_devices(against, run->session);
    if (status != STATUS_OK)
        return status;

    status = configure(run->session, &against->own, true);
    if (status == STATUS_OK)
        status = graph_run_copy(run, COPY_BEFORE);
    for (enum copy copy = COPY_OTHER; copy <= COPY_OWN && status == STATUS_OK; copy++)
        status = run_pass(against, run, copy, &understudies->copies[copy]);
    return first_failure(status, configure(run->session, &against->own, false));
}

struct contest {
    enum copy expected, actual;
    const rvx_device_info_t *expected_on, *actual_on;
};

static void print_verdict(struct text *text, const struct contest *contest, bool has_fusion)
{
    const rvx_device_info_t *first = contest->expected_on, *second = contest->actual_on;
    if (first->index != second->index)
        text_printf(text,
                    "the devices disagree: expected is from device %u (%s), actual from %u (%s)",
                    first->index, first->name, second->index, second->name);
    else if (contest->actual != COPY_OTHER && has_fusion)
        text_printf(text,
                    "fusion changed a result on device %u (%s): expected is unfused, actual fused",
                    first->index, first->name);
    else
        text_printf(text, "two unfused runs on device %u (%s) disagree", first->index, first->name);
}

static enum status judge_output(const struct against *against, const struct graph_run *run,
                                const struct node_output *output, const struct contest *contest)
{
    const struct snapshot *expected = &output->copies[contest->expected];
    const struct snapshot *actual = &output->copies[contest->actual];
    struct finding finding = {0};
    struct text place = {0}, detail = {0};
    if (!actual->ref || !snapshots_differ(expected, actual, &finding, &place))
        return STATUS_OK;

    text_printf(&detail, "is the first that differs, %s; ", text_string(&place));
    print_verdict(&detail, contest, !run->session->settings.no_fuse);
    struct compared_images images = {&expected->frame, &actual->frame,
                                     frame_whole(&actual->frame.shape)};
    finding.images = actual->type == VX_TYPE_IMAGE ? &images : NULL;
    struct compared_tensors tensors;
    if (actual->type == VX_TYPE_TENSOR) {
        find_worst(&tensors, &expected->tensor, &actual->tensor, &(struct tolerance){0});
        finding.tensors = &tensors;
    }
    finding.golden = against->other.name;
    enum status status = graph_run_blame(run, output, "against", finding, text_string(&detail));
    text_free(&place);
    text_free(&detail);
    return status;
}

enum status against_judge(const struct against *against, struct graph_run *run)
{
    const rvx_device_info_t *own = &against->own, *other = &against->other;
    const struct contest contests[] = {
        {COPY_OWN, COPY_OTHER, own, other},
        {COPY_OWN, COPY_OWN_FUSED, own, own},
        {COPY_OTHER, COPY_OTHER_FUSED, other, other},
    };
    enum status status = graph_run_copy(run, COPY_OWN_FUSED);
    for (size_t i = 0; i < ARRAY_COUNT(contests); i++) {
        for (int j = 0; j < run->outputs.count && status == STATUS_OK; j++)
            status = judge_output(against, run, &run->outputs.at[j], &contests[i]);
    }
    return status;
}

void against_free(struct against *against)
{
    VEC_FREE(against->graphs);
}
