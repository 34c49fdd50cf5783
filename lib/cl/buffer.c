#include "cl/opencl.h"

#include <string.h>

#include "base/arith.h"
#include "cl/pages.h"

enum {
    /* Pinning is slow to set up, and only pays on transfers of about this size or more. */
    MIN_PINNED_SIZE = 256 << 10,
};

/* Where the current contents are. Neither means that they are still all zeros. */
enum {
    ON_HOST = 1,
    ON_DEVICE = 2,
};

struct buffer {
    pthread_mutex_t lock;
    size_t size;
    int current;
    int maps, write_maps;
    uint8_t *base; /* while both sides are writing: the contents that both began with */

    void *host;
    struct pages pages; /* what `host` points into: these, */
    cl_mem pinned;      /* or this, mapped */

    struct device *device;
    cl_mem memory;
};

/* Held from when a job takes its buffers until its last launch is in the queue. */
static pthread_mutex_t launching = PTHREAD_MUTEX_INITIALIZER;

void buffers_begin_launches(const struct device *device)
{
    if (!device->shares_memory)
        pthread_mutex_lock(&launching);
}

void buffers_end_launches(const struct device *device)
{
    if (!device->shares_memory)
        pthread_mutex_unlock(&launching);
}

struct buffer *buffer_create(size_t size)
{
    struct buffer *buffer = calloc(1, sizeof *buffer);
    if (!buffer)
        return NULL;
    pthread_mutex_init(&buffer->lock, NULL);
    buffer->size = size;
    return buffer;
}

size_t buffer_size(const struct buffer *buffer)
{
    return buffer->size;
}

/* Never empty, and with room for a kernel to read the last element as part of a whole word. */
static size_t padded_size(const struct buffer *buffer)
{
    return round_up(buffer->size + 8, 16);
}

static void release_device_side(struct buffer *buffer)
{
    if (buffer->pinned) {
        clEnqueueUnmapMemObject(buffer->device->queue, buffer->pinned, buffer->host, 0, NULL, NULL);
        clReleaseMemObject(buffer->pinned);
    }
    if (buffer->memory)
        clReleaseMemObject(buffer->memory);
}

void buffer_free(struct buffer **buffer)
{
    if (!*buffer)
        return;
    release_device_side(*buffer);
    pages_free(&(*buffer)->pages);
    free((*buffer)->base);
    pthread_mutex_destroy(&(*buffer)->lock);
    free(*buffer);
    *buffer = NULL;
}

/* Moves the host's copy to memory that a GPU reaches at full speed, if there is any to be had. */
static void pin(struct buffer *buffer)
{
    struct device *device = buffer->device;
    size_t size = padded_size(buffer);
    if (!device || device->shares_memory || buffer->pinned || buffer->maps > 0 ||
        size < MIN_PINNED_SIZE)
        return;

    cl_mem pinned = clCreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR, size, NULL, NULL);
    if (!pinned)
        return;
    void *host = clEnqueueMapBuffer(device->queue, pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                    size, 0, NULL, NULL, NULL);
    if (!host) {
        clReleaseMemObject(pinned);
        return;
    }
    if (buffer->host)
        memcpy(host, buffer->host, size);
    else
        memset(host, 0, size);
    pages_free(&buffer->pages);
    buffer->pinned = pinned;
    buffer->host = host;
}

static vx_status allocate_host(struct buffer *buffer, struct diag *diag)
{
    if (!buffer->host)
        pin(buffer);
    if (!buffer->host)
        buffer->host = pages_allocate(&buffer->pages, padded_size(buffer));
    if (!buffer->host)
        return diag_error(diag, VX_ERROR_NO_MEMORY, "out of memory for %zu bytes", buffer->size);
    return VX_SUCCESS;
}

