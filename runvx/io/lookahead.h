/*
 * Decodes the next pictures of a sequence on other threads. It is only ever a guess: a file that
 * draws an error or a warning, or is no longer the same when its turn comes, is read again then.
 */
#pragma once

#include "io/file.h"

struct lookahead;

/*
 * Fills the frame, if it has `file`, which is open as frame `index`, and starts on those that
 * follow. `*lookahead` is NULL at first.
 */
bool lookahead_read(struct lookahead **lookahead, struct frame_file *file, int index,
                    struct frame *frame);

/* Accepts NULL. */
void lookahead_free(struct lookahead *lookahead);
