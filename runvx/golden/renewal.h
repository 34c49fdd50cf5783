/*
 * Under --update, a renewal takes the place of a compare. For each frame it compares the object
 * with the old golden, records a new golden with the type's own writer, and compares the object
 * with that too. So a golden is replaced only if it fails, and only by one that is known to pass.
 */
#pragma once

#include "script/session.h"

/* Sets `attachment->renewal`, unless the golden is a pipe or a device, or the run's own output. */
enum status renewal_open(struct session *session, struct attachment *attachment);

enum status renewal_step(struct renewal *renewal, int frame);

/* `expect_end` is as for a transfer. What becomes of the goldens is left to goldens_conclude. */
enum status renewal_finish(struct renewal *renewal, bool expect_end);

/* Accepts NULL. */
void renewal_close(struct renewal *renewal);
