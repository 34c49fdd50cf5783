#include "script/kernels.h"

#include <VX/vx_compatibility.h>
#include <ctype.h>
#include <string.h>

#include "base/library.h"
#include "gdf/fields.h"
#include "gdf/nearest.h"

static const char khronos_prefix[] = "org.khronos.openvx.";

const char *short_kernel_name(const char *name)
{
    return starts_with(name, khronos_prefix) ? name + strlen(khronos_prefix) : name;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const vx_kernel_info_t *)a)->name, ((const vx_kernel_info_t *)b)->name);
}

enum status list_kernels(vx_context context, struct place place, struct kernel_list *list)
{
    vx_uint32 count = 0;
    vxQueryContext(context, VX_CONTEXT_UNIQUE_KERNELS, &count, sizeof count);
    *list = (struct kernel_list){calloc(count + 1, sizeof *list->at), 0};
    if (!list->at)
        return fail_memory(place);

    vx_status status =
        vxQueryContext(context, VX_CONTEXT_UNIQUE_KERNEL_TABLE, list->at, count * sizeof *list->at);
    if (status == VX_SUCCESS)
        list->count = count;
    qsort(list->at, list->count, sizeof *list->at, by_name);
    return check_vx(place, status, "list the kernels");
}

/* AMD's own kernels are called, for example, ChannelCopy_U8_U1. */
static bool is_amd_internal(const char *name)
{
    return starts_with(name, "com.amd.openvx.") ||
           (isupper((unsigned char)*name) &&
            (strstr(name, "_U8") || strstr(name, "_U1") || strstr(name, "_S16")));
}

static bool is_network_layer(const char *name)
{
    static const char amd_prefix[] = "com.amd.nn_extension.";
    return starts_with(name, amd_prefix) &&
           list_contains("crop_and_resize_layer,detection_output,nms_layer,prior_box_layer",
                         name + strlen(amd_prefix));
}

const char *function_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

enum status unknown_kernel(vx_context context, struct word name, const char *advice)
{
    if (is_amd_internal(name.text))
        return fail_input(
            name.place,
            "'%s' is internal to AMD's OpenVX, which makes such kernels out of the standard ones; use the standard kernel ('runvx kernels' lists them)",
            name.text);
    if (is_network_layer(name.text))
        return fail_input(
            name.place,
            "'%s' is not supported: runvx runs a network from an ONNX file, as 'runvx kernels onnx' shows",
            name.text);

    struct kernel_list list;
    enum status status = list_kernels(context, name.place, &list);
    struct nearest nearest = {.typo = function_name(name.text)};
    const char *suggestion = NULL;
    for (vx_uint32 i = 0; i < list.count; i++) {
        nearest_offer(&nearest, function_name(list.at[i].name));
        if (nearest.name == function_name(list.at[i].name))
            suggestion = short_kernel_name(list.at[i].name);
    }
    nearest.typo = name.text;
    nearest.name = suggestion;
    if (status == STATUS_OK)
        status = fail_unknown(&nearest, name.place, "kernel", advice);
    free(list.at);
    return status;
}

enum status find_kernel(vx_context context, struct word name, vx_kernel *kernel)
{
    char full[VX_MAX_KERNEL_NAME];
    (void)snprintf(full, sizeof full, "%s%s", strchr(name.text, '.') ? "" : khronos_prefix,
                   name.text);
    /* AMD has its normalization layer under this name too, misspelt as it is. */
    bool is_misspelt =
        strcmp(full, "org.khronos.nn_extension.local_reponse_normalization_layer") == 0;
    *kernel = is_misspelt ? vxGetKernelByEnum(context, VX_KERNEL_NORMALIZATION_LAYER)
                          : vxGetKernelByName(context, full);
    if (vxGetStatus((vx_reference)*kernel) == VX_SUCCESS)
        return STATUS_OK;
    *kernel = NULL;
    return unknown_kernel(context, name, "'runvx kernels' lists them");
}
