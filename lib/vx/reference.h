/* What every OpenVX object begins with: its type, its context and who holds it. */
#pragma once

#include <VX/vx.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "base/diag.h"

struct _vx_reference {
    uint32_t magic;
    vx_enum type;
    vx_context context;
    uint64_t serial;    /* rises from 1; unlike an address, it is never used again */
    atomic_int handles; /* the program's: VX_REFERENCE_COUNT; it is active while it has any */
    atomic_int holders; /* the library's, and one for each handle: it lives while it has any */
    void (*destroy)(vx_reference reference); /* frees what it owns, but not itself */
    vx_char name[VX_MAX_REFERENCE_NAME];
    atomic_bool is_muted;        /* by VX_DIRECTIVE_DISABLE_LOGGING */
    vx_reference previous, next; /* a ring through the context, oldest first, under its lock */
};

/*
 * Allocates `size` zeroed bytes that begin with a reference, held once by the caller and not yet
 * known to the program. NULL if out of memory.
 */
void *reference_create(vx_context context, vx_enum type, size_t size,
                       void (*destroy)(vx_reference));

/* For one that is in no ring: a context, or one of its errors. */
void reference_init(vx_reference reference, vx_context context, vx_enum type,
                    void (*destroy)(vx_reference));

/* Whether `object`, or NULL, is of this type. VX_TYPE_REFERENCE means any but an error. */
bool reference_is(const void *object, vx_enum type);

/* The library's own holds. Both accept NULL; reference_hold() returns its argument. */
void *reference_hold(void *object);
void reference_drop(void *object);

/* Turns one of the caller's holds into a handle of the program's. Returns `object`. */
void *reference_hand_out(void *object);

/* The body of every vxRelease...(): `handle` is the address of the program's pointer. */
vx_status reference_release(void *handle, vx_enum type);

/* Visits the context's objects of this type, each held meanwhile. For a context that is ending. */
void reference_each(vx_context context, vx_enum type, void (*visit)(vx_reference));

/* What a failed vxCreate...() returns: logs the cause, and gives an object for vxGetStatus(). */
void *reference_error(vx_context context, vx_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The same, for a fault that has been logged already. */
void *reference_logged_error(vx_context context, vx_status status);

/* Logs a fault against `object`, and returns `status`. */
vx_status reference_fail(void *object, vx_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* Logs the fault in `diag`, if any, against `object`; frees the diag and returns its status. */
vx_status reference_report(void *object, struct diag *diag);

/* While it is muted, this thread logs nothing. Returns whether it was. */
bool log_mute_thread(bool is_muted);

/* The ends of every vxQuery...() and vxSet...Attribute(): check the program's `size`, and copy. */
vx_status attribute_get(void *ptr, vx_size size, const void *value, size_t value_size);
vx_status attribute_set(void *value, size_t value_size, const void *ptr, vx_size size);

/* Logs why a query or a setter failed, if it did, and returns `status`. */
vx_status attribute_report(void *object, vx_enum attribute, vx_status status);

#define ATTRIBUTE_GET(ptr, size, type, value) attribute_get(ptr, size, &(type){value}, sizeof(type))
