#include "vx/kernel.h"

#include <VX/vx_khr_pipelining.h>
#include <stdio.h>
#include <string.h>

#include "op/check.h"
#include "op/computation.h"
#include "vx/network.h"

static void kernel_destroy(vx_reference reference)
{
    free(((vx_kernel)reference)->user);
    computation_free(((vx_kernel)reference)->computation);
    network_kernel_free(((vx_kernel)reference)->network);
}

vx_kernel kernel_create(vx_context context, vx_enum id, const char *name)
{
    vx_kernel kernel = reference_create(context, VX_TYPE_KERNEL, sizeof *kernel, kernel_destroy);
    if (!kernel)
        return NULL;
    kernel->id = id;
    snprintf(kernel->name, sizeof kernel->name, "%s", name);
    const char *dot = strrchr(kernel->name, '.');
    kernel->short_name = dot ? dot + 1 : kernel->name;
    return kernel;
}

vx_status vxReleaseKernel(vx_kernel *kernel)
{
    return reference_release(kernel, VX_TYPE_KERNEL);
}

static vx_status query_name(vx_kernel kernel, void *ptr, vx_size size)
{
    if (!ptr || size <= strlen(kernel->name))
        return VX_ERROR_INVALID_PARAMETERS;
    memcpy(ptr, kernel->name, strlen(kernel->name) + 1);
    return VX_SUCCESS;
}

static vx_status query_help(const struct op *op, void *ptr, vx_size size)
{
    rvx_kernel_help_t help = {0};
    if (op)
        help = (rvx_kernel_help_t){op_family_title(op->family), op->family, op->summary,
                                   op->keywords, op->example};
    return attribute_get(ptr, size, &help, sizeof help);
}

static vx_status query(vx_kernel kernel, vx_enum attribute, void *ptr, vx_size size)
{
    switch (attribute) {
    case VX_KERNEL_PARAMETERS:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, kernel->param_count);
    case VX_KERNEL_NAME:
        return query_name(kernel, ptr, size);
    case VX_KERNEL_ENUM:
        return ATTRIBUTE_GET(ptr, size, vx_enum, kernel->id);
    case VX_KERNEL_LOCAL_DATA_SIZE:
        return ATTRIBUTE_GET(ptr, size, vx_size, kernel->user ? kernel->user->local_data_size : 0);
    case VX_KERNEL_PIPEUP_OUTPUT_DEPTH:
        return ATTRIBUTE_GET(ptr, size, vx_uint32,
                             kernel->user ? kernel->user->output_pipeup + 1 : 1);
    case VX_KERNEL_PIPEUP_INPUT_DEPTH:
        return ATTRIBUTE_GET(ptr, size, vx_uint32,
                             kernel->user ? kernel->user->input_pipeup + 1 : 1);
    case RVX_KERNEL_ARITHMETIC:
        return ATTRIBUTE_GET(ptr, size, const vx_char *,
                             kernel->op ? kernel->op->arithmetic : NULL);
    case RVX_KERNEL_HELP:
        return query_help(kernel->op, ptr, size);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

vx_status vxQueryKernel(vx_kernel kernel, vx_enum attribute, void *ptr, vx_size size)
{
    if (!reference_is(kernel, VX_TYPE_KERNEL))
        return VX_ERROR_INVALID_REFERENCE;
    return attribute_report(kernel, attribute, query(kernel, attribute, ptr, size));
}

vx_status rvxDescribeParameter(vx_kernel kernel, vx_uint32 index, rvx_parameter_info_t *info)
{
    if (!reference_is(kernel, VX_TYPE_KERNEL))
        return VX_ERROR_INVALID_REFERENCE;
    if (index >= (vx_uint32)kernel->param_count || !info)
        return VX_ERROR_INVALID_PARAMETERS;

    const struct op_param *param = &kernel->params[index];
    *info = (rvx_parameter_info_t){
        .name = kernel->op || kernel->network ? param->name : NULL,
        .direction = param->direction,
        .type = param->type,
        .is_optional = param->is_optional,
        .formats = param->formats,
        .format_count = op_list_length(param->formats),
        .choices = param->choices,
        .choice_count = op_list_length(param->choices),
    };
    return VX_SUCCESS;
}
