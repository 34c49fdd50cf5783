/* `runvx diff`: compares two files of frames as `compare` would, with no script and no device. */
#pragma once

#include "fault.h"

struct diff_request {
    const char *const
        *operands;       /* the expected file, the actual one, then image:... and tolerances */
    int operand_count;   /* at least 2 */
    const char *picture; /* the file for the difference, or NULL */
    FILE *out;
};

/* STATUS_MISMATCH means only that the two differ: a file that cannot be read is bad input. */
enum status run_diff(const struct diff_request *request, struct place place);
