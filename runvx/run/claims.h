/*
 * Tells the ledger of a run's files, and asks it before each one is written. A file that one launch
 * writes and a later one reads back is the run's own product, and needs no guard.
 */
#pragma once

#include "script/session.h"

/* Enters the inputs and goldens that are not in the ledger yet. */
enum status claim_dependencies(struct session *session);

/* Before a launch: claims what is new to it, and the outputs of its first frame. */
enum status claim_launch(struct session *session);

/* Claims the files that a later frame adds to the sequences. */
enum status claim_frame(struct session *session, int frame);
