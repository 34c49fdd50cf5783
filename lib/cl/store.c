#include "cl/store.h"

#include <string.h>

#include "base/arith.h"

enum {
    /* Pinning is slow to set up, and only pays on transfers of about this size or more. */
    MIN_PINNED_SIZE = 256 << 10,
};

/* Where the current contents are. Neither means that they are still all zeros. */
enum {
    ON_HOST = 1,
    ON_DEVICE = 2,
};

/* Never empty, and with room for a kernel to read the last element as part of a whole word. */
static size_t padded_size(const struct store *store)
{
    return round_up(store->size + 8, 16);
}

bool store_is_busy(const struct store *store)
{
    return fence_is_ahead(store->used) || fence_is_ahead(store->download);
}

struct fence *store_obstacle(const struct store *store, enum access access)
{
    if (access == ACCESS_REPLACE)
        return NULL;
    struct fence *run = access & ACCESS_WRITE && store->keepers == 0 ? store->used : store->written;
    return fence_is_ahead(run) ? run : fence_is_ahead(store->download) ? store->download : NULL;
}

static cl_int end_download(struct store *store)
{
    cl_int error = fence_wait(store->download);
    if (store->download && error == CL_SUCCESS)
        store->current |= ON_HOST;
    fence_set(&store->download, NULL);
    return error;
}

/* A run's fault is for whoever waits for the run. */
static void await_idle(struct store *store)
{
    fence_wait(store->used);
    end_download(store);
    fence_set(&store->used, NULL);
    fence_set(&store->written, NULL);
}

static void release_device_side(struct store *store)
{
    await_idle(store);
    if (store->pinned) {
        clEnqueueUnmapMemObject(store->device->uploads, store->pinned, store->host, 0, NULL, NULL);
        clFinish(store->device->uploads); /* before the pages go */
        clReleaseMemObject(store->pinned);
    }
    if (store->memory)
        clReleaseMemObject(store->memory);
}

void store_release(struct store *store)
{
    release_device_side(store);
    pages_free(&store->pages);
    free(store->base);
}

/*
 * Lets a GPU reach the host's copy at full speed, if it will. Our own huge pages are pinned in half
 * the time that a driver takes to allocate its own.
 */
static void pin(struct store *store)
{
    struct device *device = store->device;
    size_t size = padded_size(store);
    if (!device || device->shares_memory || !store->host || store->maps > 0 ||
        size < MIN_PINNED_SIZE)
        return;

    cl_mem pinned = clCreateBuffer(device->context, CL_MEM_USE_HOST_PTR, size, store->host, NULL);
    if (pinned && clEnqueueMapBuffer(device->uploads, pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                     0, size, 0, NULL, NULL, NULL))
        store->pinned = pinned;
    else if (pinned)
        clReleaseMemObject(pinned);
}

static vx_status allocate_host(struct store *store, struct diag *diag)
{
    if (store->host)
        return VX_SUCCESS;
    store->host = pages_allocate(&store->pages, padded_size(store));
    if (!store->host)
        return diag_error(diag, VX_ERROR_NO_MEMORY, "out of memory for %zu bytes", store->size);
    pin(store);
    return VX_SUCCESS;
}

/* To the host. On a device that shares its memory, transfers copy nothing: they synchronise. */

/*
 * Waits for the run that wrote the bytes, and for no later one. So it avoids the queue of
 * downloads, where those that were started early wait for their own runs.
 */
static vx_status read_now(struct store *store, size_t offset, size_t size, struct diag *diag,
                          void *out)
{
    fence_wait(store->written);
    cl_int error = clEnqueueReadBuffer(store->device->uploads, store->memory, CL_TRUE, offset, size,
                                       out, 0, NULL, NULL);
    return device_check(store->device, error, "read a buffer", diag);
}

/* Gives the host the bytes that the device has changed since `base`, and touches no others. */
static vx_status merge(struct store *store, struct diag *diag)
{
    uint8_t *host = store->host, *changed = malloc(store->size);
    if (!changed)
        return diag_no_memory(diag);
    vx_status status = read_now(store, 0, store->size, diag, changed);
    if (status == VX_SUCCESS) {
        for (size_t i = 0; i < store->size; i++) {
            if (changed[i] != store->base[i])
                host[i] = changed[i];
        }
        free(store->base);
        store->base = NULL;
        store->current = ON_HOST;
    }
    free(changed);
    return status;
}

