/* How a program defines a kernel of its own, and takes it away again. */
#include <stdio.h>
#include <string.h>

#include "base/names.h"
#include "vx/context.h"
#include "vx/kernel.h"
#include "vx/kernel_table.h"

enum {
    USER_KERNEL_IDS = 4096,
    USER_LIBRARY_IDS = 255,
    MAX_PIPEUP_DEPTH = 64,
};

static vx_status allocate_id(vx_context context, bool for_library, vx_enum *id)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    if (!id)
        return VX_ERROR_INVALID_PARAMETERS;
    struct kernel_table *table = kernel_table_lock(context);
    if (!table)
        return VX_ERROR_NO_MEMORY;

    vx_status status = VX_SUCCESS;
    if (for_library && table->library_ids < USER_LIBRARY_IDS)
        *id = ++table->library_ids;
    else if (!for_library && table->user_ids < USER_KERNEL_IDS)
        *id = VX_KERNEL_BASE(VX_ID_USER, 0) + table->user_ids++;
    else
        status = VX_ERROR_NO_RESOURCES;
    kernel_table_unlock(context);
    return status;
}

vx_status vxAllocateUserKernelId(vx_context context, vx_enum *id)
{
    return allocate_id(context, false, id);
}

vx_status vxAllocateUserKernelLibraryId(vx_context context, vx_enum *id)
{
    return allocate_id(context, true, id);
}

static vx_kernel create(vx_context context, const char *name, vx_enum id, int param_count,
                        const struct user_kernel *callbacks)
{
    vx_kernel kernel = kernel_create(context, id, name);
    struct user_kernel *user = malloc(sizeof *user);
    if (!kernel || !user) {
        reference_drop(kernel);
        free(user);
        return NULL;
    }
    *user = *callbacks;
    for (int i = 0; i < KERNEL_MAX_PARAMS; i++) {
        snprintf(user->labels[i], sizeof user->labels[i], "parameter %d", i);
        user->params[i].name = user->labels[i];
    }
    kernel->user = user;
    kernel->params = user->params;
    kernel->param_count = param_count;
    return kernel;
}

static vx_status enter(vx_context context, vx_kernel kernel, struct diag *diag)
{
    struct kernel_table *table = kernel ? kernel_table_lock(context) : NULL;
    if (!table)
        return diag_no_memory(diag);

    vx_kernel same_id = kernel_table_find(table, NULL, kernel->id);
    kernel->user->module = table->publishing;
    if (kernel_table_find(table, kernel->name, 0))
        diag_report(diag, VX_ERROR_INVALID_PARAMETERS, "a kernel named '%s' already exists",
                    kernel->name);
    else if (same_id)
        diag_report(diag, VX_ERROR_INVALID_PARAMETERS, "kernel '%s' has the id of '%s'",
                    kernel->name, same_id->name);
    else if (VEC_PUSH(table->kernels, kernel))
        reference_hold(kernel);
    else
        (void)diag_no_memory(diag);
    kernel_table_unlock(context);
    return diag->status;
}

static vx_kernel add_kernel(vx_context context, const char *name, vx_enum id, vx_uint32 param_count,
                            const struct user_kernel *callbacks)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return NULL;
    if (!name || !*name || strnlen(name, VX_MAX_KERNEL_NAME) == VX_MAX_KERNEL_NAME)
        return reference_error(context, VX_ERROR_INVALID_PARAMETERS,
                               "a kernel's name must have 1 to %d bytes", VX_MAX_KERNEL_NAME - 1);
    vx_uint32 most = callbacks->generate ? OP_MAX_PARAMS : KERNEL_MAX_PARAMS;
    if (param_count == 0 || param_count > most)
        return reference_error(context, VX_ERROR_INVALID_PARAMETERS,
                               "kernel '%s' has %u parameters, expected 1 to %u", name, param_count,
                               most);
    if (!callbacks->run && !callbacks->generate)
        return reference_error(context, VX_ERROR_INVALID_PARAMETERS, "kernel '%s' needs a function",
                               name);

    struct diag diag = {0};
    vx_kernel kernel = create(context, name, id, param_count, callbacks);
    if (enter(context, kernel, &diag) == VX_SUCCESS)
        return reference_hand_out(kernel);
    reference_drop(kernel);
    kernel = reference_error(context, diag.status, "%s", text_string(&diag.message));
    diag_free(&diag);
    return kernel;
}

vx_kernel vxAddUserKernel(vx_context context, const vx_char *name, vx_enum id, vx_kernel_f function,
                          vx_uint32 num_params, vx_kernel_validate_f validate,
                          vx_kernel_initialize_f init, vx_kernel_deinitialize_f deinit)
{
    struct user_kernel callbacks = {
        .run = function,
        .validate = validate,
        .initialize = init,
        .deinitialize = deinit,
    };
    return add_kernel(context, name, id, num_params, &callbacks);
}

vx_kernel vxAddKernel(vx_context context, const vx_char *name, vx_enum id, vx_kernel_f function,
                      vx_uint32 num_params, vx_kernel_input_validate_f input,
                      vx_kernel_output_validate_f output, vx_kernel_initialize_f init,
                      vx_kernel_deinitialize_f deinit)
{
    struct user_kernel callbacks = {
        .run = function,
        .validate_input = input,
        .validate_output = output,
        .initialize = init,
        .deinitialize = deinit,
    };
    return add_kernel(context, name, id, num_params, &callbacks);
}

vx_kernel rvxAddDeviceKernel(vx_context context, const vx_char *name, vx_enum id,
                             rvx_generate_f generate, vx_uint32 num_params,
                             vx_kernel_validate_f validate)
{
    struct user_kernel callbacks = {.generate = generate, .validate = validate};
    return add_kernel(context, name, id, num_params, &callbacks);
}

