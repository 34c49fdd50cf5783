/* Starting, running and stopping a node of a user kernel. */
#include "base/clock.h"
#include "vx/container.h"
#include "vx/host_state.h"
#include "vx/rgbx.h"

void replica_gather(vx_node node, int replica, vx_reference references[KERNEL_MAX_PARAMS])
{
    for (int i = 0; i < node->kernel->param_count; i++)
        references[i] = (vx_reference)node_object(node, i, replica);
}

vx_status replicas_each(vx_node node, vx_status (*step)(vx_node, int))
{
    struct host_state *state = node->state;
    vx_df_image outer_answer = rgbx_answer_with(state->rgbx_answer);
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < state->count && status == VX_SUCCESS; i++) {
        state->current = i;
        status = step(node, i);
    }
    state->current = 0;
    rgbx_answer_with(outer_answer);
    return status;
}

/* Starting and stopping */

struct local_data host_node_local_data(vx_node node)
{
    struct host_state *state = node->state;
    if (state)
        return state->replicas[state->current].local;
    return (struct local_data){.size =
                                   node->kernel->user ? node->kernel->user->local_data_size : 0};
}

struct local_data *host_node_settable_data(vx_node node)
{
    struct host_state *state = node->state;
    return state && state->may_set_local_data ? &state->replicas[state->current].local : NULL;
}

/* Calls the initializer or the deinitializer, either of which may be absent. */
static vx_status call_hook(vx_node node, vx_kernel_initialize_f hook, struct replica *replica)
{
    if (!hook)
        return VX_SUCCESS;
    node->state->may_set_local_data = node->kernel->user->local_data_size == 0;
    vx_status status = hook(node, replica->initial, node->kernel->param_count);
    node->state->may_set_local_data = false;
    return status;
}

static vx_status allocate_local_data(vx_node node, struct replica *replica)
{
    if (replica->local.size == 0 || replica->local.pointer)
        return VX_SUCCESS;
    replica->local.pointer = replica->allocation = calloc(1, replica->local.size);
    if (!replica->allocation)
        return node_reject(node, -1, VX_ERROR_NO_MEMORY, "out of memory");
    return VX_SUCCESS;
}

/* A delay, since no other container can hold every type of object. */
static vx_status create_spares(vx_node node, struct replica *replica)
{
    vx_uint32 count = node->kernel->user->output_pipeup;
    for (int i = 0; count > 0 && i < node->kernel->param_count; i++) {
        if (!replica->initial[i] || node->kernel->params[i].direction != VX_OUTPUT)
            continue;
        vx_reference spares = container_new(node->reference.context, NO_SCOPE, VX_TYPE_DELAY,
                                            replica->initial[i], count);
        if (vxGetStatus(spares) != VX_SUCCESS)
            return node_reject(node, i, vxGetStatus(spares), "cannot be copied for the pipe-up");
        replica->spares[i] = reference_hold(spares);
        vxReleaseReference(&spares);
    }
    return VX_SUCCESS;
}

static vx_status start_replica(vx_node node, int index)
{
    struct replica *replica = &node->state->replicas[index];
    replica_gather(node, index, replica->initial);
    for (int i = 0; i < node->kernel->param_count; i++)
        reference_hold(replica->initial[i]);

    replica->local.size = node->kernel->user->local_data_size;
    vx_status status = allocate_local_data(node, replica);
    if (status == VX_SUCCESS)
        status = create_spares(node, replica);
    if (status != VX_SUCCESS)
        return status;
    status = call_hook(node, node->kernel->user->initialize, replica);
    if (status != VX_SUCCESS)
        return node_reject(node, -1, status, "the initializer failed (status %d)", status);
    replica->is_initialized = true;
    return allocate_local_data(node, replica); /* the initializer may have given only a size */
}

vx_status host_node_start(vx_node node)
{
    return replicas_each(node, start_replica);
}

static vx_status stop_replica(vx_node node, int index)
{
    struct replica *replica = &node->state->replicas[index];
    if (replica->is_initialized)
        call_hook(node, node->kernel->user->deinitialize, replica);
    for (int i = 0; i < node->kernel->param_count; i++) {
        reference_drop(replica->initial[i]);
        reference_drop(replica->spares[i]);
    }
    free(replica->allocation);
    return VX_SUCCESS;
}

void host_node_stop(vx_node node)
{
    if (!node->state)
        return;
    replicas_each(node, stop_replica);
    free(node->state);
    node->state = NULL;
}

/* Running */

static void open_arguments(vx_node node, const vx_reference *references, int change)
{
    for (int i = 0; i < node->kernel->param_count; i++) {
        if (!references[i])
            continue;
        struct object *object = (struct object *)references[i];
        object_root(object)->openings += change;
        object->writers += node_writes(node, i) ? change : 0;
    }
}

bool host_node_is_piping_up(vx_node node)
{
    const struct user_kernel *user = node->kernel->user;
    const struct host_state *state = node->state;
    return state &&
           state->replicas[state->current].pipeup_calls < user->output_pipeup + user->input_pipeup;
}

/* Until a kernel has had all of its spare outputs, what it writes goes nowhere. */
static vx_status call_kernel(vx_node node, int index)
{
    struct replica *replica = &node->state->replicas[index];
    vx_reference references[KERNEL_MAX_PARAMS];
    replica_gather(node, index, references);
    for (int i = 0; i < node->kernel->param_count; i++) {
        const struct object *spares = replica->spares[i];
        if (spares && replica->pipeup_calls < spares->meta.count)
            references[i] = &spares->items[replica->pipeup_calls]->reference;
    }
    open_arguments(node, references, 1);
    vx_status status = node->kernel->user->run(node, references, node->kernel->param_count);
    open_arguments(node, references, -1);

    if (status != VX_SUCCESS)
        return node_reject(node, -1, status, "the kernel failed (status %d)", status);
    replica->pipeup_calls += host_node_is_piping_up(node);
    return VX_SUCCESS;
}

static vx_status run_replica(vx_node node, int index)
{
    const struct replica *replica = &node->state->replicas[index];
    vx_status status = host_node_refresh(node, index);
    while (status == VX_SUCCESS && replica->pipeup_calls < node->kernel->user->output_pipeup)
        status = call_kernel(node, index);
    return status == VX_SUCCESS ? call_kernel(node, index) : status;
}

vx_status host_node_run(vx_node node)
{
    uint64_t began = clock_now();
    node->status = replicas_each(node, run_replica);
    perf_record(&node->perf, began, clock_now() - began);
    return node->status;
}
