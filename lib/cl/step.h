/* A launch of a plan, with its kernel built and its work-groups fitted to a device. */
#pragma once

#include "cl/opencl.h"

struct step {
    cl_kernel kernel;
    size_t global[2], local[2];
    uint64_t time;
    uint64_t inputs; /* of a lasting launch: a hash of those that it last ran on */
};

/*
 * Fills a zeroed step for each launch. The caller releases their kernels, even after a failure.
 * Sets `failed_launch` only if one is at fault.
 */
vx_status steps_prepare(struct device *device, const struct plan *plan, struct diag *diag,
                        int *failed_launch, struct step *steps);
