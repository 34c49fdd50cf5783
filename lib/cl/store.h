/*
 * One version of a buffer's contents: its memory on the host and on a device, and the commands that
 * still use them. Everything here needs the lock of fence.h.
 */
#pragma once

#include "cl/fence.h"
#include "cl/pages.h"

/* With only `size` set, it holds zeros. */
struct store {
    size_t size;
    int current; /* which sides have the contents */
    int maps, write_maps;
    uint8_t *base; /* while both sides are writing: the contents that both began with */

    void *host;
    struct pages pages; /* that `host` points into */
    cl_mem pinned;      /* over those, and mapped; or NULL */

    struct device *device;
    cl_mem memory;

    struct fence *used, *written; /* after the latest runs to do so; either may be NULL */
    struct fence *download;       /* after one that was started early; or NULL */

    /* buffer.c keeps these. */
    int keepers;
    struct store *next;
};

/* Waits for whatever uses its memory, and frees that. */
void store_release(struct store *store);

/* Whether the host would have to wait before writing to it. */
bool store_is_busy(const struct store *store);

/* A fence that the host must see pass before such an access, or NULL. */
struct fence *store_obstacle(const struct store *store, enum access access);

/* As the functions of buffer.h. */
vx_status store_map(struct store *store, enum access access, struct diag *diag, void **bytes);
void store_unmap(struct store *store, enum access access);
vx_status store_read(struct store *store, size_t offset, size_t size, struct diag *diag, void *out);

/* Has the contents fetched as soon as they are ready, if the device can do that on its own. */
vx_status store_start_download(struct store *store, struct diag *diag);

/* Gives it memory on the device, in place of any other device's. */
vx_status store_join(struct store *store, struct device *device, struct diag *diag);

/* As the functions of opencl.h. */
vx_status store_use(struct store *store, struct fence *run, bool will_write, struct diag *diag);
vx_status store_clear(struct store *store, struct diag *diag, cl_event *event);

/* Copies all of it: on the device as a part of `run`, or on the host if that is NULL. */
vx_status store_copy(struct store *to, struct store *from, struct fence *run, struct diag *diag);
