/* Checks that the inputs of a launch have no gap, and all end at one frame. */
#pragma once

#include "run/state.h"

/* For an input that has just `ended`. A sequence must have no file further on. */
enum status check_input_end(const struct transfer *input);

/* For a launch that compares, and that neither a count nor an input has given a length. */
enum status check_no_endless_input(const struct session *session);

/* For a launch that goes on until its inputs end, which they never do if it writes them itself. */
enum status check_not_self_fed(const struct session *session);

/*
 * Reports each input that goes on where `run->ender` ended the launch: as an error if the script
 * compares anything, and otherwise as a warning.
 */
enum status check_input_lengths(struct run *run);
