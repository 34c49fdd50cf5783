/* Checks that the files which a launch reads are there, before anything is compiled for it. */
#pragma once

#include "run/state.h"

/* For a check: reports each input and golden that is missing, and that nothing writes. */
enum status check_files_exist(struct session *session);

/* For a run: reports each input that the launch ahead would fail to open, as the launch would. */
enum status check_inputs_exist(struct session *session);

/* The same for a survey, which reports to its request's `missing`, and only what it is sure of. */
void foresee_missing_inputs(struct session *session);
