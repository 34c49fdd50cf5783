#pragma once

#include <pthread.h>

#include "base/vec.h"
#include "cl/device.h"
#include "vx/reference.h"

struct _vx_context {
    struct _vx_reference reference;
    pthread_mutex_t lock; /* recursive; guards the fields below */

    vx_border_t immediate_border;
    vx_enum immediate_border_policy;
    bool fuse;
    struct device *device; /* NULL until one is needed */

    struct kernel_table *kernels; /* owned by kernel_table.c; NULL until one is looked up */
};

/* The context's device, which is opened on first use. */
vx_status context_device(vx_context context, struct diag *diag, struct device **out);

/* The size of a VX_TYPE_* that is plain data, registered user structs included; otherwise 0. */
size_t context_type_size(vx_context context, vx_enum type);
