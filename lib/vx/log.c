/* The log, through which every fault reaches the program. */
#include <stdio.h>

#include "vx/context.h"

static _Thread_local bool is_thread_muted;

bool log_mute_thread(bool is_muted)
{
    bool was_muted = is_thread_muted;
    is_thread_muted = is_muted;
    return was_muted;
}

static void deliver(vx_reference reference, vx_status status, const char *message)
{
    vx_context context = reference->context;
    pthread_mutex_lock(&context->lock);
    vx_log_callback_f log = context->log;
    bool is_reentrant = context->log_is_reentrant;
    if (log && !is_reentrant)
        log(context, reference, status, message);
    pthread_mutex_unlock(&context->lock);

    if (log && is_reentrant)
        log(context, reference, status, message);
}

PRINTF_LIKE(3, 0)
static void log_entry(vx_reference reference, vx_status status, const char *format, va_list args)
{
    if (is_thread_muted || !reference_is(reference, VX_TYPE_REFERENCE) || reference->is_muted ||
        reference->context->reference.is_muted)
        return;
    char message[VX_MAX_LOG_MESSAGE_LEN];
    vsnprintf(message, sizeof message, format, args);
    deliver(reference, status, message);
}

void *reference_logged_error(vx_context context, vx_status status)
{
    bool is_standard = status < VX_SUCCESS && status > VX_STATUS_MIN;
    return &context->errors[is_standard ? -status : -VX_FAILURE];
}

void *reference_error(vx_context context, vx_status status, const char *format, ...)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return NULL;
    va_list args;
    va_start(args, format);
    log_entry(&context->reference, status, format, args);
    va_end(args);
    return reference_logged_error(context, status);
}

vx_status reference_fail(void *object, vx_status status, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    log_entry(object, status, format, args);
    va_end(args);
    return status;
}

vx_status reference_report(void *object, struct diag *diag)
{
    vx_status status = diag->status;
    if (status != VX_SUCCESS)
        reference_fail(object, status, "%s", text_string(&diag->message));
    diag_free(diag);
    return status;
}

void vxRegisterLogCallback(vx_context context, vx_log_callback_f callback, vx_bool reentrant)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return;
    pthread_mutex_lock(&context->lock);
    context->log = callback;
    context->log_is_reentrant = reentrant;
    pthread_mutex_unlock(&context->lock);
}

PRINTF_LIKE(3, 4)
void vxAddLogEntry(vx_reference ref, vx_status status, const char *message, ...)
{
    /* The specification leaves successes out of the log. */
    if (status == VX_SUCCESS || !message)
        return;
    va_list args;
    va_start(args, message);
    log_entry(ref, status, message, args);
    va_end(args);
}
