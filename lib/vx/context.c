#include "vx/context.h"

#include <string.h>

#include "base/lock.h"
#include "base/names.h"
#include "vx/graph.h"
#include "vx/kernel.h"
#include "vx/kernel_table.h"

static const char implementation[] = "runvx " RVX_VERSION;
static const char extensions[] =
    "vx_ext_runvx vx_khr_import_kernel vx_khr_nn KHR_NN_8 KHR_NN_16 vx_khr_pipelining "
    "vx_khr_user_data_object";

static void revoke_handles(vx_reference reference)
{
    reference->holders -= atomic_exchange(&reference->handles, 0);
}

/* Deinitializers run first, and modules go after graphs: both may release objects of their own. */
static void destroy(vx_reference reference)
{
    vx_context context = (vx_context)reference;
    graphs_stop_pipelines(context);
    reference_each(context, VX_TYPE_GRAPH, graph_stop);
    reference_each(context, VX_TYPE_PARAMETER, revoke_handles);
    reference_each(context, VX_TYPE_NODE, revoke_handles);
    reference_each(context, VX_TYPE_GRAPH, revoke_handles);
    kernel_table_free(context);
    reference_each(context, VX_TYPE_REFERENCE, revoke_handles);
    VEC_FREE(context->user_structs);
    event_queue_free(&context->events);
    pthread_mutex_destroy(&context->lock);
}

vx_context vxCreateContext(void)
{
    vx_context context = calloc(1, sizeof *context);
    if (!context)
        return NULL;
    reference_init(&context->reference, context, VX_TYPE_CONTEXT, destroy);
    for (size_t i = 0; i < ARRAY_COUNT(context->errors); i++)
        reference_init(&context->errors[i], context, VX_TYPE_ERROR, NULL);

    lock_init_recursive(&context->lock);
    event_queue_init(&context->events, true);

    context->immediate_border.mode = VX_BORDER_UNDEFINED;
    context->immediate_border_policy = VX_BORDER_POLICY_DEFAULT_TO_UNDEFINED;
    context->fuse = true;
    return reference_hand_out(context);
}

vx_status vxReleaseContext(vx_context *context)
{
    return reference_release(context, VX_TYPE_CONTEXT);
}

vx_status context_device(vx_context context, struct diag *diag, struct device **out)
{
    pthread_mutex_lock(&context->lock);
    vx_status status = context->device ? VX_SUCCESS : device_open(NULL, diag, &context->device);
    *out = context->device;
    pthread_mutex_unlock(&context->lock);
    return status;
}

vx_status rvxListDevices(vx_context context, const rvx_device_info_t **devices, vx_size *count)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    if (!devices || !count)
        return reference_fail(context, VX_ERROR_INVALID_PARAMETERS, "nowhere to put the devices");

    struct diag diag = {0};
    int found = 0;
    device_list(&diag, devices, &found);
    *count = found;
    return reference_report(context, &diag);
}

vx_status rvxSelectDevice(vx_context context, const vx_char *selector)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;

    struct diag diag = {0};
    struct device *device;
    if (device_open(selector, &diag, &device) == VX_SUCCESS) {
        pthread_mutex_lock(&context->lock);
        context->device = device;
        pthread_mutex_unlock(&context->lock);
    }
    return reference_report(context, &diag);
}

/* These belong to the context, so a handle to one is no leak. */
static bool is_built_in(vx_reference reference)
{
    return reference->type == VX_TYPE_KERNEL && ((vx_kernel)reference)->op;
}

/* Programs commonly leave their nodes to go with the graph. */
static bool is_orphan_node(vx_reference reference)
{
    return reference->type == VX_TYPE_NODE && !((vx_node)reference)->graph;
}

static vx_uint32 count_active(vx_context context)
{
    vx_uint32 count = 0;
    for (vx_reference at = context->reference.next; at != &context->reference; at = at->next)
        count += at->handles > 0 && !is_built_in(at) && !is_orphan_node(at);
    return count;
}

static vx_status query_text(void *ptr, vx_size size, const char *text)
{
    size_t needed = strlen(text) + 1;
    return attribute_get(ptr, size < needed ? size : needed, text, needed);
}

static vx_status query_device(vx_context context, void *ptr, vx_size size)
{
    struct diag diag = {0};
    struct device *device;
    if (context_device(context, &diag, &device) != VX_SUCCESS)
        return reference_report(context, &diag);
    return attribute_get(ptr, size, device_info(device), sizeof(rvx_device_info_t));
}

