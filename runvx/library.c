#include "library.h"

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
    return fail_with(place, status_from_vx(status), "cannot %s: %s", action, reason_for(status));
}
