#include "base/library.h"

#include <VX/vx_ext_runvx.h>
#include <string.h>

/* OpenVX gives its log callback no pointer of the caller's. */
static _Thread_local struct library_log *listener;

static void on_log(vx_context context, vx_reference ref, vx_status status, const vx_char *text)
{
    (void)context;
    if (!listener)
        return;

    struct log_entry entry = {ref, status, -1, strdup(text)};
    if (type_of(ref) == VX_TYPE_NODE)
        vxQueryNode((vx_node)ref, RVX_NODE_FAILED_PARAMETER, &entry.parameter,
                    sizeof entry.parameter);
    if (!entry.text || !VEC_PUSH(listener->entries, entry))
        free(entry.text);
}

enum status library_open(struct place place, struct library_log *log, vx_context *context)
{
    *context = vxCreateContext();
    if (vxGetStatus((vx_reference)*context) != VX_SUCCESS) {
        *context = NULL;
        return fail_with(place, STATUS_SYSTEM, "cannot create an OpenVX context");
    }
    listener = log;
    vxRegisterLogCallback(*context, on_log, vx_false_e);
    return STATUS_OK;
}

void library_close(struct library_log *log, vx_context *context)
{
    listener = NULL;
    if (*context)
        vxReleaseContext(context);
    library_log_clear(log);
}

void library_log_clear(struct library_log *log)
{
    VEC_EACH(entry, log->entries)
        free(entry->text);
    VEC_FREE(log->entries);
}

enum status status_from_vx(vx_status status)
{
    if (status == VX_SUCCESS)
        return STATUS_OK;
    bool is_system = status == VX_ERROR_NO_MEMORY || status == VX_ERROR_NO_RESOURCES;
    return is_system ? STATUS_SYSTEM : STATUS_BAD_INPUT;
}

static const char *reason_for(vx_status status)
{
    switch (status) {
    case VX_ERROR_NO_MEMORY:
        return "out of memory";
    case VX_ERROR_NO_RESOURCES:
        return "the device failed";
    case VX_ERROR_OPTIMIZED_AWAY:
        return "the object is virtual";
    case VX_ERROR_INVALID_DIMENSION:
        return "the size is not valid";
    case VX_ERROR_INVALID_FORMAT:
        return "the format is not valid";
    case VX_ERROR_INVALID_TYPE:
        return "the type is not valid";
    case VX_ERROR_INVALID_VALUE:
    case VX_ERROR_INVALID_PARAMETERS:
        return "a value is not valid";
    case VX_ERROR_NOT_SUPPORTED:
    case VX_ERROR_NOT_IMPLEMENTED:
        return "it is not supported";
    default:
        return "the OpenVX library refused";
    }
}

enum status check_vx(struct place place, vx_status status, const char *action)
{
    if (status == VX_SUCCESS)
        return STATUS_OK;

    int logged = listener ? listener->entries.count : 0;
    fault_report(place, SEVERITY_ERROR, "cannot %s: %s", action,
                 logged > 0 ? listener->entries.at[logged - 1].text : reason_for(status));
    if (logged > 0)
        library_log_clear(listener);
    return status_from_vx(status);
}

void note_missing_devices(struct place place, vx_context context)
{
    const vx_char *missing = "";
    vxQueryContext(context, RVX_CONTEXT_MISSING_DEVICES, &missing, sizeof missing);
    if (*missing)
        note_at(place, "%s", missing);
}

vx_enum type_of(vx_reference ref)
{
    vx_enum type = VX_TYPE_INVALID;
    vxQueryReference(ref, VX_REFERENCE_TYPE, &type, sizeof type);
    return type;
}
