/* Turns what the OpenVX library returns and logs into faults. */
#pragma once

#include <VX/vx.h>

#include "fault.h"

/* STATUS_SYSTEM for a fault of the device or of memory; any other failure is the script's. */
enum status status_from_vx(vx_status status);

/* STATUS_OK for VX_SUCCESS. Otherwise reports "cannot ACTION" and the reason, at `place`. */
enum status check_vx(struct place place, vx_status status, const char *action);
