#include "vx/host_node.h"

#include "base/clock.h"
#include "vx/container.h"
#include "vx/host_valid.h"
#include "vx/rgbx.h"

struct replica {
    struct valid_rule rules[KERNEL_MAX_PARAMS];
    struct user_code code;
    struct local_data local;
    void *allocation;  /* the local data, if the library made it */
    unsigned reshapes; /* of its arguments, when the validator had seen them */
    bool is_initialized;
    vx_reference initial[KERNEL_MAX_PARAMS]; /* held, for the deinitializer */

    atomic_uint pipeup_calls;                 /* that have been made */
    struct object *spares[KERNEL_MAX_PARAMS]; /* held: for an output, an item for each such call */
};

struct host_state {
    int current;
    bool may_set_local_data, may_set_code;
    vx_df_image rgbx_answer; /* for rgbx_answer_with(), while its callbacks run */
    int count;
    struct replica replicas[];
};

static void gather(vx_node node, int replica, vx_reference references[KERNEL_MAX_PARAMS])
{
    for (int i = 0; i < node->kernel->param_count; i++)
        references[i] = (vx_reference)node_object(node, i, replica);
}

/* Checking */

static vx_status ask_one_by_one(vx_node node, vx_meta_format *formats, int *culprit)
{
    const struct user_kernel *user = node->kernel->user;
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < node->kernel->param_count && status == VX_SUCCESS; i++) {
        *culprit = i;
        if (!node->args[i].object)
            continue;
        bool is_output = user->params[i].direction == VX_OUTPUT;
        if (is_output && user->validate_output)
            status = user->validate_output(node, i, formats[i]);
        else if (!is_output && user->validate_input)
            status = user->validate_input(node, i);
    }
    return status;
}

/* `culprit` gets the parameter that was rejected, or -1 if the validator does not say. */
static vx_status ask_validator(vx_node node, int replica, vx_meta_format *formats, int *culprit)
{
    const struct user_kernel *user = node->kernel->user;
    *culprit = -1;
    if (!user->validate)
        return replica == 0 ? ask_one_by_one(node, formats, culprit) : VX_SUCCESS;

    vx_reference references[KERNEL_MAX_PARAMS];
    gather(node, replica, references);
    return user->validate(node, references, node->kernel->param_count, formats);
}

static vx_status validate(vx_node node, int replica, vx_meta_format *formats)
{
    int culprit;
    vx_status status = ask_validator(node, replica, formats, &culprit);
    if (status == VX_SUCCESS)
        return status;
    const char *fault =
        culprit < 0 ? "the validator rejected the arguments" : "was rejected by the validator";
    return node_reject(node, culprit, status, "%s (status %d)", fault, status);
}

static vx_status settle_object(vx_node node, int param, struct object *object,
                               vx_meta_format format)
{
    struct meta meta = output_meta(object);
    vx_status status = meta_format_apply(format, node, param, &meta);
    if (status != VX_SUCCESS)
        return status;
    const char *lack = meta_lacks(&meta);
    if (lack)
        return node_reject(node, param, VX_ERROR_INVALID_PARAMETERS,
                           "has no %s, and the validator gives none", lack);

    struct diag diag = {0};
    output_adopt(object, &meta, &diag);
    return node_report(node, param, &diag);
}

static vx_status settle_output(vx_node node, int replica, int param, vx_meta_format format)
{
    struct object *object = node_object(node, param, replica);
    node->state->replicas[replica].rules[param] = format->valid;
    vx_status status = settle_object(node, param, object, format);

    size_t items = object->meta.type == VX_TYPE_OBJECT_ARRAY ? object->meta.count : 0;
    struct _vx_meta_format of_items = {.meta = format->item};
    if (!of_items.meta.type)
        of_items.meta.type = object->meta.format;
    for (size_t i = 0; i < items && status == VX_SUCCESS; i++)
        status = settle_object(node, param, object->items[i], &of_items);
    return status;
}

static bool create_formats(vx_node node, vx_meta_format *formats)
{
    for (int i = 0; i < node->kernel->param_count; i++) {
        const struct object *object = node->args[i].object;
        vx_enum type = object ? object->meta.type : node->kernel->params[i].type;
        formats[i] = meta_format_create(node->reference.context, type);
        if (!formats[i])
            return false;
    }
    return true;
}

static void drop_formats(vx_node node, vx_meta_format *formats)
{
    for (int i = 0; i < node->kernel->param_count; i++)
        reference_drop(formats[i]);
}

/* A trial, which settles nothing and logs nothing. */
static bool would_accept(vx_node node, vx_df_image rgbx_answer)
{
    vx_meta_format formats[KERNEL_MAX_PARAMS] = {0};
    int culprit;
    vx_df_image outer_answer = rgbx_answer_with(rgbx_answer);
    bool was_muted = log_mute_thread(true);
    bool accepts =
        create_formats(node, formats) && ask_validator(node, 0, formats, &culprit) == VX_SUCCESS;
    log_mute_thread(was_muted);
    rgbx_answer_with(outer_answer);
    drop_formats(node, formats);
    return accepts;
}