/* Gives the host the bytes that the device has changed since `base`, and touches no others. */
static vx_status merge(struct buffer *buffer, struct diag *diag)
{
    uint8_t *host = buffer->host, *changed = malloc(buffer->size);
    if (!changed)
        return diag_no_memory(diag);
    cl_int error = clEnqueueReadBuffer(buffer->device->queue, buffer->memory, CL_TRUE, 0,
                                       buffer->size, changed, 0, NULL, NULL);
    if (error == CL_SUCCESS) {
        for (size_t i = 0; i < buffer->size; i++) {
            if (changed[i] != buffer->base[i])
                host[i] = changed[i];
        }
        free(buffer->base);
        buffer->base = NULL;
        buffer->current = ON_HOST;
    }
    free(changed);
    return device_check(buffer->device, error, "read a buffer", diag);
}

/* The program may go on writing one mapped view while a job writes another. */
static vx_status keep_base(struct buffer *buffer, bool will_write, struct diag *diag)
{
    vx_status status = buffer->base ? merge(buffer, diag) : VX_SUCCESS;
    if (status != VX_SUCCESS || !will_write || !buffer->write_maps || buffer->device->shares_memory)
        return status;

    uint8_t *base = malloc(buffer->size);
    if (!base)
        return diag_no_memory(diag);
    memcpy(base, buffer->host, buffer->size);
    cl_int error = clEnqueueWriteBuffer(buffer->device->queue, buffer->memory, CL_TRUE, 0,
                                        buffer->size, base, 0, NULL, NULL);
    if (error == CL_SUCCESS) {
        buffer->base = base;
        buffer->current = ON_DEVICE;
    } else {
        free(base);
    }
    return device_check(buffer->device, error, "write a buffer", diag);
}

/* On a device that shares the host's memory, this and upload() copy nothing: they synchronise. */
static vx_status download(struct buffer *buffer, bool needs_contents, struct diag *diag)
{
    vx_status status = buffer->base ? merge(buffer, diag) : allocate_host(buffer, diag);
    if (status == VX_SUCCESS && buffer->current == ON_DEVICE && needs_contents) {
        cl_int error = clEnqueueReadBuffer(buffer->device->queue, buffer->memory, CL_TRUE, 0,
                                           padded_size(buffer), buffer->host, 0, NULL, NULL);
        status = device_check(buffer->device, error, "read a buffer", diag);
    }
    if (status == VX_SUCCESS)
        buffer->current |= ON_HOST;
    return status;
}

vx_status buffer_clear_on_device(struct buffer *buffer, struct diag *diag, cl_event *event)
{
    static const uint64_t zero = 0;
    cl_int error = clEnqueueFillBuffer(buffer->device->queue, buffer->memory, &zero, sizeof zero, 0,
                                       padded_size(buffer), 0, NULL, event);
    return device_check(buffer->device, error, "clear a buffer", diag);
}

static vx_status upload(struct buffer *buffer, struct diag *diag, cl_event *event)
{
    struct device *device = buffer->device;
    if (buffer->current & ON_DEVICE)
        return VX_SUCCESS;
    if (!buffer->host)
        return buffer_clear_on_device(buffer, diag, event);

    /* No need to block: whoever asked waits for the queue before the host may write again. */
    cl_int error = clEnqueueWriteBuffer(device->queue, buffer->memory, CL_FALSE, 0,
                                        padded_size(buffer), buffer->host, 0, NULL, event);
    return device_check(device, error, "write a buffer", diag);
}

/* A download must not slip in before the launches of a job that has just taken the buffer. */
static void lock_for_download(struct buffer *buffer)
{
    pthread_mutex_lock(&buffer->lock);
    if (buffer->current != ON_DEVICE || buffer->device->shares_memory)
        return;
    pthread_mutex_unlock(&buffer->lock);
    pthread_mutex_lock(&launching);
    pthread_mutex_lock(&buffer->lock);
    pthread_mutex_unlock(&launching);
}

