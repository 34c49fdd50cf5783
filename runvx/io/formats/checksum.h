/*
 * Files of checksums, with a line for each frame:
 *
 *     BYTES [pixels=PIXELS] [valid=VALID]
 *
 * BYTES is what AMD's runvx and md5sum give. The others are there only where they differ from it.
 */
#pragma once

#include "io/frame.h"

enum {
    CHECKSUM_DIGITS = 32
};

/* MD5 digests in lower-case hex. The last two are empty unless they tell something more. */
struct checksum {
    char bytes[CHECKSUM_DIGITS + 1];  /* of the area's rows, with chroma rounded down */
    char pixels[CHECKSUM_DIGITS + 1]; /* of the samples that a comparison sees, every NaN alike */
    char valid[CHECKSUM_DIGITS + 1];  /* the same, inside the valid region */
};

/* `valid_in` is the image whose valid region counts, or NULL. */
struct checksum frame_checksum(const struct frame *frame, vx_rectangle_t area, vx_image valid_in);

/* The digests that tell two checksums apart, or NULL in both if the golden one holds. */
struct checksum_difference {
    const char *expected, *actual;
};

struct checksum_difference checksums_compare(const struct checksum *golden,
                                             const struct checksum *actual);
