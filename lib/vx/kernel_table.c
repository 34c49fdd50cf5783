#include "vx/kernel_table.h"

#include <string.h>

#include "vx/context.h"
#include "vx/kernel.h"
#include "vx/module.h"

static bool add_builtin(vx_context context, struct kernel_table *table, const struct op *op)
{
    vx_kernel kernel = kernel_create(context, op->id, op->name);
    if (!kernel || !VEC_PUSH(table->kernels, kernel)) {
        reference_drop(kernel);
        return false;
    }
    kernel->op = op;
    kernel->params = op->params;
    kernel->param_count = op_param_count(op);
    kernel->is_final = true;
    return true;
}

void kernel_table_free(vx_context context)
{
    struct kernel_table *table = context->kernels;
    if (!table)
        return;
    modules_free(context, table);
    VEC_EACH(kernel, table->kernels)
        reference_drop(*kernel);
    VEC_FREE(table->kernels);
    free(table);
    context->kernels = NULL;
}

static void create_table(vx_context context)
{
    context->kernels = calloc(1, sizeof *context->kernels);
    for (const struct op *const *op = op_registry; *op && context->kernels; op++) {
        if (!add_builtin(context, context->kernels, *op))
            kernel_table_free(context);
    }
}

struct kernel_table *kernel_table_lock(vx_context context)
{
    pthread_mutex_lock(&context->lock);
    if (!context->kernels)
        create_table(context);
    struct kernel_table *table = context->kernels;
    if (!table)
        kernel_table_unlock(context);
    return table;
}

void kernel_table_unlock(vx_context context)
{
    pthread_mutex_unlock(&context->lock);
}

vx_kernel kernel_table_find(const struct kernel_table *table, const char *name, vx_enum id)
{
    VEC_EACH(kernel, table->kernels) {
        if (name ? strcmp((*kernel)->name, name) == 0 : (*kernel)->id == id)
            return *kernel;
    }
    return NULL;
}

void kernel_table_remove(struct kernel_table *table, vx_kernel kernel)
{
    int kept = 0;
    VEC_EACH(other, table->kernels) {
        if (*other != kernel)
            table->kernels.at[kept++] = *other;
    }
    if (kept == table->kernels.count)
        return;
    table->kernels.count = kept;
    kernel->is_final = false;
    reference_drop(kernel);
}

static vx_kernel get_kernel(vx_context context, const char *name, vx_enum id)
{
    struct kernel_table *table = kernel_table_lock(context);
    if (!table)
        return reference_error(context, VX_ERROR_NO_MEMORY, "out of memory");
    vx_kernel kernel = kernel_table_find(table, name, id);
    kernel = kernel && kernel->is_final ? reference_hold(kernel) : NULL;
    kernel_table_unlock(context);

    if (kernel)
        return reference_hand_out(kernel);
    if (name)
        return reference_error(context, VX_ERROR_INVALID_PARAMETERS, "no kernel is named '%s'",
                               name);
    return reference_error(context, VX_ERROR_INVALID_PARAMETERS, "no kernel has the id %#x",
                           (unsigned)id);
}

vx_kernel vxGetKernelByName(vx_context context, const vx_char *name)
{
    return reference_is(context, VX_TYPE_CONTEXT) ? get_kernel(context, name ? name : "", 0) : NULL;
}

vx_kernel vxGetKernelByEnum(vx_context context, vx_enum id)
{
    return reference_is(context, VX_TYPE_CONTEXT) ? get_kernel(context, NULL, id) : NULL;
}

static vx_uint32 count_kernels(const struct kernel_table *table)
{
    vx_uint32 count = 0;
    VEC_EACH(kernel, table->kernels)
        count += (*kernel)->is_final;
    return count;
}

static vx_status list_kernels(const struct kernel_table *table, vx_kernel_info_t *info,
                              vx_size size)
{
    if (!info || size < count_kernels(table) * sizeof *info)
        return VX_ERROR_INVALID_PARAMETERS;
    VEC_EACH(kernel, table->kernels) {
        if (!(*kernel)->is_final)
            continue;
        info->enumeration = (*kernel)->id;
        memcpy(info->name, (*kernel)->name, sizeof info->name);
        info++;
    }
    return VX_SUCCESS;
}

vx_status kernel_table_query(vx_context context, vx_enum attribute, void *ptr, vx_size size)
{
    struct kernel_table *table = kernel_table_lock(context);
    if (!table)
        return VX_ERROR_NO_MEMORY;

    vx_status status = VX_ERROR_NOT_SUPPORTED;
    if (attribute == VX_CONTEXT_UNIQUE_KERNELS)
        status = ATTRIBUTE_GET(ptr, size, vx_uint32, count_kernels(table));
    else if (attribute == VX_CONTEXT_UNIQUE_KERNEL_TABLE)
        status = list_kernels(table, ptr, size);
    else if (attribute == VX_CONTEXT_MODULES)
        status = ATTRIBUTE_GET(ptr, size, vx_uint32, modules_loaded(table));
    kernel_table_unlock(context);
    return status;
}
