#include "vx/segment.h"

#include "base/clock.h"
#include "cl/buffer.h"
#include "compile/compile.h"
#include "vx/array.h"
#include "vx/context.h"
#include "vx/device_node.h"
#include "vx/fingerprint.h"
#include "vx/graph.h"
#include "vx/handle.h"
#include "vx/network.h"

static vx_status report(const struct segment *segment, struct diag *diag)
{
    return reference_report(segment->nodes[0]->graph, diag);
}

static vx_status choose_target(struct segment *segment, struct target *target, struct diag *diag)
{
    vx_context context = segment->nodes[0]->reference.context;
    struct device *device;
    vx_status status = context_device(context, diag, &device);
    if (status != VX_SUCCESS)
        return status;
    if (device != segment->device) {
        job_free(&segment->job);
        segment->is_planned = false;
    }
    segment->device = device;

    status = device_target(device, diag, target);
    target->fuse = context->fuse;
    return status;
}

static vx_status lower_node(struct segment *segment, vx_node node, const struct target *target)
{
    vx_status status = device_node_lower(node, &segment->ir, target);
    for (int layer = -1;
         status == VX_SUCCESS && segment->parts.count < segment->ir.node_names.count; layer++) {
        struct segment_part part = {node, layer < 0 ? &node->perf : &node->layer_perfs.at[layer],
                                    layer >= 0};
        if (!VEC_PUSH(segment->parts, part))
            status = node_reject(node, -1, VX_ERROR_NO_MEMORY, "out of memory");
    }
    return status;
}

static vx_status lower(struct segment *segment, const struct target *target)
{
    vx_status status = VX_SUCCESS;
    ir_clear(&segment->ir);
    segment->parts.count = 0;
    for (int i = 0; i < segment->node_count && status == VX_SUCCESS; i++)
        status = lower_node(segment, segment->nodes[i], target);
    return status;
}

static void note_launches(const struct segment *segment)
{
    for (int i = 0; i < segment->node_count; i++)
        segment->nodes[i]->launch = -1;
    for (int i = 0; i < segment_launches(segment); i++) {
        VEC_EACH(node, segment->plan->launches.at[i].nodes)
            segment->parts.at[*node].node->launch = i;
    }
}

static vx_status plan_anew(struct segment *segment, const struct target *target)
{
    vx_status status = lower(segment, target);
    if (status != VX_SUCCESS || (segment->plan && plan_serves(segment->plan, &segment->ir, target)))
        return status;
    struct diag diag = {0};
    job_free(&segment->job);
    plan_free(&segment->plan);
    plan_build(&segment->ir, target, &diag, &segment->plan);
    return report(segment, &diag);
}

vx_status segment_plan(struct segment *segment)
{
    struct diag diag = {0};
    struct target target = {0};
    if (choose_target(segment, &target, &diag) != VX_SUCCESS)
        return report(segment, &diag);

    uint64_t found = fingerprint_of(segment->nodes, segment->node_count);
    if (!segment->is_planned || !found || found != segment->fingerprint ||
        !plan_serves(segment->plan, &segment->ir, &target)) {
        segment->is_planned = false;
        vx_status status = plan_anew(segment, &target);
        if (status != VX_SUCCESS)
            return status;
        segment->is_planned = true;
        segment->fingerprint =
            found && found == fingerprint_of(segment->nodes, segment->node_count) ? found : 0;
    }
    note_launches(segment);
    return VX_SUCCESS;
}

/* The only user's node of a launch. If it has several, the driver's log says which is at fault. */
static vx_node only_user_node(const struct segment *segment, int launch)
{
    vx_node found = NULL;
    int count = 0;
    VEC_EACH(index, segment->plan->launches.at[launch].nodes) {
        if (segment->parts.at[*index].node->kernel->user) {
            found = segment->parts.at[*index].node;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

vx_status segment_compile(struct segment *segment)
{
    vx_status status = segment_plan(segment);
    for (int i = 0; i < segment->node_count && status == VX_SUCCESS; i++) {
        if (segment->nodes[i]->network)
            status =
                network_node_prepare(segment->nodes[i], segment->device, &segment->plan->target);
    }
    if (status != VX_SUCCESS || segment->job)
        return status;
    struct diag diag = {0};
    int launch = -1;
    status = job_create(segment->device, segment->plan, &diag, &launch, &segment->job);
    vx_node culprit = status == VX_ERROR_INVALID_NODE ? only_user_node(segment, launch) : NULL;
    return culprit ? node_report(culprit, -1, &diag) : report(segment, &diag);
}

/* A built-in kernel writes every pixel of an output image, so the old ones need not come in. */
static bool replaces_image(vx_node node, int param)
{
    return node->kernel->params[param].direction == VX_OUTPUT && !node->kernel->user &&
           object_root(node_extent(node, param))->meta.type == VX_TYPE_IMAGE;
}

/* A view has no buffers, and so leaves its root's alone. */
static vx_status discard_contents(struct object *object, struct diag *diag)
{
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < FORMAT_MAX_PLANES && object->buffers[i] && status == VX_SUCCESS; i++)
        status = buffer_discard(object->buffers[i], diag);
    return status;
}

static void count_readers(const struct segment *segment, int change)
{
    for (int i = 0; i < segment->node_count; i++) {
        vx_node node = segment->nodes[i];
        for (int param = 0; param < node->kernel->param_count; param++) {
            if (node->args[param].object && !node->args[param].is_repeat)
                handle_count_reader(node_extent(node, param), change);
        }
    }
}

static vx_status import_arguments(vx_node node, struct diag *diag)
{
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < node->kernel->param_count && status == VX_SUCCESS; i++) {
        if (!node->args[i].object || node->args[i].is_repeat)
            continue;
        struct object *object = node_extent(node, i);
        status =
            replaces_image(node, i) ? discard_contents(object, diag) : handle_import(object, diag);
    }
    return status;
}

static vx_status import_all(const struct segment *segment, rvx_graph_times_t *times,
                            struct diag *diag)
{
    vx_status status = VX_SUCCESS;
    uint64_t began = clock_now();
    for (int i = 0; i < segment->node_count && status == VX_SUCCESS; i++)
        status = import_arguments(segment->nodes[i], diag);
    times->upload += clock_now() - began;
    return status;
}

static vx_status export_outputs(vx_node node, struct diag *diag)
{
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < node->kernel->param_count && status == VX_SUCCESS; i++) {
        if (node->args[i].object && node_writes(node, i))
            status = handle_export(node_extent(node, i), diag);
    }
    return status;
}

