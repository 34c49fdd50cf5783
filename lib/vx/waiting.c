#include "vx/waiting.h"

#include "base/clock.h"
#include "vx/reference.h"

vx_status timeout_set(_Atomic vx_uint32 *timeout, const void *ptr, vx_size size)
{
    vx_uint32 value;
    vx_status status = attribute_set(&value, sizeof value, ptr, size);
    if (status == VX_SUCCESS)
        *timeout = value;
    return status;
}

uint64_t deadline_after(vx_uint32 timeout)
{
    return timeout == VX_TIMEOUT_WAIT_FOREVER ? NO_DEADLINE
                                              : clock_now() + (uint64_t)timeout * MILLISECOND;
}

void condition_init(pthread_cond_t *condition)
{
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &monotonic);
    pthread_condattr_destroy(&monotonic);
}

/* A wait that times out still returns true, so that the caller has one last look. */
bool condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t deadline)
{
    if (deadline == NO_DEADLINE)
        pthread_cond_wait(condition, lock);
    else if (clock_now() < deadline)
        pthread_cond_timedwait(condition, lock,
                               &(struct timespec){deadline / SECOND, deadline % SECOND});
    else
        return false;
    return true;
}

void room_init(struct waiting_room *room, pthread_mutex_t *lock)
{
    *room = (struct waiting_room){.lock = lock};
    condition_init(&room->changed);
}

void room_free(struct waiting_room *room)
{
    pthread_cond_destroy(&room->changed);
}

vx_status room_wait(struct waiting_room *room, uint64_t deadline)
{
    room->waiters++;
    bool is_in_time = !room->is_closed && condition_wait(&room->changed, room->lock, deadline);
    room->waiters--;
    if (!room->is_closed)
        return is_in_time ? VX_SUCCESS : VX_ERROR_TIMEOUT;
    room_wake(room);
    return VX_ERROR_INVALID_REFERENCE;
}

void room_wake(struct waiting_room *room)
{
    pthread_cond_broadcast(&room->changed);
}

void room_close(struct waiting_room *room)
{
    room->is_closed = true;
    room_wake(room);
    while (room->waiters > 0)
        pthread_cond_wait(&room->changed, room->lock);
}
