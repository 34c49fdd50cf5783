/*
 * Under --update, a renewal takes the place of a compare. For each frame it compares the object
 * with the old golden, records a new golden with the type's own writer, and compares the object
 * with that too. So a golden is replaced only if it fails, and only by one that is known to pass
 * and has all of its frames.
 */
#pragma once

#include "golden/update.h"

struct renewal;

/* The golden must be a file, or a name for one. Close the renewal also after a failure. */
enum status renewal_open(struct renewal **opened, struct update *update, struct transfer *compare);

enum status renewal_step(struct renewal *renewal, int frame);

/* `expect_end` is as for a transfer. What becomes of the goldens is left to update_conclude. */
enum status renewal_finish(struct renewal *renewal, bool expect_end);

/* Accepts NULL. */
void renewal_close(struct renewal *renewal);
