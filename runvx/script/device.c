#include "script/device.h"

#include <VX/vx_ext_runvx.h>

#include "report/activity.h"

enum status parse_affinity(struct word word, struct affinity *affinity)
{
    bool is_gpu = word_starts_with(word, "GPU");
    int64_t index = 0;
    bool has_index =
        is_gpu && text_to_integer(word.text + 3, &index) && index >= 0 && index <= INT32_MAX;
    if (!word_is(word, "CPU") && !word_is(word, "GPU") && !has_index)
        return fail_input(word.place, "the affinity is '%s', expected CPU, GPU or GPU0, GPU1, ...",
                          word.text);
    *affinity = (struct affinity){.is_set = true, .is_gpu = is_gpu, .index = (int)index};
    return STATUS_OK;
}

/* An affinity is a hint, so a device that is not there is no error. */
static vx_status follow_affinity(struct session *session, struct affinity affinity)
{
    const rvx_device_info_t *devices;
    vx_size count;
    vx_status status = rvxListDevices(session->context, &devices, &count);
    if (status != VX_SUCCESS)
        return status;

    for (vx_size i = 0, seen = 0; i < count; i++) {
        if (devices[i].is_gpu == affinity.is_gpu && seen++ == (vx_size)affinity.index) {
            char selector[16];
            (void)snprintf(selector, sizeof selector, "%u", devices[i].index);
            return rvxSelectDevice(session->context, selector);
        }
    }
    if (session->mode != MODE_RUN)
        return VX_SUCCESS;
    if (affinity.is_gpu)
        note_missing_devices(session->nowhere, session->context);
    console_printf(&session->console, "WARNING: there is no %s%d, so the affinity is ignored\n",
                   affinity.is_gpu ? "GPU" : "CPU", affinity.index);
    return VX_SUCCESS;
}

enum status open_device(struct session *session)
{
    if (session->has_device)
        return STATUS_OK;

    const struct settings *settings = &session->settings;
    const char *from_environment = getenv("RUNVX_DEVICE");
    vx_status status = VX_SUCCESS;
    activity_begin("opening the device");
    if (settings->device)
        status = rvxSelectDevice(session->context, settings->device);
    else if (settings->affinity.is_set && !(from_environment && *from_environment))
        status = follow_affinity(session, settings->affinity);

    rvx_device_info_t device;
    if (status == VX_SUCCESS)
        status = vxQueryContext(session->context, RVX_CONTEXT_DEVICE, &device, sizeof device);
    activity_end();
    if (status != VX_SUCCESS)
        return check_vx(session->nowhere, status, "open a device");

    session->has_device = true;
    session->is_gpu = device.is_gpu;
    if (session->mode == MODE_RUN)
        console_printf(&session->console, "OK: using OpenVX 1.3 on %s (%s)\n", device.name,
                       device.platform);
    return STATUS_OK;
}
