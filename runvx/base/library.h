/* Turns what the OpenVX library returns and logs into faults. */
#pragma once

#include <VX/vx.h>

#include "base/fault.h"

/* STATUS_SYSTEM for a fault of the device or of memory; any other failure is the script's. */
enum status status_from_vx(vx_status status);

/* STATUS_OK for VX_SUCCESS. Otherwise reports "cannot ACTION" and the reason, at `place`. */
enum status check_vx(struct place place, vx_status status, const char *action);

/* Notes why a device or a driver is not listed, if the library knows of one. */
void note_missing_devices(struct place place, vx_context context);

/* VX_TYPE_IMAGE and the like; VX_TYPE_INVALID for anything that is not a reference. */
vx_enum type_of(vx_reference ref);

struct log_entry {
    vx_reference ref;
    vx_status status;
    int parameter; /* of a node, the one at fault; else -1 */
    char *text;
};

/* What the library has logged and nobody has reported yet. A zeroed log is empty. */
struct library_log {
    VEC(struct log_entry) entries;
};

/* Makes a context whose messages go to `log`. A thread has one such context at a time. */
enum status library_open(struct place place, struct library_log *log, vx_context *context);

/* Releases the context and everything in it, and frees the log. Accepts a NULL context. */
void library_close(struct library_log *log, vx_context *context);

void library_log_clear(struct library_log *log);