vx_status buffer_map(struct buffer *buffer, enum access access, struct diag *diag, void **bytes)
{
    lock_for_download(buffer);
    vx_status status = download(buffer, access != ACCESS_REPLACE, diag);
    if (status == VX_SUCCESS) {
        if (access & ACCESS_WRITE)
            buffer->current = ON_HOST;
        buffer->maps++;
        buffer->write_maps += access != ACCESS_READ;
        *bytes = buffer->host;
    }
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

void buffer_unmap(struct buffer *buffer, enum access access)
{
    pthread_mutex_lock(&buffer->lock);
    /* A graph may have read it while it was mapped, before the last of the writing. */
    if ((access & ACCESS_WRITE) && (buffer->current & ON_HOST))
        buffer->current = ON_HOST;
    buffer->maps--;
    buffer->write_maps -= access != ACCESS_READ;
    pthread_mutex_unlock(&buffer->lock);
}

vx_status buffer_read(struct buffer *buffer, size_t offset, size_t size, struct diag *diag,
                      void *out)
{
    vx_status status;
    lock_for_download(buffer);
    if (buffer->current == ON_DEVICE && !buffer->base) {
        cl_int error = clEnqueueReadBuffer(buffer->device->queue, buffer->memory, CL_TRUE, offset,
                                           size, out, 0, NULL, NULL);
        status = device_check(buffer->device, error, "read a buffer", diag);
    } else if ((status = download(buffer, true, diag)) == VX_SUCCESS) {
        memmove(out, (const uint8_t *)buffer->host + offset, size);
    }
    pthread_mutex_unlock(&buffer->lock);
    return status;
}

/* For a context that changed its device. Pinned memory belongs to the old one, and goes too. */
static vx_status leave_device(struct buffer *buffer, struct diag *diag)
{
    if (buffer->maps > 0)
        return diag_error(diag, VX_ERROR_NOT_SUPPORTED, "a mapped object cannot change device");
    vx_status status = download(buffer, true, diag);
    if (status != VX_SUCCESS)
        return status;

    struct buffer moved = {.size = buffer->size, .host = buffer->host};
    if (buffer->pinned) {
        moved.host = NULL;
        status = allocate_host(&moved, diag);
        if (status != VX_SUCCESS)
            return status;
        memcpy(moved.host, buffer->host, buffer->size);
        buffer->pages = moved.pages;
    }
    release_device_side(buffer);
    buffer->host = moved.host;
    buffer->pinned = buffer->memory = NULL;
    buffer->device = NULL;
    buffer->current = ON_HOST;
    return VX_SUCCESS;
}

static vx_status join_device(struct buffer *buffer, struct device *device, struct diag *diag)
{
    vx_status status = buffer->device ? leave_device(buffer, diag) : VX_SUCCESS;
    if (status == VX_SUCCESS && device->shares_memory)
        status = allocate_host(buffer, diag);
    if (status == VX_SUCCESS)
        status =
            device_allocate(device, padded_size(buffer),
                            device->shares_memory ? buffer->host : NULL, diag, &buffer->memory);
    if (status != VX_SUCCESS)
        return status;

    buffer->device = device;
    if (device->shares_memory)
        buffer->current = ON_HOST | ON_DEVICE;
    else if (buffer->host)
        pin(buffer);
    return VX_SUCCESS;
}

vx_status buffer_on_device(struct buffer *buffer, struct device *device, bool will_write,
                           struct diag *diag, cl_event *event, cl_mem *out)
{
    pthread_mutex_lock(&buffer->lock);
    vx_status status = buffer->device == device ? VX_SUCCESS : join_device(buffer, device, diag);
    if (status == VX_SUCCESS)
        status = keep_base(buffer, will_write, diag);
    if (status == VX_SUCCESS)
        status = upload(buffer, diag, event);
    if (status == VX_SUCCESS) {
        buffer->current = will_write ? ON_DEVICE : buffer->current | ON_DEVICE;
        *out = buffer->memory;
    }
    pthread_mutex_unlock(&buffer->lock);
    return status;
}