static vx_status check_editable(vx_kernel kernel)
{
    if (!reference_is(kernel, VX_TYPE_KERNEL))
        return VX_ERROR_INVALID_REFERENCE;
    if (kernel->is_final)
        return reference_fail(kernel, VX_ERROR_NOT_SUPPORTED, "kernel '%s' is already final",
                              kernel->name);
    return VX_SUCCESS;
}

static bool is_data_object(vx_enum type)
{
    return type == VX_TYPE_REFERENCE ||
           (type >= VX_TYPE_DELAY && type < VX_TYPE_KHRONOS_OBJECT_END && type != VX_TYPE_ERROR &&
            type != VX_TYPE_META_FORMAT);
}

vx_status vxAddParameterToKernel(vx_kernel kernel, vx_uint32 index, vx_enum direction, vx_enum type,
                                 vx_enum state)
{
    vx_status status = check_editable(kernel);
    if (status != VX_SUCCESS)
        return status;
    if (index >= (vx_uint32)kernel->param_count)
        return reference_fail(kernel, VX_ERROR_INVALID_PARAMETERS,
                              "%s: there is no parameter %u; the last is %d", kernel->short_name,
                              index, kernel->param_count - 1);

    /* A plain type, such as INT32, asks for a scalar of that type. */
    bool is_plain = context_type_size(kernel->reference.context, type) > 0;
    if (!is_plain && (!is_data_object(type) || (type == VX_TYPE_DELAY && direction != VX_INPUT)))
        return reference_fail(kernel, VX_ERROR_INVALID_PARAMETERS,
                              "%s: parameter %u cannot be of type %s", kernel->short_name, index,
                              name_of(type).text);
    if ((direction != VX_INPUT && direction != VX_OUTPUT && direction != OP_BIDIRECTIONAL) ||
        (state != VX_PARAMETER_STATE_REQUIRED && state != VX_PARAMETER_STATE_OPTIONAL))
        return reference_fail(kernel, VX_ERROR_INVALID_PARAMETERS,
                              "%s: parameter %u has an unknown direction or state",
                              kernel->short_name, index);

    struct op_param *param = &kernel->user->params[index];
    param->direction = direction;
    param->type = is_plain ? VX_TYPE_SCALAR : type;
    param->formats[0] = is_plain ? type : 0;
    param->is_optional = state == VX_PARAMETER_STATE_OPTIONAL;
    return VX_SUCCESS;
}

static vx_status set_pipeup(vx_kernel kernel, vx_uint32 *calls, const void *ptr, vx_size size)
{
    vx_uint32 depth = 0;
    if (attribute_set(&depth, sizeof depth, ptr, size) != VX_SUCCESS || depth < 1 ||
        depth > MAX_PIPEUP_DEPTH)
        return reference_fail(kernel, VX_ERROR_INVALID_PARAMETERS,
                              "%s: a pipe-up depth must be a vx_uint32 from 1 to %d",
                              kernel->short_name, MAX_PIPEUP_DEPTH);
    if (depth > 1 && !kernel_is_host(kernel))
        return reference_fail(kernel, VX_ERROR_NOT_SUPPORTED,
                              "%s: only a kernel on the host can pipe up", kernel->short_name);
    *calls = depth - 1;
    return VX_SUCCESS;
}

vx_status vxSetKernelAttribute(vx_kernel kernel, vx_enum attribute, const void *ptr, vx_size size)
{
    vx_status status = check_editable(kernel);
    if (status != VX_SUCCESS)
        return status;
    switch (attribute) {
    case VX_KERNEL_LOCAL_DATA_SIZE:
        return attribute_set(&kernel->user->local_data_size, sizeof(vx_size), ptr, size);
    case VX_KERNEL_PIPEUP_OUTPUT_DEPTH:
        return set_pipeup(kernel, &kernel->user->output_pipeup, ptr, size);
    case VX_KERNEL_PIPEUP_INPUT_DEPTH:
        return set_pipeup(kernel, &kernel->user->input_pipeup, ptr, size);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

vx_status vxFinalizeKernel(vx_kernel kernel)
{
    if (!reference_is(kernel, VX_TYPE_KERNEL))
        return VX_ERROR_INVALID_REFERENCE;
    for (int i = 0; i < kernel->param_count; i++) {
        if (kernel->params[i].type == 0)
            return reference_fail(kernel, VX_ERROR_INVALID_PARAMETERS,
                                  "%s: parameter %d was never added", kernel->short_name, i);
    }
    if (!kernel->is_final && kernel->user->generate)
        memcpy(kernel->user->op.params, kernel->params, sizeof kernel->user->op.params);
    kernel->is_final = true;
    return VX_SUCCESS;
}

vx_status vxRemoveKernel(vx_kernel kernel)
{
    if (!reference_is(kernel, VX_TYPE_KERNEL))
        return VX_ERROR_INVALID_REFERENCE;
    if (!kernel->user)
        return reference_fail(kernel, VX_ERROR_INVALID_PARAMETERS,
                              "kernel '%s' is built in, and cannot be removed", kernel->name);
    int handles = kernel->reference.handles;
    if (kernel->node_count > 0 || handles > 1)
        return reference_fail(kernel, VX_FAILURE,
                              "kernel '%s' is in use; release its nodes, graphs and other handles",
                              kernel->name);

    vx_context context = kernel->reference.context;
    struct kernel_table *table = kernel_table_lock(context);
    if (!table)
        return VX_ERROR_NO_MEMORY;
    kernel_table_remove(table, kernel);
    kernel_table_unlock(context);
    return handles > 0 ? vxReleaseKernel(&kernel) : VX_SUCCESS;
}
