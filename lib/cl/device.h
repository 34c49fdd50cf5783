/* OpenCL devices. A process opens each at most once, on first use, and keeps it until it exits. */
#pragma once

#include <VX/vx_ext_runvx.h>

#include "base/diag.h"
#include "compile/plan.h"

struct device;

/* Every usable device of every platform. The list is never freed. Having none is an error. */
vx_status device_list(struct diag *diag, const rvx_device_info_t **devices, int *count);

/* Lines that say which devices or drivers are not in the list, and why; or "". Never freed. */
const char *device_missing(void);

/*
 * `selector` is an index, "cpu", "gpu" or part of a name; one that matches nothing gives
 * VX_ERROR_INVALID_VALUE. NULL means $RUNVX_DEVICE, or else a GPU if there is one.
 */
vx_status device_open(const char *selector, struct diag *diag, struct device **out);

const rvx_device_info_t *device_info(const struct device *device);

/* The schedule that suits the device, unless $RUNVX_SCHEDULE names another; fusion on. */
vx_status device_target(const struct device *device, struct diag *diag, struct target *out);