/*
 * A kernel may have been compiled with another value of VX_DF_IMAGE_RGBX than the code that made
 * its images. Only its validator can tell, by refusing them as they are and taking the other value.
 */
static vx_df_image choose_rgbx_answer(vx_node node)
{
    bool is_concerned = false;
    for (int i = 0; i < node->kernel->param_count; i++)
        is_concerned |= node->args[i].object && rgbx_concerns(node_object(node, i, 0));
    if (!is_concerned || would_accept(node, 0))
        return 0;
    if (would_accept(node, VX_DF_IMAGE_RGBA))
        return VX_DF_IMAGE_RGBA;
    return would_accept(node, VX_DF_IMAGE_RGBX) ? VX_DF_IMAGE_RGBX : 0;
}

static unsigned count_reshapes(vx_node node, int replica)
{
    unsigned count = 0;
    for (int i = 0; i < node->kernel->param_count; i++)
        count += node->args[i].object ? object_root(node_object(node, i, replica))->reshapes : 0;
    return count;
}

vx_status host_node_refresh(vx_node node, int replica)
{
    const struct replica *checked = &node->state->replicas[replica];
    if (count_reshapes(node, replica) != checked->reshapes)
        return node_reject(node, -1, VX_ERROR_INVALID_GRAPH,
                           "a virtual argument has changed shape since the validator saw it; "
                           "verify the graph again");
    return host_set_valid_regions(node, replica, checked->rules);
}

static vx_status generate(vx_node node, int replica)
{
    vx_reference references[KERNEL_MAX_PARAMS];
    gather(node, replica, references);
    node->state->may_set_code = true;
    vx_status status = node->kernel->user->generate(node, references, node->kernel->param_count);
    node->state->may_set_code = false;

    if (node->status != VX_SUCCESS) /* what it emitted was refused, and the log says why */
        return node->status;
    if (status != VX_SUCCESS)
        return node_reject(node, -1, status, "the generator failed (status %d)", status);
    if (!host_node_code(node, replica)->function)
        return node_reject(node, -1, VX_ERROR_INVALID_NODE,
                           "the generator called neither rvxEmitKernel nor rvxEmitFunction");
    return VX_SUCCESS;
}

static vx_status check_replica(vx_node node, int replica)
{
    int count = node->kernel->param_count;
    vx_meta_format formats[KERNEL_MAX_PARAMS] = {0};
    vx_status status = VX_ERROR_NO_MEMORY;
    if (create_formats(node, formats))
        status = validate(node, replica, formats);
    else
        node_reject(node, -1, status, "out of memory");
    for (int i = 0; i < count && status == VX_SUCCESS; i++) {
        if (node->args[i].object && node_writes(node, i))
            status = settle_output(node, replica, i, formats[i]);
    }
    drop_formats(node, formats);
    node->state->replicas[replica].reshapes = count_reshapes(node, replica);
    if (status == VX_SUCCESS)
        status = host_node_refresh(node, replica);
    if (status == VX_SUCCESS && node->kernel->user->generate)
        status = generate(node, replica);

    /* A function is given its window. Other code reads the mode, and knows only OpenVX's. */
    bool is_function = node->kernel->user->generate && !host_node_code(node, replica)->is_whole;
    if (status == VX_SUCCESS && node->border.mode == RVX_BORDER_MIRROR && !is_function)
        return node_reject(node, -1, VX_ERROR_NOT_SUPPORTED,
                           "it takes a REPLICATE or a CONSTANT border, and no MIRROR");
    return status;
}

static vx_status for_each_replica(vx_node node, vx_status (*step)(vx_node, int))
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

vx_status host_node_check(vx_node node)
{
    host_node_stop(node);
    int count = node_replicas(node);
    node->state = calloc(1, sizeof *node->state + count * sizeof(struct replica));
    if (!node->state)
        return node_reject(node, -1, VX_ERROR_NO_MEMORY, "out of memory");
    node->state->count = count;
    node->state->rgbx_answer = choose_rgbx_answer(node);
    return for_each_replica(node, check_replica);
}

bool host_node_has_valid_rule(vx_node node)
{
    for (int i = 0; node->state && i < node->kernel->param_count; i++) {
        const struct valid_rule *rule = &node->state->replicas[0].rules[i];
        if (rule->callback || rule->has_delta)
            return true;
    }
    return false;
}

const struct user_code *host_node_code(vx_node node, int replica)
{
    return &node->state->replicas[replica].code;
}

struct user_code *host_node_settable_code(vx_node node)
{
    struct host_state *state = node->state;
    return state && state->may_set_code ? &state->replicas[state->current].code : NULL;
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
    gather(node, index, replica->initial);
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
    return for_each_replica(node, start_replica);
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
    for_each_replica(node, stop_replica);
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
    gather(node, index, references);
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
    node->status = for_each_replica(node, run_replica);
    perf_record(&node->perf, began, clock_now() - began);
    return node->status;
}
