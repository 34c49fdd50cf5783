/* What the drivers offer. They are asked once, on first use, and the answers are never freed. */
#pragma once

#include "cl/opencl.h"

enum {
    MAX_DEVICES = 64,
};

/* The devices that can run our kernels: described, and not yet started. */
struct census {
    int count;
    int runnable; /* see pocl_start() */
    rvx_device_info_t infos[MAX_DEVICES];
    struct device devices[MAX_DEVICES];
};

struct census *census_get(void);
