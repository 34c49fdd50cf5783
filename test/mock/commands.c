#include "commands.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

atomic_int most_in_flight;
atomic_bool has_aborted;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t enqueued = PTHREAD_COND_INITIALIZER;
static int launches_in_flight;

static void carry_out(struct command *command)
{
    if (command->aborts)
        has_aborted = true;
    if (!command->has_run && !command->aborts && command->kind == MOVE)
        memmove(command->to, command->from, command->size);
    if (!command->has_run && !command->aborts && command->kind == FILL)
        memset(command->to, command->filler, command->size);
    if (!command->has_run && !command->aborts && command->kind == NEGATE) {
        for (size_t i = 0; i < command->size; i++)
            command->to[i] = ~command->from[i];
    }
    command->has_run = true;
}

static void drop(struct command *command)
{
    if (command && --command->holds == 0)
        free(command);
}

/* Accepts NULL. */
static void await(struct command *last)
{
    struct queue *queue = last && !last->is_awaited ? last->queue : NULL;
    for (bool is_done = !queue; !is_done && queue->oldest;) {
        struct command *command = queue->oldest;
        if (command->after && !command->after->is_flushed)
            abort(); /* it might never start */
        await(command->after);
        carry_out(command);
        command->is_flushed = command->is_awaited = true;
        launches_in_flight -= command->kind == NEGATE;
        queue->oldest = command->next;
        if (!queue->oldest)
            queue->newest = NULL;
        is_done = command == last;
        drop(command->after);
        drop(command);
    }
}

struct command *command_enqueue(struct queue *queue, struct command work, struct command *after,
                                bool is_lazy)
{
    struct command *command = malloc(sizeof *command);
    if (!command)
        abort();
    *command = work;
    command->dispatch = queue->dispatch;
    command->queue = queue;
    command->holds = 2; /* the queue's and the caller's */
    command->after = after;

    pthread_mutex_lock(&lock);
    if (after)
        after->holds++;
    *(queue->newest ? &queue->newest->next : &queue->oldest) = command;
    queue->newest = command;
    launches_in_flight += work.kind == NEGATE;
    if (launches_in_flight > most_in_flight)
        most_in_flight = launches_in_flight;
    if (!is_lazy)
        carry_out(command);
    pthread_cond_broadcast(&enqueued);
    pthread_mutex_unlock(&lock);
    return command;
}

void command_await(struct command *command)
{
    pthread_mutex_lock(&lock);
    await(command);
    pthread_mutex_unlock(&lock);
}

cl_int command_state(const struct command *command)
{
    pthread_mutex_lock(&lock);
    if (!command->is_flushed)
        abort(); /* the command might never start */
    cl_int outcome = command->aborts ? CL_OUT_OF_RESOURCES : CL_COMPLETE;
    cl_int state = command->has_run ? outcome : CL_SUBMITTED;
    pthread_mutex_unlock(&lock);
    return state;
}

void command_drop(struct command *command)
{
    pthread_mutex_lock(&lock);
    drop(command);
    pthread_mutex_unlock(&lock);
}

void command_release(struct command *command)
{
    pthread_mutex_lock(&lock);
    if (!command->is_awaited)
        abort(); /* the host might never see what the command wrote */
    drop(command);
    pthread_mutex_unlock(&lock);
}

void queue_flush(struct queue *queue)
{
    pthread_mutex_lock(&lock);
    for (struct command *each = queue->oldest; each; each = each->next)
        each->is_flushed = true;
    pthread_mutex_unlock(&lock);
}

void queue_finish(struct queue *queue)
{
    pthread_mutex_lock(&lock);
    await(queue->newest);
    pthread_mutex_unlock(&lock);
}

void await_launches(int count)
{
    pthread_mutex_lock(&lock);
    while (launches_in_flight > 0 && most_in_flight < count)
        pthread_cond_wait(&enqueued, &lock);
    pthread_mutex_unlock(&lock);
}
