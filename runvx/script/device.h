/* Chooses the device that a run uses. */
#pragma once

#include "script/session.h"

/* CPU, GPU or GPU1. */
enum status parse_affinity(struct word word, struct affinity *affinity);

/* Opens the device, the first time: --device, or else $RUNVX_DEVICE, or else the affinity. */
enum status open_device(struct session *session);
