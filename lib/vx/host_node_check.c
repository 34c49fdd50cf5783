/* Checking a node of a user kernel: its validator, the outputs' meta, and its generator. */
#include "vx/host_state.h"
#include "vx/host_valid.h"
#include "vx/rgbx.h"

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
    replica_gather(node, replica, references);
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
    replica_gather(node, replica, references);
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

vx_status host_node_check(vx_node node)
{
    host_node_stop(node);
    int count = node_replicas(node);
    node->state = calloc(1, sizeof *node->state + count * sizeof(struct replica));
    if (!node->state)
        return node_reject(node, -1, VX_ERROR_NO_MEMORY, "out of memory");
    node->state->count = count;
    node->state->rgbx_answer = choose_rgbx_answer(node);
    return replicas_each(node, check_replica);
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
