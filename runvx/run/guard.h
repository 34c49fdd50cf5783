/*
 * Keeps a run from writing over its own inputs, goldens and scripts, under whatever name. A file
 * that one launch writes and a later one reads back is the run's own product, and needs no guard.
 */
#pragma once

#include "script/session.h"

enum status guard_script(struct session *session, struct place place, const char *path);

/* Before a launch: guards what is new to it, and checks the outputs of its first frame. */
enum status guard_launch(struct session *session);

/* Checks the files that a later frame adds to the sequences. */
enum status guard_frame(struct session *session, int frame);

/* Checks one file that is about to be written. */
enum status guard_output(struct session *session, struct place place, const char *path);

/* After the last launch: checks that no report would replace any file of the run. */
enum status guard_reports(struct session *session);

/* Checks a golden that --update is about to change. */
enum status guard_renewal(struct session *session, struct place place, const char *path);
