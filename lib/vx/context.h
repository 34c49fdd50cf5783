#pragma once

#include <pthread.h>

#include "base/vec.h"
#include "cl/device.h"
#include "vx/event_queue.h"

struct user_struct {
    size_t size;
    vx_char name[VX_MAX_REFERENCE_NAME];
};

struct _vx_context {
    struct _vx_reference reference;
    struct _vx_reference errors[-VX_STATUS_MIN]; /* errors[i] stands for the status -i */
    atomic_bool fuse, keeps_virtuals;
    atomic_bool times_launches; /* on the device's clock */
    struct event_queue events;
    pthread_mutex_t lock; /* recursive; guards the fields below */

    vx_border_t immediate_border;
    vx_enum immediate_border_policy;
    struct device *device; /* NULL until one is needed */

    vx_log_callback_f log;
    bool log_is_reentrant;
    VEC(struct user_struct) user_structs; /* from VX_TYPE_USER_STRUCT_START on */

    struct kernel_table *kernels; /* owned by kernel_table.c; NULL until one is looked up */
};

/* The context's device, which is opened on first use. */
vx_status context_device(vx_context context, struct diag *diag, struct device **out);

/* The size of a VX_TYPE_* that is plain data, registered user structs included; otherwise 0. */
size_t context_type_size(vx_context context, vx_enum type);

/* attribute_set() for a context's or node's border. An unknown mode is logged against `owner`. */
vx_status attribute_set_border(void *owner, vx_border_t *value, const void *ptr, vx_size size);