static cl_int enqueue_download(struct store *store, struct fence *download)
{
    cl_command_queue queue = store->device->downloads;
    struct fence *after = fence_is_ahead(store->written) ? store->written : NULL;
    cl_event *event = fence_watch(download);
    if (!event)
        return download->error;
    cl_int error =
        clEnqueueReadBuffer(queue, store->memory, CL_FALSE, 0, padded_size(store), store->host,
                            after ? 1 : 0, after ? &after->end : NULL, event);
    if (error != CL_SUCCESS)
        return error;
    download->end = *event;
    fence_set(&store->download, download);
    return clFlush(queue);
}

vx_status store_start_download(struct store *store, struct diag *diag)
{
    if (store->current != ON_DEVICE || store->base || store->download)
        return VX_SUCCESS;
    if (fence_is_ahead(store->written) && fence_close(store->written) != CL_SUCCESS)
        return VX_SUCCESS; /* the run has failed, and will say so */
    vx_status status = allocate_host(store, diag);
    if (status != VX_SUCCESS || !(store->pinned || store->device->shares_memory))
        return status;

    struct fence *download = fence_create(store->device);
    cl_int error = download ? enqueue_download(store, download) : CL_OUT_OF_HOST_MEMORY;
    fence_set(&download, NULL);
    return device_check(store->device, error, "read a buffer", diag);
}

static vx_status download(struct store *store, bool needs_contents, struct diag *diag)
{
    vx_status status = device_check(store->device, end_download(store), "read a buffer", diag);
    if (status == VX_SUCCESS)
        status = store->base ? merge(store, diag) : allocate_host(store, diag);
    if (status == VX_SUCCESS && store->current == ON_DEVICE && needs_contents)
        status = read_now(store, 0, padded_size(store), diag, store->host);
    if (status == VX_SUCCESS)
        store->current |= ON_HOST;
    return status;
}

vx_status store_map(struct store *store, enum access access, struct diag *diag, void **bytes)
{
    vx_status status = download(store, access != ACCESS_REPLACE, diag);
    if (status != VX_SUCCESS)
        return status;
    if (access & ACCESS_WRITE) {
        await_idle(store);
        store->current = ON_HOST;
    }
    store->maps++;
    store->write_maps += access != ACCESS_READ;
    *bytes = store->host;
    return VX_SUCCESS;
}

void store_unmap(struct store *store, enum access access)
{
    /* A graph may have read it while it was mapped, before the last of the writing. */
    if ((access & ACCESS_WRITE) && (store->current & ON_HOST))
        store->current = ON_HOST;
    store->maps--;
    store->write_maps -= access != ACCESS_READ;
}

vx_status store_read(struct store *store, size_t offset, size_t size, struct diag *diag, void *out)
{
    if (store->current == ON_DEVICE && !store->base && !store->download)
        return read_now(store, offset, size, diag, out);
    vx_status status = download(store, true, diag);
    if (status == VX_SUCCESS)
        memmove(out, (const uint8_t *)store->host + offset, size);
    return status;
}

/* To the device */

/* For a context that changed its device. */
static vx_status leave_device(struct store *store, struct diag *diag)
{
    if (store->maps > 0)
        return diag_error(diag, VX_ERROR_NOT_SUPPORTED, "a mapped object cannot change device");
    vx_status status = download(store, true, diag);
    if (status != VX_SUCCESS)
        return status;

    release_device_side(store);
    store->pinned = store->memory = NULL;
    store->device = NULL;
    store->current = ON_HOST;
    return VX_SUCCESS;
}

vx_status store_join(struct store *store, struct device *device, struct diag *diag)
{
    if (store->device == device)
        return VX_SUCCESS;
    vx_status status = store->device ? leave_device(store, diag) : VX_SUCCESS;
    if (status == VX_SUCCESS && device->shares_memory)
        status = allocate_host(store, diag);
    if (status == VX_SUCCESS)
        status = device_allocate(device, padded_size(store),
                                 device->shares_memory ? store->host : NULL, diag, &store->memory);
    if (status != VX_SUCCESS)
        return status;

    store->device = device;
    if (device->shares_memory)
        store->current = ON_HOST | ON_DEVICE;
    else
        pin(store);
    return VX_SUCCESS;
}

