/* `runvx devices`. */
#include <VX/vx_ext_runvx.h>

#include "base/library.h"
#include "cli/commands.h"
#include "suite/single.h"

static void describe_device(const rvx_device_info_t *device, bool is_chosen)
{
    printf("%c %u  %s  %s\n", is_chosen ? '*' : ' ', device->index, device->is_gpu ? "gpu" : "cpu",
           device->name);
    printf("          %s, driver %s, %u compute unit(s), %llu MiB\n", device->platform,
           device->driver, device->compute_units, (unsigned long long)(device->memory >> 20));
    if (!device->keeps_denormals)
        printf("          flushes denormals, and so refuses arithmetic on floats\n");
    if (!device->rounds_correctly)
        printf("          rounds division and square roots loosely, and so does them in %s\n",
               device->is_gpu ? "integers" : "doubles");
}

/* Marks the device that `selector` chooses, or with NULL the one that a run would use. */
static enum status list_devices(vx_context context, struct place place, const char *selector)
{
    const rvx_device_info_t *devices = NULL;
    vx_size count = 0;
    enum status status =
        check_vx(place, rvxListDevices(context, &devices, &count), "list the devices");
    if (status != STATUS_OK)
        return status;

    rvx_device_info_t chosen = {.index = UINT32_MAX};
    vx_status opened = selector ? rvxSelectDevice(context, selector) : VX_SUCCESS;
    if (opened == VX_SUCCESS)
        opened = vxQueryContext(context, RVX_CONTEXT_DEVICE, &chosen, sizeof chosen);

    for (vx_size i = 0; i < count; i++)
        describe_device(&devices[i], devices[i].index == chosen.index);
    if (opened == VX_SUCCESS)
        note_missing_devices(place, context);
    return check_vx(place, opened, "open a device");
}

enum status command_devices(const struct options *options, struct place place)
{
    struct library_log log = {0};
    struct configs configs = {0};
    struct run_request request = options->run;
    vx_context context = NULL;
    enum status status = configure_run(&request, &configs, place);
    if (status == STATUS_OK)
        status = library_open(place, &log, &context);
    if (status == STATUS_OK)
        status = list_devices(context, place, request.settings.device);
    library_close(&log, &context);
    configs_free(&configs);
    return status;
}