static vx_status query(vx_context context, vx_enum attribute, void *ptr, vx_size size)
{
    switch (attribute) {
    case VX_CONTEXT_VENDOR_ID:
        return ATTRIBUTE_GET(ptr, size, vx_uint16, RVX_ID);
    case VX_CONTEXT_VERSION:
        return ATTRIBUTE_GET(ptr, size, vx_uint16, VX_VERSION);
    case VX_CONTEXT_REFERENCES:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, count_active(context));
    case VX_CONTEXT_IMPLEMENTATION:
        return query_text(ptr, size, implementation);
    case VX_CONTEXT_EXTENSIONS_SIZE:
        return ATTRIBUTE_GET(ptr, size, vx_size, sizeof extensions);
    case VX_CONTEXT_EXTENSIONS:
        return query_text(ptr, size, extensions);
    case VX_CONTEXT_MAX_TENSOR_DIMS:
        return ATTRIBUTE_GET(ptr, size, vx_size, TENSOR_MAX_DIMS);
    case VX_CONTEXT_CONVOLUTION_MAX_DIMENSION:
        return ATTRIBUTE_GET(ptr, size, vx_size, CONVOLUTION_MAX_SIDE);
    case VX_CONTEXT_NONLINEAR_MAX_DIMENSION:
        return ATTRIBUTE_GET(ptr, size, vx_size, NONLINEAR_MAX_SIDE);
    case VX_CONTEXT_OPTICAL_FLOW_MAX_WINDOW_DIMENSION:
        return ATTRIBUTE_GET(ptr, size, vx_size, OPTICAL_FLOW_MAX_SIDE);
    case VX_CONTEXT_IMMEDIATE_BORDER:
        return attribute_get(ptr, size, &context->immediate_border, sizeof(vx_border_t));
    case VX_CONTEXT_IMMEDIATE_BORDER_POLICY:
        return ATTRIBUTE_GET(ptr, size, vx_enum, context->immediate_border_policy);
    case VX_CONTEXT_EVENT_TIMEOUT:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, context->events.timeout);
    case RVX_CONTEXT_DEVICE:
        return query_device(context, ptr, size);
    case RVX_CONTEXT_MISSING_DEVICES:
        return ATTRIBUTE_GET(ptr, size, const vx_char *, device_missing());
    case RVX_CONTEXT_FUSION:
        return ATTRIBUTE_GET(ptr, size, vx_bool, context->fuse);
    case RVX_CONTEXT_KEEP_VIRTUALS:
        return ATTRIBUTE_GET(ptr, size, vx_bool, context->keeps_virtuals);
    default:
        return kernel_table_query(context, attribute, ptr, size);
    }
}

vx_status vxQueryContext(vx_context context, vx_enum attribute, void *ptr, vx_size size)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    pthread_mutex_lock(&context->lock);
    vx_status status = query(context, attribute, ptr, size);
    pthread_mutex_unlock(&context->lock);
    return attribute_report(context, attribute, status);
}

vx_status attribute_set_border(void *owner, vx_border_t *value, const void *ptr, vx_size size)
{
    vx_border_t border;
    if (attribute_set(&border, sizeof border, ptr, size) != VX_SUCCESS)
        return VX_ERROR_INVALID_PARAMETERS;
    bool is_standard = border.mode >= VX_BORDER_UNDEFINED && border.mode <= VX_BORDER_REPLICATE;
    if (!is_standard && border.mode != RVX_BORDER_MIRROR) {
        return reference_fail(
            owner, VX_ERROR_INVALID_VALUE,
            "border mode is %s, expected UNDEFINED, CONSTANT, REPLICATE or MIRROR",
            name_of(border.mode).text);
    }
    *value = border;
    return VX_SUCCESS;
}

static vx_status set_border_policy(vx_context context, const void *ptr, vx_size size)
{
    vx_enum policy;
    if (attribute_set(&policy, sizeof policy, ptr, size) != VX_SUCCESS)
        return VX_ERROR_INVALID_PARAMETERS;
    if (policy != VX_BORDER_POLICY_DEFAULT_TO_UNDEFINED && policy != VX_BORDER_POLICY_RETURN_ERROR)
        return reference_fail(context, VX_ERROR_INVALID_VALUE, "unknown border policy %#x",
                              (unsigned)policy);
    context->immediate_border_policy = policy;
    return VX_SUCCESS;
}

static vx_status set_flag(atomic_bool *flag, const void *ptr, vx_size size)
{
    vx_bool value;
    if (attribute_set(&value, sizeof value, ptr, size) != VX_SUCCESS)
        return VX_ERROR_INVALID_PARAMETERS;
    *flag = value;
    return VX_SUCCESS;
}

static vx_status set(vx_context context, vx_enum attribute, const void *ptr, vx_size size)
{
    switch (attribute) {
    case VX_CONTEXT_IMMEDIATE_BORDER:
        return attribute_set_border(context, &context->immediate_border, ptr, size);
    case VX_CONTEXT_IMMEDIATE_BORDER_POLICY:
        return set_border_policy(context, ptr, size);
    case VX_CONTEXT_EVENT_TIMEOUT:
        return timeout_set(&context->events.timeout, ptr, size);
    case RVX_CONTEXT_FUSION:
        return set_flag(&context->fuse, ptr, size);
    case RVX_CONTEXT_KEEP_VIRTUALS:
        return set_flag(&context->keeps_virtuals, ptr, size);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

vx_status vxSetContextAttribute(vx_context context, vx_enum attribute, const void *ptr,
                                vx_size size)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    pthread_mutex_lock(&context->lock);
    vx_status status = set(context, attribute, ptr, size);
    pthread_mutex_unlock(&context->lock);
    return attribute_report(context, attribute, status);
}
