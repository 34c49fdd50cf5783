#include "cl/store.h"

struct buffer {
    struct store *store; /* the one that has its contents now */
    struct store first;  /* heads the list of all, which grows only while every one is in use */
    uint64_t version;    /* reset to 0 by a write; buffer_version() then hands out a new one */
};

struct buffer *buffer_create(size_t size)
{
    struct buffer *buffer = malloc(sizeof *buffer);
    if (buffer)
        *buffer = (struct buffer){.store = &buffer->first, .first.size = size};
    return buffer;
}

size_t buffer_size(const struct buffer *buffer)
{
    return buffer->first.size;
}

/* Waits with the lock released, so that other threads' buffers need not wait too. */
static void await_access(const struct buffer *buffer, enum access access)
{
    for (struct fence *fence; (fence = store_obstacle(buffer->store, access));) {
        struct fence *held = NULL;
        fence_set(&held, fence);
        fence_wait_unlocked(held);
        fence_set(&held, NULL);
    }
}

void buffer_free(struct buffer **buffer)
{
    if (!*buffer)
        return;
    fences_lock();
    await_access(*buffer, ACCESS_WRITE);
    struct store *first = &(*buffer)->first;
    while (first->next) {
        struct store *store = first->next;
        first->next = store->next;
        store_release(store);
        free(store);
    }
    store_release(first);
    fences_unlock();
    free(*buffer);
    *buffer = NULL;
}

/* NULL if out of memory. */
static struct store *find_spare(struct buffer *buffer)
{
    for (struct store *store = &buffer->first; store; store = store->next) {
        if (store != buffer->store && store->keepers == 0 && !store_is_busy(store))
            return store;
    }
    struct store *store = malloc(sizeof *store);
    if (store) {
        *store = (struct store){.size = buffer_size(buffer), .next = buffer->first.next};
        buffer->first.next = store;
    }
    return store;
}

/* Leaves the present store to those who still need it. `run` is as for store_copy(). */
static vx_status move_on(struct buffer *buffer, bool needs_contents, struct fence *run,
                         struct diag *diag)
{
    struct store *old = buffer->store;
    if (old->maps > 0)
        return diag_error(diag, VX_ERROR_NOT_SUPPORTED,
                          "an object that a snapshot holds cannot be written while it is mapped");
    struct store *spare = find_spare(buffer);
    if (!spare)
        return diag_no_memory(diag);
    vx_status status = old->device ? store_join(spare, old->device, diag) : VX_SUCCESS;
    if (status == VX_SUCCESS && needs_contents)
        status = store_copy(spare, old, run, diag);
    if (status == VX_SUCCESS)
        buffer->store = spare;
    return status;
}

vx_status buffer_map(struct buffer *buffer, enum access access, struct diag *diag, void **bytes)
{
    fences_lock();
    await_access(buffer, access);
    const struct store *old = buffer->store;
    bool is_kept = (access & ACCESS_WRITE) && old->keepers > 0;
    bool would_wait = access == ACCESS_REPLACE && store_is_busy(old) && old->maps == 0;
    vx_status status =
        is_kept || would_wait ? move_on(buffer, access != ACCESS_REPLACE, NULL, diag) : VX_SUCCESS;
    if (status == VX_SUCCESS)
        status = store_map(buffer->store, access, diag, bytes);
    if (access & ACCESS_WRITE)
        buffer->version = 0;
    fences_unlock();
    return status;
}

void buffer_unmap(struct buffer *buffer, enum access access)
{
    fences_lock();
    store_unmap(buffer->store, access);
    fences_unlock();
}

vx_status buffer_read(struct buffer *buffer, size_t offset, size_t size, struct diag *diag,
                      void *out)
{
    fences_lock();
    await_access(buffer, ACCESS_READ);
    vx_status status = store_read(buffer->store, offset, size, diag, out);
    fences_unlock();
    return status;
}

vx_status buffer_start_fetch(struct buffer *buffer, struct diag *diag)
{
    fences_lock();
    vx_status status = store_start_download(buffer->store, diag);
    fences_unlock();
    return status;
}

vx_status buffer_fetch(struct buffer *buffer, struct diag *diag)
{
    void *bytes;
    fences_lock();
    await_access(buffer, ACCESS_READ);
    vx_status status = store_map(buffer->store, ACCESS_READ, diag, &bytes);
    if (status == VX_SUCCESS)
        store_unmap(buffer->store, ACCESS_READ);
    fences_unlock();
    return status;
}

vx_status buffer_discard(struct buffer *buffer, struct diag *diag)
{
    fences_lock();
    vx_status status = buffer->store->keepers > 0 ? move_on(buffer, false, NULL, diag) : VX_SUCCESS;
    fences_unlock();
    return status;
}

vx_status buffer_keep(struct buffer *buffer, bool will_map, struct diag *diag, struct store **kept)
{
    fences_lock();
    vx_status status = will_map ? store_start_download(buffer->store, diag) : VX_SUCCESS;
    *kept = status == VX_SUCCESS ? buffer->store : NULL;
    buffer->store->keepers += status == VX_SUCCESS;
    fences_unlock();
    return status;
}

void buffer_swap(struct buffer *buffer, struct store **kept)
{
    fences_lock();
    struct store *old = buffer->store;
    buffer->store = *kept;
    buffer->store->keepers--;
    *kept = old;
    old->keepers++;
    buffer->version = 0;
    fences_unlock();
}

void buffer_let_go(struct store **kept)
{
    if (!*kept)
        return;
    fences_lock();
    (*kept)->keepers--;
    if ((*kept)->keepers == 0)
        fence_wait((*kept)->download); /* nothing else would ever show that it is idle */
    fences_unlock();
    *kept = NULL;
}

vx_status buffer_on_device(struct buffer *buffer, struct fence *run, bool will_write,
                           struct diag *diag, cl_mem *out)
{
    vx_status status =
        will_write && buffer->store->keepers > 0 ? move_on(buffer, true, run, diag) : VX_SUCCESS;
    if (status == VX_SUCCESS)
        status = store_use(buffer->store, run, will_write, diag);
    if (will_write)
        buffer->version = 0;
    *out = buffer->store->memory;
    return status;
}

uint64_t buffer_version(struct buffer *buffer)
{
    static uint64_t latest;
    if (buffer->store->write_maps > 0)
        return ++latest;
    if (buffer->version == 0)
        buffer->version = ++latest;
    return buffer->version;
}

vx_status buffer_clear_on_device(struct buffer *buffer, struct diag *diag, cl_event *event)
{
    return store_clear(buffer->store, diag, event);
}