static vx_status export_all(const struct segment *segment, rvx_graph_times_t *times,
                            struct diag *diag)
{
    vx_status status = VX_SUCCESS;
    uint64_t began = clock_now();
    for (int i = 0; i < segment->node_count && status == VX_SUCCESS; i++)
        status = export_outputs(segment->nodes[i], diag);
    times->download += clock_now() - began;
    return status;
}

static void add_times(rvx_graph_times_t *times, const struct job_times *job)
{
    times->upload += job->upload;
    times->enqueue += job->enqueue;
    times->wait += job->wait;
    times->device += job->device;
}

/*
 * The nodes of a launch share its time equally, and are shown as running one after another. The
 * launches of an untimed run likewise share all that it took.
 */
static void record_performance(const struct segment *segment, bool is_timed, uint64_t began,
                               uint64_t elapsed)
{
    VEC_EACH(part, segment->parts)
        part->perf->tmp = 0;
    for (int i = 0; i < segment_launches(segment); i++) {
        const struct plan_launch *launch = &segment->plan->launches.at[i];
        uint64_t time =
            is_timed ? job_launch_time(segment->job, i) : elapsed / segment_launches(segment);
        VEC_EACH(index, launch->nodes) {
            const struct segment_part *part = &segment->parts.at[*index];
            part->perf->tmp += time / launch->nodes.count;
            if (part->is_layer)
                part->node->perf.tmp += time / launch->nodes.count;
        }
    }
    uint64_t next_node = began;
    VEC_EACH(part, segment->parts) {
        perf_record(part->perf, part->is_layer ? began : next_node, part->perf->tmp);
        began = part->is_layer ? part->perf->end : part->perf->beg;
        next_node = part->node->perf.end;
    }
}

static void note_status(const struct segment *segment, vx_status status)
{
    for (int i = 0; i < segment->node_count; i++)
        segment->nodes[i]->status = status;
}

static bool wants_timing(const struct segment *segment)
{
    return segment->nodes[0]->reference.context->times_launches;
}

vx_status segment_run(struct segment *segment, rvx_graph_times_t *times)
{
    vx_status status = segment_compile(segment);
    if (status != VX_SUCCESS)
        return status;

    struct diag diag = {0};
    struct job_times job = {0};
    uint64_t began = clock_now();
    bool is_timed = wants_timing(segment);
    count_readers(segment, 1);
    status = import_all(segment, times, &diag);
    if (status == VX_SUCCESS)
        status = job_run(segment->job, &segment->ir, is_timed, &diag, &job);
    count_readers(segment, -1);
    if (status == VX_SUCCESS)
        status = export_all(segment, times, &diag);
    add_times(times, &job);
    note_status(segment, status);
    if (status == VX_SUCCESS)
        record_performance(segment, is_timed, began, clock_now() - began);
    return report(segment, &diag);
}

static bool needs_host_afterwards(vx_node node)
{
    for (int i = 0; i < node->kernel->param_count; i++) {
        if (node->args[i].object && node_writes(node, i) && handle_backs(node_extent(node, i)))
            return true;
    }
    return node->callback || array_may_lack_room(node);
}

bool segment_can_fly(const struct segment *segment)
{
    bool can_fly = !segment_is_host(segment) && !wants_timing(segment);
    for (int i = 0; i < segment->node_count && can_fly; i++)
        can_fly = !needs_host_afterwards(segment->nodes[i]);
    return can_fly;
}

vx_status segment_submit(struct segment *segment, struct flight *flight, rvx_graph_times_t *times)
{
    vx_status status = segment_compile(segment);
    if (status != VX_SUCCESS)
        return status;

    struct diag diag = {0};
    count_readers(segment, 1);
    status = import_all(segment, times, &diag);
    if (status == VX_SUCCESS)
        status = job_submit(segment->job, &segment->ir, &diag, flight);
    count_readers(segment, -1);
    note_status(segment, status);
    return report(segment, &diag);
}

vx_status segment_land(vx_graph graph, struct flight *flight, rvx_graph_times_t *times)
{
    struct diag diag = {0};
    flight_land(flight, &diag);
    add_times(times, &flight->times);
    return reference_report(graph, &diag);
}

void segment_record(const struct segment *segment, const struct flight *flight, vx_status status)
{
    if (!segment->is_planned)
        return;
    note_status(segment, status);
    if (status == VX_SUCCESS)
        record_performance(segment, false, flight->began, flight->ended - flight->began);
}

int segment_launches(const struct segment *segment)
{
    return segment->plan ? segment->plan->launches.count : 0;
}

void segment_free(struct segment *segment)
{
    job_free(&segment->job);
    plan_free(&segment->plan);
    ir_free(&segment->ir);
    VEC_FREE(segment->parts);
    *segment = (struct segment){0};
}
