#include "vx/module.h"

#include <dlfcn.h>
#include <string.h>

#include "vx/kernel.h"

struct module {
    vx_publish_kernels_f publish;
    vx_unpublish_kernels_f unpublish; /* may be NULL */
    int loads;
    char name[];
};

static struct module *find_module(const struct kernel_table *table, const char *name)
{
    VEC_EACH(module, table->modules) {
        if (strcmp((*module)->name, name) == 0)
            return *module;
    }
    return NULL;
}

static vx_status add_module(struct kernel_table *table, const char *name,
                            vx_publish_kernels_f publish, vx_unpublish_kernels_f unpublish,
                            struct diag *diag)
{
    if (find_module(table, name))
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS, "module '%s' is already known", name);

    size_t name_size = strlen(name) + 1;
    struct module *module = calloc(1, sizeof *module + name_size);
    if (!module || !VEC_PUSH(table->modules, module)) {
        free(module);
        return diag_no_memory(diag);
    }
    module->publish = publish;
    module->unpublish = unpublish;
    memcpy(module->name, name, name_size);
    return VX_SUCCESS;
}

static vx_status VX_CALLBACK publish_nothing(vx_context context)
{
    (void)context;
    return VX_SUCCESS;
}

/* A library is never unmapped, so that none of its functions that we were given can dangle. */
static vx_status open_library(struct kernel_table *table, const char *name, struct diag *diag)
{
    /* AMD keeps its layers in this one. Ours are built in. */
    if (strcmp(name, "vx_nn") == 0)
        return add_module(table, name, publish_nothing, NULL, diag);

    struct text path = {0};
    text_printf(&path, strchr(name, '/') ? "%s" : "lib%s.so", name);
    if (path.failed) {
        text_free(&path);
        return diag_no_memory(diag);
    }
    void *library = dlopen(text_string(&path), RTLD_NOW | RTLD_NODELETE);
    text_free(&path);
    if (!library)
        return diag_error(diag, VX_ERROR_INVALID_MODULE, "cannot load module '%s': %s", name,
                          dlerror());

    vx_publish_kernels_f publish = (vx_publish_kernels_f)dlsym(library, "vxPublishKernels");
    vx_unpublish_kernels_f unpublish = (vx_unpublish_kernels_f)dlsym(library, "vxUnpublishKernels");
    dlclose(library);
    if (!publish)
        return diag_error(diag, VX_ERROR_INVALID_MODULE, "module '%s' has no vxPublishKernels",
                          name);
    return add_module(table, name, publish, unpublish, diag);
}

/* Whatever a module leaves behind. Nodes that use such a kernel keep it alive. */
static void remove_kernels(struct kernel_table *table, const struct module *module)
{
    for (int i = table->kernels.count - 1; i >= 0; i--) {
        vx_kernel kernel = table->kernels.at[i];
        if (kernel->user && kernel->user->module == module)
            kernel_table_remove(table, kernel);
    }
}

static vx_status load(vx_context context, struct kernel_table *table, const char *name,
                      struct diag *diag)
{
    vx_status status = find_module(table, name) ? VX_SUCCESS : open_library(table, name, diag);
    struct module *module = find_module(table, name);
    if (!module || module->loads++ > 0)
        return status;

    const struct module *outer = table->publishing;
    table->publishing = module;
    status = module->publish(context);
    table->publishing = outer;
    if (status == VX_SUCCESS)
        return status;
    module->loads = 0;
    remove_kernels(table, module);
    return diag_error(diag, status, "module '%s' could not publish its kernels (status %d)", name,
                      status);
}

static vx_status unload(vx_context context, struct kernel_table *table, const char *name,
                        struct diag *diag)
{
    struct module *module = find_module(table, name);
    if (!module || module->loads == 0)
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS, "module '%s' is not loaded", name);

    if (module->loads == 1) {
        vx_status status = module->unpublish ? module->unpublish(context) : VX_SUCCESS;
        if (status != VX_SUCCESS)
            return diag_error(diag, status, "module '%s' could not remove its kernels (status %d)",
                              name, status);
        remove_kernels(table, module);
    }
    module->loads--;
    return VX_SUCCESS;
}

static vx_status lock_table(vx_context context, const char *name, struct kernel_table **table)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return VX_ERROR_INVALID_REFERENCE;
    if (!name)
        return VX_ERROR_INVALID_PARAMETERS;
    *table = kernel_table_lock(context);
    return *table ? VX_SUCCESS : VX_ERROR_NO_MEMORY;
}

static vx_status change_module(vx_context context, const char *name,
                               vx_status (*change)(vx_context, struct kernel_table *, const char *,
                                                   struct diag *))
{
    struct kernel_table *table;
    vx_status status = lock_table(context, name, &table);
    if (status != VX_SUCCESS)
        return status;
    struct diag diag = {0};
    change(context, table, name, &diag);
    kernel_table_unlock(context);
    return reference_report(context, &diag);
}

vx_status vxLoadKernels(vx_context context, const vx_char *module)
{
    return change_module(context, module, load);
}

vx_status vxUnloadKernels(vx_context context, const vx_char *module)
{
    return change_module(context, module, unload);
}

vx_status vxRegisterKernelLibrary(vx_context context, const vx_char *module,
                                  vx_publish_kernels_f publish, vx_unpublish_kernels_f unpublish)
{
    struct kernel_table *table;
    vx_status status = lock_table(context, publish ? module : NULL, &table);
    if (status != VX_SUCCESS)
        return status;
    struct diag diag = {0};
    add_module(table, module, publish, unpublish, &diag);
    kernel_table_unlock(context);
    return reference_report(context, &diag);
}

int modules_loaded(const struct kernel_table *table)
{
    int count = 0;
    VEC_EACH(module, table->modules)
        count += (*module)->loads > 0;
    return count;
}

void modules_free(vx_context context, struct kernel_table *table)
{
    for (int i = table->modules.count - 1; i >= 0; i--) {
        struct module *module = table->modules.at[i];
        if (module->loads > 0 && module->unpublish)
            module->unpublish(context);
        module->loads = 0;
    }
    VEC_EACH(module, table->modules)
        free(*module);
    VEC_FREE(table->modules);
}
