/* Where the program's threads wait for an object: until a deadline, or until the object ends. */
#pragma once

#include <VX/vx_khr_pipelining.h>
#include <pthread.h>
#include <stdbool.h>

#define NO_DEADLINE UINT64_MAX

/* attribute_set() for a timeout, which another thread may be reading. */
vx_status timeout_set(_Atomic vx_uint32 *timeout, const void *ptr, vx_size size);

/* On the clock of clock_now(). `timeout` is the value of one of OpenVX's timeout attributes. */
uint64_t deadline_after(vx_uint32 timeout);

/* A condition for that clock, and a wait on one. False if the deadline has passed. */
void condition_init(pthread_cond_t *condition);
bool condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t deadline);

/* Its owner has the lock, which must be held, once, to wait in it, wake it or close it. */
struct waiting_room {
    pthread_cond_t changed;
    pthread_mutex_t *lock;
    int waiters;
    bool is_closed;
};

void room_init(struct waiting_room *room, pthread_mutex_t *lock);
void room_free(struct waiting_room *room);

/*
 * VX_SUCCESS means that something may have changed. Otherwise it is VX_ERROR_TIMEOUT, or
 * VX_ERROR_INVALID_REFERENCE: the owner is ending, and may be gone once the lock is released.
 */
vx_status room_wait(struct waiting_room *room, uint64_t deadline);
void room_wake(struct waiting_room *room);

/* Sends the waiters away, and returns when they have left. */
void room_close(struct waiting_room *room);