/* The program may go on writing one mapped view while a job writes another. */
static vx_status keep_base(struct store *store, bool will_write, struct diag *diag)
{
    vx_status status = store->base ? merge(store, diag) : VX_SUCCESS;
    if (status != VX_SUCCESS || !will_write || !store->write_maps || store->device->shares_memory)
        return status;

    uint8_t *base = malloc(store->size);
    if (!base)
        return diag_no_memory(diag);
    memcpy(base, store->host, store->size);
    cl_int error = clEnqueueWriteBuffer(store->device->queue, store->memory, CL_TRUE, 0,
                                        store->size, base, 0, NULL, NULL);
    if (error == CL_SUCCESS) {
        store->base = base;
        store->current = ON_DEVICE;
    } else {
        free(base);
    }
    return device_check(store->device, error, "write a buffer", diag);
}

vx_status store_clear(struct store *store, struct diag *diag, cl_event *event)
{
    static const uint64_t zero = 0;
    cl_int error = clEnqueueFillBuffer(store->device->queue, store->memory, &zero, sizeof zero, 0,
                                       padded_size(store), 0, NULL, event);
    return device_check(store->device, error, "clear a buffer", diag);
}

static cl_int enqueue_upload(struct store *store, cl_command_queue queue, cl_event *event)
{
    return clEnqueueWriteBuffer(queue, store->memory, CL_FALSE, 0, padded_size(store), store->host,
                                0, NULL, event);
}

/* The launches of earlier runs go on meanwhile. */
static cl_int upload_aside(struct store *store, struct fence *run)
{
    struct device *device = store->device;
    cl_event *watched = fence_watch(run);
    if (!watched)
        return run->error;
    cl_int error = enqueue_upload(store, device->uploads, watched);
    if (error != CL_SUCCESS)
        return error;

    cl_event upload = *watched;
    error = clFlush(device->uploads);
    if (error == CL_SUCCESS)
        error = clEnqueueBarrierWithWaitList(device->queue, 1, &upload, fence_watch_faults(run));
    if (error != CL_SUCCESS)
        clWaitForEvents(1, &upload); /* since the run's fence does not cover it */
    return error;
}

static vx_status upload(struct store *store, struct fence *run, struct diag *diag)
{
    struct device *device = store->device;
    if (store->current & ON_DEVICE)
        return VX_SUCCESS;
    if (!store->host) {
        fence_set(&store->written, run);
        return store_clear(store, diag, fence_watch_faults(run));
    }
    run->has_uploads = true;
    cl_int error = store->pinned && device->runs_in_flight > 0 && !store_is_busy(store)
                       ? upload_aside(store, run)
                       : enqueue_upload(store, device->queue, fence_watch_faults(run));
    return device_check(device, error, "write a buffer", diag);
}

/* Follows the enqueuing of the first command of `run` that needs the store. */
static void note_use(struct store *store, struct fence *run, bool is_write)
{
    store->current = is_write ? ON_DEVICE : store->current | ON_DEVICE;
    fence_set(&store->used, run);
    if (is_write)
        fence_set(&store->written, run);
}

vx_status store_use(struct store *store, struct fence *run, bool will_write, struct diag *diag)
{
    if (will_write)
        end_download(store);
    vx_status status = store_join(store, run->device, diag);
    if (status == VX_SUCCESS)
        status = keep_base(store, will_write, diag);
    if (status == VX_SUCCESS)
        status = upload(store, run, diag);
    if (status == VX_SUCCESS)
        note_use(store, run, will_write);
    return status;
}

static vx_status copy_on_host(struct store *to, struct store *from, struct diag *diag)
{
    void *bytes;
    vx_status status = download(from, true, diag);
    if (status == VX_SUCCESS)
        status = store_map(to, ACCESS_REPLACE, diag, &bytes);
    if (status == VX_SUCCESS) {
        memcpy(bytes, from->host, from->size);
        store_unmap(to, ACCESS_REPLACE);
    }
    return status;
}

vx_status store_copy(struct store *to, struct store *from, struct fence *run, struct diag *diag)
{
    if (!run)
        return copy_on_host(to, from, diag);
    await_idle(to);
    vx_status status = store_use(from, run, false, diag);
    if (status == VX_SUCCESS)
        status = store_join(to, run->device, diag);
    if (status != VX_SUCCESS)
        return status;

    cl_int error = clEnqueueCopyBuffer(run->device->queue, from->memory, to->memory, 0, 0,
                                       padded_size(from), 0, NULL, fence_watch_faults(run));
    if (error == CL_SUCCESS)
        note_use(to, run, true);
    return device_check(run->device, error, "copy a buffer", diag);
}
